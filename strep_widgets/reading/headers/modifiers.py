"""Words such as "drop", "saving" and "neg", which change what is better."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ...core.schema import QUALITY
from .meaning import Meaning, turned
from .vocabulary import Direction, Measure, listed
from .words import Word


@dataclass(frozen=True)
class _Phrase:
    words: list[Word]
    meaning: Meaning
    measure: Measure
    before: frozenset[str]
    others: frozenset[str]
    """Every key but the name's own."""

    def changed(self, better: Direction | None = None, doubtful: bool = True) -> Meaning:
        meaning = replace(self.meaning, doubtful=doubtful, altered=True, tail=())
        return meaning if better in (None, meaning.better) else _turned(meaning)


def _turned(meaning: Meaning) -> Meaning:
    return replace(meaning, better=turned(meaning.better))


def modified(words: list[Word], meaning: Meaning) -> Meaning:
    if meaning.measure is None:
        return meaning
    before = frozenset(word.key for word in words[: meaning.at])
    others = before.union(word.key for word in words[meaning.at + 1 :])
    if not others and words[meaning.at].key not in listed("lasting"):
        return meaning
    phrase = _Phrase(words, meaning, meaning.measure, before, others)
    return next((found for rule in _RULES if (found := rule(phrase))), meaning)


def _negated(phrase: _Phrase) -> Meaning | None:
    meaning = phrase.meaning
    if phrase.before & listed("negating") and meaning.better == "lower":
        return replace(meaning, better="higher", negated=True, doubtful="neg" not in phrase.before)
    return meaning if phrase.measure.section == "efficiency" else None


def _worsened(phrase: _Phrase) -> Meaning | None:
    if not phrase.others & listed("worsening"):
        return None
    # A drop may be written as a negative number, and a drop in error is welcome.
    sure = phrase.measure.better == "higher" and not phrase.others & {"drop", "decay"}
    return phrase.changed("lower", doubtful=not sure)


def _improved(phrase: _Phrase) -> Meaning | None:
    keys = phrase.others | {phrase.words[phrase.meaning.at].key}
    if phrase.measure.family == "time" and keys & listed("lasting"):
        return phrase.changed("higher")
    if phrase.others & listed("lessening"):
        return phrase.changed(turned(phrase.measure.better))
    return phrase.changed("higher") if phrase.others & listed("improving") else None


def _inverted(phrase: _Phrase) -> Meaning | None:
    """As in "1 - WER", "100 - accuracy", "1/latency" and "-MSE"."""
    first, second = phrase.words[0], phrase.words[min(1, len(phrase.words) - 1)]
    minus = "-" in second.gap or "−" in second.gap or second.key == "/"
    subtracted = first.key in ("1", "100") and minus and not phrase.others & listed("numbered")
    if subtracted or phrase.others & {"inverse", "inv", "minus", "reciprocal"}:
        return phrase.changed(turned(phrase.meaning.better))
    return None


def _adverse(phrase: _Phrase) -> Meaning | None:
    """An attacker's accuracy is better low, and accuracy under attack better high."""
    measure = phrase.measure
    if measure.group != QUALITY or measure.section in ("robustness", "fragility"):
        return None
    if not phrase.others & listed("adverse") or "under" in phrase.others:
        return None
    theirs = measure.better == "higher" and phrase.before & listed("adverse")
    return replace(phrase.meaning, doubtful=True, better="lower" if theirs else measure.better)


def _as_distance(phrase: _Phrase) -> Meaning | None:
    """In surveying and 3D reconstruction, "accuracy (mm)" is how far off it is."""
    words, at = phrase.words, phrase.meaning.at
    if words[at].key not in ("acc", "accuracy", "precision", "completeness") or at + 2 != len(
        words
    ):
        return None
    last = words[-1]
    is_length = last.key in listed("lengths") and last.bracketed and last.text.islower()
    return phrase.changed("lower") if is_length else None


def _unsettled(phrase: _Phrase) -> Meaning | None:
    if phrase.others & listed("unsettling") or phrase.before & listed("negating"):
        return phrase.changed()
    if "log" in phrase.before and phrase.measure.group != QUALITY:
        return replace(phrase.meaning, altered=True)
    return None


_RULES: tuple[Callable[[_Phrase], Meaning | None], ...] = (
    _negated,
    _worsened,
    _improved,
    _inverted,
    _adverse,
    _as_distance,
    _unsettled,
)
