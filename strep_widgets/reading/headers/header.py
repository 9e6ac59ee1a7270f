"""What a header says about its column, before any cell is looked at."""

import re
from collections.abc import Collection, Hashable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Literal

from ...core.schema import ROLES
from ..data import key_of_name, load, names_in
from .kinds import kind_of_header
from .labels import label_of
from .meaning import Meaning
from .measures import meaning_of
from .vocabulary import FIRM, kind_of_word, listed, vocabulary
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
    cut = next((i for i, word in enumerate(words) if i and word.key in _CUTS), len(words))
    meaning = meaning_of(words, cut, arrow)
    shown = [word for word in words if not any(word is unit for unit in meaning.unit_words)]
    kind = kind_of_header(words, cut, meaning)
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
    harmless = listed("qualifier") | listed("centre") | {"count", "size", "number", "std", "mb"}
    return prefix.startswith("param") and all(
        word.key in harmless or word.key in ("m", "b") or word.text == "K"
        for word in words_of(rest)
    )


def _setting(name: str) -> Header:
    inner = read_header(name)
    measure = inner.meaning.measure
    if inner.kind == "secret" or key_of_name(name.rpartition(".")[2]) in _personal():
        return replace(inner, kind="secret")
    counts = inner.kind == "measure" and measure and measure.section == "parameters"
    if counts or inner.kind == "fold" or (inner.kind in ROLES and inner.exact):
        return replace(inner, setting=name)
    return replace(inner, kind="setting", setting=name, statistic="")


@cache
def _personal() -> frozenset[str]:
    return frozenset(map(key_of_name, names_in(load("kinds")["lists"]["personal"])))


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
