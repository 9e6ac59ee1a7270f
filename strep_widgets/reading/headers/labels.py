"""The readable label of a header."""

import re
from itertools import pairwise

from ...core.schema import QUALITY
from ..data import listed
from .naming import Meaning
from .vocabulary import GENERIC, Measure, vocabulary
from .words import Word

_NOUNS = {"speed": "throughput", "money": "cost"}


def label_of(shown: list[Word], words: list[Word], text: str, meaning: Meaning) -> str:
    """`shown` is the `words` of the header `text` less its unit."""
    measure = meaning.measure
    shown = _phase_first(_tidied(shown, words, meaning), text)
    if measure and _is_named_by_unit(shown, measure):
        if all(word.key in listed("work", "centre") for word in shown):
            noun = _NOUNS.get(measure.section, measure.section)
            label = f"{_joined(shown, text)} {noun}".strip()
            return label[0].upper() + label[1:]
        shown = words
    return _joined(shown or words, text) or text


def _is_named_by_unit(shown: list[Word], measure: Measure) -> bool:
    named = any(word.key in vocabulary().measures for word in shown)
    return measure.group != QUALITY and measure.strength > GENERIC and not named


def _tidied(shown: list[Word], words: list[Word], meaning: Meaning) -> list[Word]:
    if meaning.unit_words and meaning.unit_words[0].bracketed:
        shown = _with_per(meaning.unit_words[0], shown)
    while shown and shown[-1].key in ("in", "/", "per", "none") and len(words) > 1:
        shown = shown[:-1]
    if meaning.measure and meaning.measure.section == "parameters":
        return [word for word in shown if word.key not in ("#", "n", "num")]
    return shown


def _with_per(unit: Word, shown: list[Word]) -> list[Word]:
    """What is left of "(ms/token)" reads "per token"."""
    shown = [w._replace(key="per", text="per") if w.key == "/" else w for w in shown]
    return [w._replace(gap=" ") if b.key == "per" else w for b, w in pairwise([unit, *shown])]


def _phase_first(shown: list[Word], text: str) -> list[Word]:
    if "_" in text and len(shown) > 1 and shown[-1].key in listed("held_out", "training"):
        return [shown[-1], shown[0]._replace(gap=" "), *shown[1:-1]]
    return shown


def _joined(words: list[Word], text: str) -> str:
    label = "".join(_spelled(word, text) for word in words[:1])
    for before, word in pairwise(words):
        # The slash of "val/acc" only joins, unlike that of "tokens/s".
        joins = word.key == "/" and before.key in listed("qualifier")
        label += _gap(before, word, text) + (" " if joins else _spelled(word, text))
    if words and words[0].bracketed != words[-1].bracketed:
        label = f"{label})" if words[-1].bracketed else f"({label}"
    label = " ".join(label.split())
    return label[0].upper() + label[1:] if label.partition(" ")[0].islower() else label


def _is_from_code(text: str) -> bool:
    return "_" in text or " " not in text


def _spelled(word: Word, text: str) -> str:
    shown = word.text.replace("_", " ")
    camel_case = _is_from_code(text) and text[0].islower() and not word.text.isupper()
    if not word.text.islower() and not camel_case:
        return shown
    spelled, written = vocabulary().spelled, word.text.lower()
    shown = spelled.get(written, spelled.get(word.key, shown.lower()))
    plural = written == f"{word.key}s" and written not in spelled and shown[-1] != "s"
    return f"{shown}s" if plural else shown


def _gap(before: Word, word: Word, text: str) -> str:
    if word.bracketed != before.bracketed:
        return " (" if word.bracketed else ") "
    gap = re.sub(r"[()\[\]]", "", word.gap)
    if not gap and text[0].islower() and word.text.istitle() and len(before.text) > 1:
        return " "
    return re.sub(r"[_.]", " ", gap) if _is_from_code(text) else gap
