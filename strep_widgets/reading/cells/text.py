"""One cell of text, taken apart into number, unit and spread."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from ..data import key_of_name, listed
from .unit_names import OUT_OF as OUT_OF

_LONGEST_NUMBER = 400
_DIGITS = r"(?:\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?|\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?"
_UNIT = r"(?:[%$€£×]|[^\W\d_]+(?:2e?q?)?(?: ?/ ?[^\W\d_]+)?)"
_CELL = (
    rf"(?P<bound>[<>≤≥]=?)?[~≈]? ?(?P<sign>[-+]?) ?(?P<money>[$€£]|USD|EUR|GBP)? ?(?P<minus>-?)"
    rf"(?P<number>{_DIGITS}) ?(?P<unit>{_UNIT})?"
    rf"(?: ?\(?± ?(?P<spread>{_DIGITS}) ?(?P<spread_unit>{_UNIT})?\)?)?"
    rf"(?: ?(?P<aside>\([^()]*\)|\[[^\[\]]*\]))?"
)
_TALLY = r"(\d+)/(\d+)(?: ?\([\d.]+ ?%\))?"
_ACCOUNTED = rf"\([$€£]?{_DIGITS}\)|{_DIGITS}-"
"""A negative number as accountants write it."""
_CLOCK = r"(?:(\d+) days?,? |(\d+)-)?(?:(\d+):)?(\d+):(\d\d(?:[.,]\d+)?)"
_SPANS = (
    r"(?i)(?:P?T?)(?:(\d+) ?d[ays]* ?T?)?(?:(\d+) ?h[ours]* ?)?(?:(\d+) ?m(?:in[utes]*)? ?)?"
    r"(?:(\d+(?:\.\d+)?) ?s[econds]*)?"
)
_PLAIN = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_POINT_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?")
_COMMA_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d*)?")
_FAILURES = {
    "out of memory": "(cuda|gpu|cpu)?(oom(killed|error)?|outof(gpu)?memory(error)?)|memout|mo"
    "|memory(error|limit(exceeded)?)",
    "timeout": "timed?out(error)?|outoftime|oot|to|tle|timelimit(exceeded)?|dnf|didnotfinish",
    "crashed": "crash(ed)?|fail(ed|ure)?|(runtime)?error|errored|err|exception|segfault|killed"
    "|aborted|diverged?|didnotconverge",
}
"""By cause, the words for a run that failed, without spaces and punctuation."""
_REMARK = r"(?:: | ?\(?>| \((?=\d[\d.]* ?[a-zA-Z])).*"
"""As in "OOM (>80 GB)" or "error: no kernel", but not the header "Error (%)"."""
LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(((?:[^()\s]|\([^()\s]*\))*)(?: \"[^\"]*\")?\)")
_BARE = re.compile(r"(?!_)[\w.%/-]+(?<!_)", re.A)
_POWER = r" ?[×x·*] ?10(?:\^\{?([-+]?\d+)\}?|([⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+))"
_SECOND_NUMBER = r"(?<=[\d%*]) ?(?:[↑↓▲▼] ?|<sub>(?=[-+\d.]+</sub>))([-+]?[\d.]+%?)"
"""Without its arrow or tag, this would run into the digits before it."""
_DECORATION = (
    r"<sup>[^<]*</sup>|</?[a-zA-Z][^<>]*>|\\(?:text|math|under)[a-z]*|\[\^\w+\]"
    r"|[*†‡§¶`{}\\⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜ↑↓\u200b-\u200f\u2060\ufeff\ufe0f\u2600-\u27bf\U0001f300-\U0001faff]"
)
_PLAINER = {
    r"(?i) ?± ?(?:nan|n/a|-)$": "",  # the deviation of a single run
    r"(?<=[\d%]) (\+[\d.]+%?)$": r" (\1)",
    r"^× ?([\d.]+)$": r"\1×",
    r" per ": "/",
    r"(?i) (?:params?|parameters|v?ram|co2e?q?|[wc]er|acc)$|(?<=[a-z])\.$": "",
    r"(?i)(?<=\d) ?[gct]pu[ -](?=hour|day)": " ",
    r"^([\d.]+) ?[kK] (?=\w+/)": r"\1e3 ",
    r"^([\d.]+) ?M (?=\w+/)": r"\1e6 ",
    r"(?i)^(\$[\d.]+) ?/ ?1?M(?: ?tok(?:ens)?)?$": r"\1",
    r"^([\d.]+ ?[kKMB]?)\+$": r">\1",
}


class Doubt(StrEnum):
    """Why a cell's number is not certain."""

    UNREADABLE = "unreadable"
    COMMA = "comma"
    """"1,234", read as over a thousand."""
    DECIMAL = "decimal"
    """"1,234" or "1.234", read with a decimal comma."""
    BARE = "bare"
    """"5" beside "3 ms"."""
    CLOCK = "clock"
    """"12:30", read as minutes and seconds."""
    BOUND = "bound"
    """"<0.1"."""
    ASIDE = "aside"
    """"82 (+1)"."""


class Cell(NamedTuple):
    number: str
    """Its sign and digits, with points and commas as written; empty for a missing value."""
    unit: str = ""
    spread: str = ""
    spread_unit: str = ""
    doubt: Doubt | None = None


MISSING = Cell("")


def read_cell(text: str) -> Cell | None:
    """The parts of a number, `MISSING` for a mark of absence, or None for any other text."""
    if len(text) > _LONGEST_NUMBER:
        return None
    return Cell(text) if _PLAIN.fullmatch(text) else _read(text)


@lru_cache(maxsize=5_000)  # every step that looks for a table's layout asks about the same cells
def _read(text: str) -> Cell | None:
    text = _undecorated(text)
    if not any(map(str.isalnum, text)) and "∞" not in text:
        return MISSING
    key = key_of_name(text).strip("<>()")
    if key in listed("missing") or _failure(text):
        return MISSING
    if key.lstrip("+") in ("inf", "infinity", "∞"):
        return Cell("-inf" if text[0] == "-" else "inf")
    # Only text that starts like a number is worth a second try.
    return _parts(text) or (_parts(_plainer(text)) if text[0] in "0123456789.-~≈<>$×" else None)


def failure_in(text: str) -> str:
    """Why a cell has no number: "out of memory", "timeout", "crashed", or "" if it does not say."""
    return _failure(_undecorated(text)) if len(text) <= _LONGEST_NUMBER else ""


def _failure(text: str) -> str:
    word = re.sub(_REMARK, "", re.sub(r"(?i)^(n/?a|[-–—]) ?(?=\()", "", text).strip("<>[]"))
    key = key_of_name(word).strip("()!")
    causes = (cause for cause, words in _FAILURES.items() if re.fullmatch(words, key))
    return "" if len(key) == 2 and not word.isupper() else next(causes, "")


def _parts(text: str) -> Cell | None:
    if re.fullmatch(_ACCOUNTED, text):
        text = "-" + text.strip("()-")
    if found := re.fullmatch(_CELL, text):
        return _number(found)
    if (tally := re.fullmatch(_TALLY, text)) and int(tally[1]) <= int(tally[2]):
        return Cell(tally[1], f"{OUT_OF}{tally[2]}")
    return _duration(text)


def _number(found: re.Match[str]) -> Cell | None:
    number, spread = (re.sub("[ '’]", "", found[part] or "") for part in ("number", "spread"))
    if mark_of(number) == "bad":
        return None
    sign = "-" if "-" in (found["sign"], found["minus"]) else ""
    unit = found["unit"] or found["spread_unit"] or ""
    if found["money"] and unit.lower() not in ("k", "m", "b"):
        unit = found["money"]
    doubt = Doubt.BOUND if found["bound"] else Doubt.ASIDE if found["aside"] else None
    return Cell(sign + number, unit, spread, found["spread_unit"] or unit, doubt)


def _duration(text: str) -> Cell | None:
    if clock := re.fullmatch(_CLOCK, text):
        parts = [clock[1] or clock[2], *clock.groups()[2:]]
        doubt = None if clock[3] else Doubt.CLOCK
    elif (spans := re.fullmatch(_SPANS, text)) and any(spans.groups()):
        parts, doubt = list(spans.groups()), None
    else:
        return None
    sizes = (86400, 3600, 60, 1)
    seconds = sum(float(p.replace(",", ".")) * s for p, s in zip(parts, sizes, strict=True) if p)
    return Cell(f"{seconds:.17e}", "s", doubt=doubt)


def mark_of(number: str) -> str:
    """The decimal mark that digits prove: "." or ",", or ".?" or ",?" where they prove nothing."""
    digits, exponent, _ = number.lower().lstrip("-").partition("e")
    points, commas = digits.count("."), digits.count(",")
    if not points and not commas:
        return ""
    if points + commas == 1:
        grouping = _POINT_THOUSANDS if points else _COMMA_THOUSANDS
        return ("." if points else ",") + (
            "?" if not exponent and grouping.fullmatch(digits) else ""
        )
    if _COMMA_THOUSANDS.fullmatch(digits):
        return "."
    return "," if _POINT_THOUSANDS.fullmatch(digits) else "bad"


def proven_marks(cells: list[Cell]) -> set[str]:
    """The decimal marks that some of the cells prove."""
    return {mark_of(digits) for cell in cells for digits in (cell.number, cell.spread)} & {".", ","}


def value_of(number: str, decimal: str) -> float:
    """The value of digits, with `decimal` as the mark where they leave it open."""
    mark = mark_of(number)
    if not number or mark == "bad":
        return float("nan")
    if (mark if mark in (".", ",") else decimal) == ",":
        return float(number.replace(".", "").replace(",", "."))
    return float(number.replace(",", ""))


def _undecorated(text: str) -> str:
    """Without markup, footnote marks and emoji, and with one spelling of each sign."""
    if _BARE.fullmatch(text):
        return text
    text = LINK.sub(r"\1", unescaped(text))
    text = re.sub(r"\\pm|\+/-|\+-|\+/−", "±", text).replace("\\times", "×")
    text = re.sub(
        _POWER, lambda power: f"e{power[1] or unicodedata.normalize('NFKC', power[2])}", text
    )
    text = re.sub(_DECORATION, "", re.sub(_SECOND_NUMBER, r" (\1)", text))
    text = unicodedata.normalize("NFKC", text)
    if text.count("$") > 1:
        text = text.replace("$", "").replace("_", "")
    return " ".join(re.sub("[−–—‐‑]", "-", text).split()).lstrip("='").strip('_" ')


def _plainer(text: str) -> str:
    """ "1.2k req per s" as "1.2e3 req/s", and "25M params" as "25M"."""
    for pattern, replacement in _PLAINER.items():
        text = re.sub(pattern, replacement, text)
    return text


def unescaped(text: str) -> str:
    if "&" not in text:
        return text
    import html

    return html.unescape(text)
