"""What a header says about its column, before any cell is looked at."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from ...core.schema import QUALITY, ROLES
from ..data import key_of_name, listed
from .kinds import kind_of
from .labels import label_of
from .naming import Meaning, modified, named
from .units import rate, with_unit
from .vocabulary import FIRM, Direction, kind_of_word, vocabulary
from .words import Word, key_at, plain, words_of

Statistic = Literal["", "centre", "extreme", "spread", "count", "part"]
_CUTS = ("per", "@", "at", "to", "until", "for", "with", "by", "under")
_PRUNED = ("flop", "mac", "count")
_PART = ("split", "fold", "seed", "run", "trial", "rep", "repeat")
_IN_A_PATH = re.compile(r"(?:\S*[._])?(?:hyper)?(params|parameters|config|args|settings)\.(\S+)")
_PREFIX = re.compile(r"([A-Za-z]+(?:_attrs)?)[._/:]\s*(.+)")


class Header(NamedTuple):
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


@lru_cache(maxsize=20_000)
def read_header(header: str) -> Header:
    text, arrow = plain(header)
    if prefixed := _IN_A_PATH.fullmatch(text) or _PREFIX.fullmatch(text):
        prefix, rest = prefixed[1].lower().replace("_", ""), prefixed[2]
        is_marked = prefixed.re is _IN_A_PATH or prefix in listed("settings_prefix")
        if is_marked and not _is_parameter_count(prefix, rest):
            return _setting(rest)
        text = rest if _is_neutral(prefix, rest) else text
    words = words_of(text)
    cut = next((at for at in range(1, len(words)) if _only_qualifies(words, at)), len(words))
    meaning = _meaning(words, cut, arrow, is_spelt_out="better" in header.lower())
    shown = [word for word in words if not any(word is unit for unit in meaning.unit_words)]
    kind = kind_of(words, cut, meaning)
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
    if words[at].key == "/":  # as in "cycles/map" and "batch/GPU", unlike in "params/FLOPs"
        above, below = (vocabulary().measures.get(key_at(words, at + n)) for n in (-1, 1))
        is_rate = above and below and above.group != below.group == QUALITY and above.doubtful
        return bool(is_rate) or key_at(words, at + 1) in listed("devices")
    if words[at].text == "w" and key_at(words, at + 1) == "/":
        return True
    if words[at].key == "to" and any(word.key == "speedup" for word in words[at:]):
        return False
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
    harmless = listed("qualifier", "centre", "of_parameters")
    others = (word for word in words_of(rest) if word.key not in harmless | {"m", "b"})
    return prefix.startswith("param") and all(word.text == "K" for word in others)


def _setting(name: str) -> Header:
    inner = read_header(name)
    if inner.kind == "secret":
        return inner
    if key_of_name(name.rpartition(".")[2]) in listed("personal"):
        return inner._replace(kind="private")
    counts = inner.kind == "measure" and inner.meaning.section == "parameters"
    if counts or inner.kind == "fold" or (inner.kind in ROLES and inner.exact):
        return inner._replace(setting=name)
    return inner._replace(kind="setting", setting=name, statistic="")


def _stem(words: list[Word]) -> tuple[tuple[str, ...], Statistic]:
    stem: list[str] = []
    statistic: Statistic = ""
    skip = False
    for word, following in zip(words, [*words[1:], None], strict=False):
        if skip or word.key in ("/", "none"):
            skip = False
        elif found := _statistic(word, following, is_first=not stem):
            skip = found == "part"
            yields = found == "centre" or (found, statistic) == ("extreme", "spread")
            statistic = statistic if statistic and yields else found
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
    return "count" if word.key in ("count", "n") and following is None and not is_first else ""


def _meaning(words: list[Word], cut: int, arrow: Direction | None, is_spelt_out: bool) -> Meaning:
    """The words from `cut` on only qualify the others, as in "time to accuracy"."""
    meaning = _effort(words, cut) or rate(words) or with_unit(words, named(words, cut))
    meaning = modified(words, meaning)
    if arrow is None:
        return meaning
    measure = meaning.measure
    if arrow == "lower" and meaning.unit == "%" and measure and measure.family in _PRUNED:
        # In papers on pruning, "FLOPs↓ (%)" is the share that was removed.
        return meaning._replace(better="higher", doubtful=True, altered=True)
    if arrow == "lower" and not measure and key_at(words, len(words) - 1) in listed("spent"):
        meaning = meaning._replace(measure=vocabulary().sections["effort"], at=len(words) - 1)
    # The arrow of "AUC ↓" may only show how the rows are sorted.
    is_firm = len(words) == 1 and measure and measure.strength == FIRM and not meaning.doubtful
    clashes = bool(is_firm) and arrow != meaning.better and not is_spelt_out
    return meaning._replace(better=arrow, doubtful=clashes, stated=True, tail=())


def _effort(words: list[Word], cut: int) -> Meaning | None:
    """Whatever is counted until a goal is reached, as in "steps to 90 %", is a cost."""
    if cut + 1 >= len(words) or words[cut].key not in ("to", "until"):
        return None
    counted = words[cut - 1].key
    if kind_of_word(counted) != "progress" and counted not in listed("counted"):
        return None
    sure = any(word.key in listed("goal") for word in words[cut:])
    is_named = any(word.key in vocabulary().measures for word in words[:cut])
    if is_named or not (sure or words[cut + 1].is_number):
        return None
    return Meaning(vocabulary().sections["effort"], cut - 1, "lower", doubtful=not sure)
