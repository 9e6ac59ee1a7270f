"""The unit in a header, and what it adds to the name."""

from dataclasses import replace

from ...core.schema import QUALITY
from ...core.unit_table import Unit
from ..cells.unit_names import unit_named
from .meaning import Meaning, measured_in
from .naming import qualifies
from .vocabulary import FIRM, GENERIC, Measure, listed, vocabulary
from .words import Word

_ALSO_WORDS = ("min", "us", "ms", "hr", "ws", "day", "second", "mac", "mil", "mn", "bn", "ton")
"""Units that a header may mean otherwise, so that they count only where a unit would stand."""
_NEED_THEIR_FAMILY = ("min", "day", "second", "hr", "mac", "us")
_LETTERS = {"s": "time", "h": "time", "w": "power", "j": "energy"}


def with_unit(words: list[Word], meaning: Meaning) -> Meaning:
    measures = vocabulary().measures
    family = meaning.measure.family if meaning.measure else ""
    found = [(at, unit) for at in range(len(words)) if (unit := _unit(words, at, meaning))]
    if not found:
        return meaning
    # A unit of its own beats one that is part of the name, as in "FLOPs (G)".
    at, unit = max(found, key=lambda f: (words[f[0]].key not in measures, f[1].family == family))
    part_of_name = words[at].key in measures
    if part_of_name and unit.size == 1 and unit.family != "rate":
        return meaning  # a bare "FLOPs" often holds billions
    if (settled := _in_the_light_of(unit, at, words, meaning)) is None:
        return meaning
    return replace(settled, unit=unit.name, unit_words=() if part_of_name else (words[at],))


def _in_the_light_of(unit: Unit, at: int, words: list[Word], meaning: Meaning) -> Meaning | None:
    """None where the word cannot be this measurement's unit."""
    measure, implied = meaning.measure, measured_in(unit)
    family = measure.family if measure else ""
    if implied and unit.family != family:
        if measure and measure.group == QUALITY and measure.strength == FIRM:
            return None if measure.better == "higher" else meaning
        if measure and measure.section == "agreement":  # a profit is in dollars as a price is
            return meaning
        sure = _is_plainly_a_unit(words, at, unit) and not _is_a_gain(measure)
        return Meaning(implied, at, implied.better, not sure)
    if measure and unit.family == "count" and family == "bytes":
        counts = measure.section == "size"
        return replace(meaning, measure=vocabulary().sections["parameters"]) if counts else None
    return _confirmed(meaning) if unit.family == family else meaning


def _is_a_gain(measure: Measure | None) -> bool:
    """As "throughput (MB)" is, whatever its unit suggests."""
    if measure is None or measure.better == "lower":
        return False
    return not measure.doubtful and measure.section not in ("benchmark", "score", "accuracy")


def _confirmed(meaning: Meaning) -> Meaning:
    """A fitting unit shows that the name has its usual sense, though "time spared" has it too."""
    measure = meaning.measure
    sure = measure is not None and (measure.homonym or measure.family in ("rate", "time", "bytes"))
    tail = tuple(key for key in meaning.tail if key.endswith("ed"))
    return replace(meaning, doubtful=meaning.doubtful and not sure, tail=tail)


def _is_plainly_a_unit(words: list[Word], at: int, unit: Unit) -> bool:
    word = words[at]
    plain_letter = word.bracketed and word.text in ("s", "h")  # "(J)" may be a Jaccard index
    if unit.family != "mass" and (len(word.key) > 1 or plain_letter or _is_per(words, at)):
        return True
    return all(w is word or w.key in listed("work") or qualifies(w) for w in words)


def _unit(words: list[Word], at: int, meaning: Meaning) -> Unit | None:
    word, family = words[at], meaning.measure.family if meaning.measure else ""
    if (at and _is_bound_to(words[at - 1], word)) or _starts_a_name(words, at):
        return None
    if word.key in ("m", "b") and _is_a_size(words, meaning):
        return None if word.key == "b" else unit_named("m", "count")
    if word.key in _LETTERS and family in ("", "rate"):
        if not _may_be_a_lone_letter(words, at, meaning):
            return None
        family = _LETTERS[word.key]
    elif not family and word.text in ("B", "us") and _is_per(words, at):  # as in "B/op"
        family = "bytes" if word.text == "B" else "time"
    unit = unit_named(word.text, family) or unit_named(word.key, family)
    if _is_an_acronym(word, unit, family):
        return None
    if unit is None or _is_nothing_else(word):
        return unit
    return unit if _stands_as_a_unit(words, at, unit.family == family, meaning) else None


def _is_a_size(words: list[Word], meaning: Meaning) -> bool:
    measure = meaning.measure
    return bool(measure and measure.family == "bytes" and words[meaning.at].key.endswith("size"))


def _is_an_acronym(word: Word, unit: Unit | None, family: str) -> bool:
    """Unless a mass is measured, "LB" is a leaderboard and "KG" a knowledge graph."""
    return unit is not None and unit.family == "mass" != family and word.text.isupper()


def _may_be_a_lone_letter(words: list[Word], at: int, meaning: Meaning) -> bool:
    """With no name of a cost to confirm it. The "S" of "AP_S" stands for small objects."""
    word, measure = words[at], meaning.measure
    if word.text == "S" and not _is_per(words, at):
        return all(other.key in listed("work") for other in words if other is not word)
    if measure and measure.group == QUALITY and measure.strength > GENERIC and not word.bracketed:
        return _is_per(words, at)
    return word.key == "s" or word.bracketed or _is_per(words, at)


def _starts_a_name(words: list[Word], at: int) -> bool:
    """As the "Euro" of "EuroSAT" does."""
    following = words[min(at + 1, len(words) - 1)]
    if at or following is words[at] or following.gap or not words[at].text.istitle():
        return False
    return following.key.isalpha() and following.key not in vocabulary().known


def _is_bound_to(before: Word, word: Word) -> bool:
    """As in "per s", "5s" and "(10 ms)", or after a prefix that cannot be read."""
    if before.key == "per" or word.gap[-1:] == "?" or not word.gap[-1:].isascii():
        return True
    if before.is_number:
        return not word.gap or (before.bracketed and not word.gap.strip() and _is_ten_to_a(before))
    return not word.gap and len(word.key) == 1 and word.bracketed and not before.text.isascii()


def _is_ten_to_a(number: Word) -> bool:
    """Whether a number is a power of ten, or its exponent."""
    return "-" in number.gap or "−" in number.gap or number.key.rstrip("0") == "1" != number.key


def _is_nothing_else(word: Word) -> bool:
    if word.text.lower() == "seconds" or not word.key.isalpha():
        return True
    return len(word.key) > 1 and word.key not in _ALSO_WORDS


def _stands_as_a_unit(words: list[Word], at: int, fits: bool, meaning: Meaning) -> bool:
    word = words[at]
    if word.key in _NEED_THEIR_FAMILY and not fits:
        return word.bracketed and word.key == "min"
    if word.key == "ms" and ((fits and at > meaning.at) or len(words) == 1):
        return True
    return word.bracketed or _is_per(words, at) or (at > 0 and not _next_key(words, at))


def _is_per(words: list[Word], at: int) -> bool:
    """Whether a word stands above the line, as the "J" of "J/token" does."""
    return _next_key(words, at) in ("per", "/")


def _next_key(words: list[Word], at: int) -> str:
    return next((word.key for word in words[at + 1 :] if not _is_statistic(word)), "")


def _is_statistic(word: Word) -> bool:
    return word.key in listed("centre") or word.key in ("std", "sd", "min", "max", "total")
