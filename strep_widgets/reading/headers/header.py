"""What a header says about its column, before any cell is looked at."""

import re
from collections.abc import Collection, Hashable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from ...core.schema import QUALITY, ROLES
from .measures import Meaning, meaning_of
from .vocabulary import FIRM, GENERIC, listed, vocabulary
from .words import Word, label_of, plain, words_of

_CUTS = ("per", "@", "at", "to", "until", "for", "with", "by")
_PART = ("split", "fold", "seed", "run", "trial", "rep", "repeat")
_BLOCKING = ("knob", "id", "status", "date")
_BLOCKING_WEAK = ("setting", "note", "undirected", "fold", *ROLES[:3])
_QUALIFYING = ("val", "test", "name")
"""Words that give a column its kind only where they stand alone."""
_PREFIX = re.compile(r"([A-Za-z]+(?:_attrs)?)[._/:]\s*(.+)")


@dataclass(frozen=True, kw_only=True)
class Header:
    kind: str
    """"measure", "unknown", or a kind from `data/kinds.toml`."""
    keys: tuple[str, ...]
    label: str
    meaning: Meaning
    stem: tuple[str, ...]
    """Its words without unit and statistic, which a mean shares with its spread."""
    statistic: str = ""
    """"centre", "extreme", "spread", "count", "part" (of one fold or seed), or nothing."""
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
    """A header without what pandas has added to it, where the other headers show that."""
    if text.endswith(("_x", "_y")) and f"{text[:-1]}{'x' if text[-1] == 'y' else 'y'}" in others:
        return text if f"{text[:-1]}z" in others else text[:-2]  # both sides of a merge had it
    if text.endswith("min") and f"{text[:-3]}max" in others:
        return f"{text}imum"  # and not minutes
    if text.endswith(("25%", "50%", "75%")) and f"{text[:-3]}max" in others:
        return f"{text[:-3]}quartile"
    return text


@lru_cache(maxsize=20_000)
def read_header(header: str) -> Header:
    text, arrow = plain(header)
    if prefixed := _PREFIX.fullmatch(text):
        prefix, rest = prefixed[1].lower().replace("_", ""), prefixed[2]
        if prefix in listed("settings_prefix") and not _is_parameter_count(prefix, rest):
            return _setting(rest)
        inner = read_header(rest) if prefix in listed("neutral_prefix") else None
        if inner and (inner.kind == "measure" or (prefix != "metric" and rest[0].isalpha())):
            text = rest
    words = words_of(text)
    cut = next((i for i, word in enumerate(words) if i and word.key in _CUTS), len(words))
    meaning = meaning_of(words, cut, arrow)
    shown = [word for word in words if not any(word is unit for unit in meaning.unit_words)]
    kind, preference, exact = _kind(words, cut, meaning)
    stem, statistic = _stem(shown)
    if statistic == "count" and kind == "measure" and meaning.measure:
        counts_repeats = meaning.measure.strength == FIRM and meaning.measure.family in ("", "time")
        kind = "undirected" if counts_repeats and meaning.measure.section != "loss" else kind
    return Header(
        kind=kind,
        keys=tuple(word.key for word in words),
        label=_label(shown, words, text, meaning),
        meaning=meaning,
        stem=stem,
        statistic=statistic,
        preference=preference,
        exact=exact,
    )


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
    counts = inner.kind == "measure" and measure and measure.section == "parameters"
    if counts or inner.kind == "fold" or (inner.kind in ROLES and inner.exact):
        return replace(inner, setting=name)
    return replace(inner, kind="setting", setting=name, statistic="")


def _kind(words: list[Word], cut: int, meaning: Meaning) -> tuple[str, int, bool]:
    kinds, keys = vocabulary().kinds, [word.key for word in words]
    if not keys or keys == ["#"] or keys[0] == "unnamed":
        return "id", 0, False
    found = [(at, *kinds[key]) for at, key in enumerate(keys[:cut]) if key in kinds]
    outside = [entry for entry in found if not words[entry[0]].bracketed] or found
    if any(kinds.get(key, ("",))[0] == "spread" for key in keys):
        with_mean = "±" in keys[1:] or ({"mean", "avg"} & {*keys} and "/" in keys)
        if not with_mean or ("±" == keys[-1] == words[-1].text and not words[-1].bracketed):
            return "spread", 0, False
    if any(kind == "rank" for _, kind, _ in found):
        return "rank", 0, False
    if meaning.measure or meaning.stated:
        return _unless_blocked(words, outside, meaning), 0, False
    if keys[0] in ("n", "num", "#", "number", "nb") and len(keys) > 1:
        kind = outside[-1][1] if outside else "setting"
        counted = "progress" if kind == "progress" else "undirected"
        return ("setting" if kind in ("setting", "environment") else counted), 0, False
    core = [key for key in keys if key not in listed("naming")] or keys[-1:]
    if len(core) == 1 and core[0] in kinds:
        kind, place = kinds[core[0]]
        if kind in (*ROLES, "metric", "fold", "status") or len(keys) == 1:
            # "model_name" is preferred to "model_id", and "name" to "model_type".
            return kind, place + 30 * ("type" in keys) + ("id" in keys), True
    if len(keys) > 1:
        kept = [entry for entry in outside if keys[entry[0]] not in _QUALIFYING]
        outside = kept or [entry for entry in outside if keys[entry[0]] != "test"]
    if not outside:
        return "unknown", 0, False
    at, kind, place = outside[-1]
    if kind == "knob":
        return "setting", 1000, False
    if (kind == "fold" or len(keys[at]) == 1) and at + 1 < len(words) and words[at + 1].is_number:
        return "unknown", 0, False
    return kind, place + 100 * (kind in ROLES), False


def _unless_blocked(words: list[Word], found: list[tuple[int, str, int]], meaning: Meaning) -> str:
    """A measurement's name may be only part of a setting's, as in "time limit"."""
    weak = meaning.measure is not None and meaning.measure.strength < FIRM and not meaning.unit
    for at, kind, _ in reversed(found):
        numbered = at + 1 < len(words) and words[at + 1].is_number
        if meaning.stated or numbered or any(words[at] is unit for unit in meaning.unit_words):
            continue
        after = at > meaning.at and not words[at].bracketed
        # "ID" after a measurement is as often "in distribution".
        if after and kind in _BLOCKING and (weak or kind != "id"):
            return "setting" if kind == "knob" else kind
        if weak and after and kind in _BLOCKING_WEAK and words[at].key != "test":
            return kind
    if meaning.measure and words[meaning.at].key == "size" and not meaning.unit:
        others = {word.key for word in words} - {"size"} - listed("qualifier") - listed("centre")
        return "setting" if others else "measure"
    return "measure"


def _stem(words: list[Word]) -> tuple[tuple[str, ...], str]:
    kinds = vocabulary().kinds
    stem: list[str] = []
    statistic, skip = "", False
    for word, following in zip(words, [*words[1:], None], strict=False):
        if skip or word.key in ("/", "none"):
            skip = False
        elif word.key in _PART and following is not None and following.is_number:
            statistic, skip = "part", True
        elif kinds.get(word.key, ("",))[0] == "spread":
            statistic = "spread"
        elif word.key in listed("centre"):
            statistic = statistic or "centre"
        elif word.key in listed("extreme"):
            statistic = statistic if statistic == "spread" else "extreme"
        elif word.key == "count" and following is None and stem:
            statistic = "count"
        else:
            stem.append(vocabulary().spelled.get(word.key, word.key).lower())
    return tuple(sorted(stem)), statistic


def _label(shown: list[Word], words: list[Word], text: str, meaning: Meaning) -> str:
    measure = meaning.measure
    unit = meaning.unit_words[:1]
    if unit and unit[0].bracketed:  # what is left of "(ms/token)" reads "per token"
        shown = [replace(w, key="per", text="per") if w.key == "/" else w for w in shown]
        shown = [replace(w, gap=" ") if b.key == "per" else w for b, w in pairwise([*unit, *shown])]
    while shown and shown[-1].key in ("in", "/", "per", "none") and len(words) > 1:
        shown = shown[:-1]
    if measure and measure.section == "parameters":
        shown = [word for word in shown if word.key not in ("#", "n", "num")]
    if "_" in text and len(shown) > 1 and shown[-1].key in listed("held_out") | listed("training"):
        shown = [shown[-1], replace(shown[0], gap=" "), *shown[1:-1]]
    named = any(word.key in vocabulary().measures for word in shown)
    if measure and measure.group != QUALITY and not named and measure.strength > GENERIC:
        if not shown or all(word.key in listed("work") | listed("centre") for word in shown):
            noun = {"speed": "throughput", "money": "cost"}.get(measure.section, measure.section)
            return f"{label_of(shown, text)} {noun}".strip().capitalize()
        shown = words
    return label_of(shown or words, text) or text
