"""What a header says about its column, before any cell is looked at."""

import re
from collections.abc import Collection, Hashable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import pandas as pd

from ...core.schema import ROLES
from ..data import key_of_name, listed
from .labels import label_of
from .naming import Meaning, modified, named
from .units import rate, with_unit
from .vocabulary import FIRM, Direction, kind_of_word, vocabulary
from .words import Word, plain, words_of

Statistic = Literal["", "centre", "extreme", "spread", "count", "part"]
_CUTS = ("per", "@", "at", "to", "until", "for", "with", "by", "under")
_PART = ("split", "fold", "seed", "run", "trial", "rep", "repeat")
_PREFIX = re.compile(r"([A-Za-z]+(?:_attrs)?)[._/:]\s*(.+)")
_SENSITIVITY = re.compile(r"(?<![a-z])se(?![a-z])", re.I)
_WITH_SPREAD = re.compile(r"(.+?) ?\((?:\d\d ?% ?)?(?:ci|s\.?d\.?|std\.?|sem?)\)", re.I)
_BARE_ERROR = re.compile(r"(?:Score )?Error(?: \(9\d[\d.,]*%\))?")
_TIMINGS = (("Mean", "StdDev"), ("Score", "Units"), ("Score", "Unit"))
"""Beside these, as timing harnesses write them, an "Error" is the ± of the result."""
_LONGEST = 300
_BLOCKING = ("knob", "id", "status", "date")
_BLOCKING_WEAK = ("setting", "note", "undirected", "fold", *ROLES[:3])
_QUALIFYING = ("val", "test", "name")
"""Words that give a column its kind only where they stand alone."""
_COUNTING = ("n", "num", "#", "number", "nb")


@dataclass(frozen=True, kw_only=True)
class Header:
    kind: str
    """"measure", "unknown", or a kind from `data/kinds.toml`."""
    keys: tuple[str, ...]
    label: str
    meaning: Meaning
    stem: tuple[str, ...]
    """Its words without unit and statistic, which a mean shares with its spread."""
    statistic: Statistic = ""
    """A "part" is the value of one fold or seed."""
    preference: int = 0
    """Among headers of one kind, the lowest is the likeliest."""
    exact: bool = False
    """The header is the name of its kind and no more."""
    setting: str = ""
    """What follows a prefix such as "param_", which marks a hyperparameter."""


def text_of_name(name: Hashable) -> str:
    if isinstance(name, tuple):
        parts = (text_of_name(part) for part in name)
        return " ".join(part for part in parts if part and not part.startswith("Unnamed: "))
    return str(name).strip()


def distinct_names(names: list[Hashable]) -> list[Hashable]:
    """The names, with blank ones named by position and repeated ones numbered."""
    distinct: dict[Hashable, None] = {}
    originals, copies = set(names), dict.fromkeys(names, 1)
    for at, name in enumerate(names):
        new = f"Unnamed: {at}" if is_blank(name) else name
        while new in distinct or (new is not name and new in originals):
            copies[name] += 1
            new = f"{text_of_name(name)} ({copies[name]})"
        distinct[new] = None
    return list(distinct)


def is_blank(name: Any) -> bool:
    return not isinstance(name, str | tuple) and pd.isna(name) is True


def in_context(text: str, others: Collection[str]) -> str:
    """A header as the other headers show it to be meant."""
    if text.endswith(("_x", "_y")) and f"{text[:-1]}{'x' if text[-1] == 'y' else 'y'}" in others:
        return text if f"{text[:-1]}z" in others else text[:-2]  # both sides of a merge had it
    if text.endswith("min") and f"{text[:-3]}max" in others:
        return f"{text}imum"  # and not minutes
    if text.endswith(("25%", "50%", "75%")) and f"{text[:-3]}max" in others:
        return f"{text[:-3]}quartile"
    return text if len(text) > _LONGEST else _as_spread_or_not(text, others)


def _as_spread_or_not(text: str, others: Collection[str]) -> str:
    if _BARE_ERROR.fullmatch(text) and any(all(n in others for n in both) for both in _TIMINGS):
        return "margin of error"
    if (found := _WITH_SPREAD.fullmatch(text)) and len(others) < _LONGEST:
        # With no other column of that name, "MOS (95% CI)" holds the mean as well.
        alone = sum(other.startswith(found[1]) for other in others) == 1
        return found[1] if alone and read_header(found[1]).kind == "measure" else text
    return _SENSITIVITY.sub(lambda found: _sensitivity(found, others), text)


def _sensitivity(found: re.Match[str], others: Collection[str]) -> str:
    """ "Se" is a standard error, unless "Sp" stands beside it."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    names = ("sp", "spe", "spec", "specificity")
    spellings = (case(name) for name in names for case in (str.lower, str.upper, str.title))
    return "Sensitivity" if any(f"{before}{s}{after}" in others for s in spellings) else found[0]


@lru_cache(maxsize=20_000)
def read_header(header: str) -> Header:
    text, arrow = plain(header)
    if prefixed := _PREFIX.fullmatch(text):
        prefix, rest = prefixed[1].lower().replace("_", ""), prefixed[2]
        if prefix in listed("settings_prefix") and not _is_parameter_count(prefix, rest):
            return _setting(rest)
        text = rest if _is_neutral(prefix, rest) else text
    words = words_of(text)
    cut = next((at for at in range(1, len(words)) if _only_qualifies(words, at)), len(words))
    meaning = _meaning(words, cut, arrow)
    shown = [word for word in words if not any(word is unit for unit in meaning.unit_words)]
    kind = _kind(words, cut, meaning)
    stem, statistic = _stem(shown)
    counts_repeats = statistic == "count" and kind.name == "measure" and _is_no_count(meaning)
    return Header(
        kind="undirected" if counts_repeats else kind.name,
        keys=tuple(word.key for word in words),
        label=label_of(shown, words, text, meaning),
        meaning=meaning,
        stem=stem,
        statistic=statistic,
        preference=kind.preference,
        exact=kind.exact,
    )


def _only_qualifies(words: list[Word], at: int) -> bool:
    """Whether the words from here on only say how or where the others were measured."""
    if words[at].key == "on":
        return words[at - 1].key in vocabulary().measures
    is_error_rate = words[at].text == "PER" and all(word.key == "%" for word in words[at + 1 :])
    return words[at].key in _CUTS and not is_error_rate


def _is_neutral(prefix: str, rest: str) -> bool:
    """Whether a prefix such as "metrics." adds nothing."""
    if prefix not in listed("neutral_prefix"):
        return False
    return read_header(rest).kind == "measure" or (prefix != "metric" and rest[0].isalpha())


def _is_no_count(meaning: Meaning) -> bool:
    """So that "accuracy count" counts repeats, unlike "error count"."""
    measure = meaning.measure
    if measure is None or measure.section == "loss":
        return False
    return measure.strength == FIRM and measure.family in ("", "time")


def _is_parameter_count(prefix: str, rest: str) -> bool:
    """Whether a header such as "params_m" counts parameters rather than naming one."""
    harmless = listed("qualifier") | listed("centre") | listed("of_parameters")
    return prefix.startswith("param") and all(
        word.key in harmless or word.key in ("m", "b") or word.text == "K"
        for word in words_of(rest)
    )


def _setting(name: str) -> Header:
    inner = read_header(name)
    if inner.kind == "secret":
        return inner
    if key_of_name(name.rpartition(".")[2]) in listed("personal"):
        return replace(inner, kind="private")
    counts = inner.kind == "measure" and inner.meaning.section == "parameters"
    if counts or inner.kind == "fold" or (inner.kind in ROLES and inner.exact):
        return replace(inner, setting=name)
    return replace(inner, kind="setting", setting=name, statistic="")


def _stem(words: list[Word]) -> tuple[tuple[str, ...], Statistic]:
    stem: list[str] = []
    statistic: Statistic = ""
    skip = False
    for word, following in zip(words, [*words[1:], None], strict=False):
        if skip or word.key in ("/", "none"):
            skip = False
        elif found := _statistic(word, following, is_first=not stem):
            skip = found == "part"
            yields = (found == "centre" and statistic) or (found, statistic) == (
                "extreme",
                "spread",
            )
            statistic = statistic if yields else found
        else:
            stem.append(vocabulary().spelled.get(word.key, word.key).lower())
    return tuple(sorted(stem)), statistic


def _statistic(word: Word, following: Word | None, is_first: bool) -> Statistic:
    if word.key in _PART and following is not None and following.is_number:
        return "part"
    if kind_of_word(word.key) == "spread":
        return "spread"
    if word.key in listed("centre"):
        return "centre"
    if word.key in listed("extreme"):
        return "extreme"
    return "count" if word.key == "count" and following is None and not is_first else ""


def _meaning(words: list[Word], cut: int, arrow: Direction | None) -> Meaning:
    """The words from `cut` on only qualify the others, as in "time to accuracy"."""
    meaning = _effort(words, cut) or rate(words) or with_unit(words, named(words, cut))
    meaning = modified(words, meaning)
    if arrow is None:
        return meaning
    if arrow == "lower" and meaning.unit == "%" and _is_prunable(meaning):
        # In papers on pruning, "FLOPs↓ (%)" is the share that was removed.
        return replace(meaning, better="higher", doubtful=True, altered=True)
    if arrow == "lower" and not meaning.measure and words and words[-1].key in listed("spent"):
        meaning = replace(meaning, measure=vocabulary().sections["effort"], at=len(words) - 1)
    return replace(meaning, better=arrow, doubtful=False, stated=True, tail=())


def _effort(words: list[Word], cut: int) -> Meaning | None:
    """Whatever is counted until a goal is reached, as in "steps to 90 %", is a cost."""
    if cut + 1 >= len(words) or words[cut].key not in ("to", "until"):
        return None
    counted = words[cut - 1].key
    if kind_of_word(counted) != "progress" and counted not in listed("counted"):
        return None
    sure = any(word.key in listed("goal") for word in words[cut:])
    if any(word.key in vocabulary().measures for word in words[:cut]):
        return None
    if not sure and not words[cut + 1].is_number:
        return None
    return Meaning(vocabulary().sections["effort"], cut - 1, "lower", doubtful=not sure)


def _is_prunable(meaning: Meaning) -> bool:
    measure = meaning.measure
    return measure is not None and measure.family in ("flop", "mac", "count")


class _Kind(NamedTuple):
    name: str
    preference: int = 0
    exact: bool = False


class _Cue(NamedTuple):
    """A word that has a kind, with its place among the words of that kind."""

    at: int
    kind: str
    place: int


def _kind(words: list[Word], cut: int, meaning: Meaning) -> _Kind:
    keys = [word.key for word in words]
    if not keys or keys == ["#"] or keys[0] == "unnamed":
        return _Kind("id")
    if _is_spread(words):
        return _Kind("spread")
    if len(keys) == 2 and keys[0] == "level" and words[1].is_number:
        return _Kind("unknown")  # as pandas calls a level of keys that has no name
    found = _cues(words, cut)
    if any(cue.kind == "rank" for cue in found):
        return _Kind("rank")
    cues = [cue for cue in found if not words[cue.at].bracketed] or found
    if meaning.measure or meaning.stated:
        return _Kind(_blocked_as(words, cues, meaning) or _of_size(words, meaning) or "measure")
    return _of_count(keys, cues) or _of_one_word(keys) or _of_last_cue(words, cues)


def _cues(words: list[Word], cut: int) -> list[_Cue]:
    kinds = vocabulary().kinds
    found = (_Cue(at, *kinds[w.key]) for at, w in enumerate(words[:cut]) if w.key in kinds)
    return [cue for cue in found if not _is_part_of_a_title(words, cue)]


def _is_part_of_a_title(words: list[Word], cue: _Cue) -> bool:
    """ "5-shot", "batch=8" and "ARC-c" head the results under a setting, not the setting."""
    if cue.kind not in ("setting", "progress"):
        return False
    word, before = words[cue.at], words[max(cue.at - 1, 0)]
    if len(word.key) == 1 and word.gap == "-":
        return True
    if before.is_number and word.gap in ("", " ", "-") and (cue.at == 1 or before.gap):
        return True
    return _is_numbered(words, cue.at) and words[cue.at + 1].gap.strip() in ("=", "-")


def _is_spread(words: list[Word]) -> bool:
    """Unlike "accuracy (mean ± std)", whose cells hold both."""
    keys = [word.key for word in words]
    if not any(kind_of_word(key) == "spread" for key in keys):
        return False
    if words[-1].text == "±" and not words[-1].bracketed:
        return True
    return "±" not in keys[1:] and not ({"mean", "avg"} & {*keys} and "/" in keys)


def _is_numbered(words: list[Word], at: int) -> bool:
    return at + 1 < len(words) and words[at + 1].is_number


def _blocked_as(words: list[Word], cues: list[_Cue], meaning: Meaning) -> str:
    """A measurement's name may be only part of a setting's, as in "time limit"."""
    if meaning.measure is None or meaning.stated:
        return ""
    weak = meaning.measure.strength < FIRM and not meaning.unit
    for at, kind, _ in reversed(cues):
        word = words[at]
        is_unit = any(word is unit for unit in meaning.unit_words)
        if at <= meaning.at or word.bracketed or is_unit or _is_numbered(words, at):
            continue
        if _blocks(word, kind, weak):
            return "setting" if kind == "knob" else kind
    return ""


def _blocks(word: Word, kind: str, weak: bool) -> bool:
    if weak:
        return kind in _BLOCKING or (kind in _BLOCKING_WEAK and word.key != "test")
    return kind in _BLOCKING and kind != "id"  # "ID" is as often "in distribution"


def _of_size(words: list[Word], meaning: Meaning) -> str:
    """The size of anything but the model is a setting."""
    if not meaning.measure or words[meaning.at].key != "size" or meaning.unit:
        return ""
    others = {word.key for word in words} - {"size"} - listed("qualifier") - listed("centre")
    return "setting" if others else ""


def _of_count(keys: list[str], cues: list[_Cue]) -> _Kind | None:
    if keys[0] not in _COUNTING or len(keys) == 1:
        return None
    kind = cues[-1].kind if cues else "setting"
    if kind in ("setting", "environment"):
        return _Kind("setting")
    return _Kind("progress" if kind == "progress" else "undirected")


def _of_one_word(keys: list[str]) -> _Kind | None:
    core = [key for key in keys if key not in listed("naming")] or keys[-1:]
    if len(core) > 1 or core[0] not in vocabulary().kinds:
        return None
    kind, place = vocabulary().kinds[core[0]]
    if kind not in (*ROLES, "metric", "fold", "status") and len(keys) > 1:
        return None
    # "model_name" is preferred to "model_id", and "name" to "model_type".
    return _Kind(kind, place + 30 * ("type" in keys) + ("id" in keys), exact=True)


def _of_last_cue(words: list[Word], cues: list[_Cue]) -> _Kind:
    if len(words) > 1:
        telling = [cue for cue in cues if words[cue.at].key not in _QUALIFYING]
        cues = telling or [cue for cue in cues if words[cue.at].key != "test"]
    if not cues:
        return _Kind("unknown")
    at, kind, place = cues[-1]
    if kind == "id" and len(cues) > 1 and cues[-2].kind in ("fold", "run"):
        return _Kind(cues[-2].kind, cues[-2].place)  # "fold_idx"
    if kind == "knob":
        return _Kind("setting", 1000)
    if (kind == "fold" or len(words[at].key) == 1) and _is_numbered(words, at):
        return _Kind("unknown")
    return _Kind(kind, place + 100 * (kind in ROLES))
