"""The names of a frame's columns as text that `read_header` can take."""

import re
from collections.abc import Collection, Hashable
from typing import Any

import pandas as pd

from .header import read_header

_SENSITIVITY = re.compile(r"(?<![a-z])se(?![a-z])", re.I)
_WITH_SPREAD = re.compile(r"(.+?) ?\((?:\d\d ?% ?)?(?:ci|s\.?d\.?|std\.?|sem?)\)", re.I)
_BARE_ERROR = re.compile(r"(?:Score )?Error(?: \(9\d[\d.,]*%\))?")
_TIMINGS = (("Mean", "StdDev"), ("Score", "Units"), ("Score", "Unit"))
"""Beside these, as timing harnesses write them, an "Error" is the ± of the result."""
_LONGEST = 300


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
        new = f"Unnamed: {at}" if is_nameless(name) else name
        while new in distinct or (new is not name and new in originals):
            copies[name] += 1
            new = f"{text_of_name(name)} ({copies[name]})"
        distinct[new] = None
    return list(distinct)


def is_nameless(name: Any) -> bool:
    return not isinstance(name, str | tuple) and pd.isna(name) is True


def in_context(text: str, others: Collection[str]) -> str:
    """A header as the other headers show it to be meant."""
    if text.endswith(("_x", "_y")) and f"{text[:-1]}{'x' if text[-1] == 'y' else 'y'}" in others:
        return text if f"{text[:-1]}z" in others else text[:-2]  # both sides of a merge had it
    if text.endswith("min") and f"{text[:-3]}max" in others:
        return f"{text}imum"  # and not minutes
    if text.endswith(("25%", "50%", "75%")) and f"{text[:-3]}max" in others:
        return f"{text[:-3]}quartile"
    if text.endswith("margin") and f"{text[:-6]}mean" in others:
        return f"{text} of error"
    if text in ("tp", "TP") and ("fp" in others or "FP" in others):
        return "true positives"  # and no degree of tensor parallelism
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
