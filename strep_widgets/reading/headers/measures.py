"""The measurement that a header's words name, with its direction and unit."""

from dataclasses import dataclass, replace

from ...core.schema import QUALITY
from ...core.unit_table import Unit
from .vocabulary import (
    FIRM,
    GENERIC,
    Direction,
    Measure,
    listed,
    unit_named,
    vocabulary,
)
from .words import Word

_SECTION_OF_FAMILY = {
    "time": "time",
    "bytes": "memory",
    "energy": "energy",
    "power": "power",
    "mass": "burden",
    "money": "money",
    "rate": "speed",
}
_ALSO_WORDS = ("min", "us", "ms", "hr", "ws", "day", "second", "mac", "mil", "mn", "bn", "ton")
"""Units that a header may mean otherwise, so that they count only where a unit would stand."""


@dataclass(frozen=True)
class Meaning:
    measure: Measure | None = None
    at: int = 0
    """The position of the word that names it."""
    better: Direction | None = None
    doubtful: bool = False
    stated: bool = False
    """An arrow, or words such as "lower is better", give the direction."""
    negated: bool = False
    altered: bool = False
    """A change or a ratio of the measurement, which may be zero or negative."""
    unit: str = ""
    unit_words: tuple[Word, ...] = ()


def turned(direction: Direction | None) -> Direction:
    return "higher" if direction == "lower" else "lower"


def measured_in(unit: Unit | None) -> Measure | None:
    """The resource that a unit implies: whatever is in milliseconds is a time."""
    section = _SECTION_OF_FAMILY.get(unit.family) if unit else None
    return vocabulary().sections[section] if section else None


def meaning_of(words: list[Word], cut: int, arrow: Direction | None) -> Meaning:
    """The words from `cut` on only qualify the others, as in "time to accuracy"."""
    meaning = _rate(words) or _with_unit(words, _named(words, cut))
    if meaning.measure:
        meaning = _modified(words, meaning)
    return replace(meaning, better=arrow, doubtful=False, stated=True) if arrow else meaning


def _named(words: list[Word], cut: int) -> Meaning:
    known = vocabulary()
    found = [
        (at, known.measures[w.key]) for at, w in enumerate(words[:cut]) if w.key in known.measures
    ]
    # Letters and little words name a measurement only alone, or with nothing but qualifiers.
    if sum(not _qualifies(word) for word in words) > 1:
        found = [(at, m) for at, m in found if words[at].key not in ("p", "r", "is", "per", "spec")]
    found = [(at, m) for at, m in found if words[at].key != "p" or len(words) == 1]
    if not found:
        return Meaning()
    at, measure = max(found, key=lambda f: (f[1].strength, not words[f[0]].bracketed, f[0]))
    if words[0].key == "loss" and measure.group == QUALITY:
        at, measure = found[0]
    rivals = [m for _, m in found if m.strength == measure.strength and m.better != measure.better]
    # A "Dice loss" is a loss and a "recall time" a time, but "FPS time" may be either.
    heads = measure.section in ("loss", "time", "speed")
    doubtful = measure.doubtful or any(not heads or m.group != QUALITY for m in rivals)
    if measure.section == "accuracy" and any(m.section == "robustness" for _, m in found):
        return Meaning(known.sections["robustness"], at, measure.better, doubtful)
    if measure.strength == GENERIC:
        doubtful |= not all(_qualifies(w) or w.key in known.measures or w.bracketed for w in words)
    elif measure.group != QUALITY and any(i > at and m.strength == GENERIC for i, m in found):
        # An "energy score" is no energy, and may well be higher for those that use less.
        return Meaning(replace(known.sections["score"], group=measure.group), at, "higher", True)
    elif measure.strength < FIRM and measure.section != "benchmark" and len(words[at].key) < 5:
        strangers = [w for w in words if w.key not in known.known and w.key.isalpha()]
        doubtful |= bool(strangers) and measure.section != "accuracy"
    return Meaning(measure, at, measure.better, doubtful)


def _qualifies(word: Word) -> bool:
    lists = ("qualifier", "centre", "extreme")
    return (
        (not word.key.isalpha() and word.key not in vocabulary().measures)
        or word.key in ("split", "fold", "std")
        or any(word.key in listed(name) for name in lists)
    )


def _rate(words: list[Word]) -> Meaning | None:
    """Anything per second is a speed, and anything per watt or dollar an efficiency."""
    known = vocabulary()
    for at, word in enumerate(words[1:-1], 1):
        if word.key not in ("per", "/"):
            continue
        above, below = words[at - 1], words[at + 1]
        base = _named(words[:at], at).measure
        top = unit_named(above.text, base.family if base else "")
        letters = {"s": "time", "h": "time", "j": "energy", "w": "power"}
        unit = unit_named(below.text, letters.get(below.key, ""))
        cost = base if base and base.group != QUALITY and base.better == "lower" else None
        cost = None if cost and cost.family in ("flop", "mac") else cost or measured_in(top)
        if unit is None or (cost and cost.family == unit.family):
            continue
        if unit.family == "time":
            if cost and cost.family in ("money", "energy", "mass"):
                continue
            if base and base.group == QUALITY and base.better == "lower":
                continue
            phase = above.key in listed("work") - {"step", "epoch", "query", "prediction"}
            per = top.name if top else above.text.lower()
            counted = "" if phase or (base and not top and base.section == "speed") else per
            shown = (above, word, below) if base and base.section == "speed" and counted else ()
            name = f"{counted}/{unit.name}" if counted else ""
            return Meaning(
                known.sections["speed"], at, "higher", phase, unit=name, unit_words=shown
            )
        if unit.family in ("energy", "power", "money") and not cost:
            name = f"{above.text.lower()}/{unit.name}"
            doubtful = above.key in listed("work") - {"inference", "query", "prediction"}
            doubtful |= base is not None and base.better == "lower" and base.family != "flop"
            return Meaning(known.sections["efficiency"], at, "higher", doubtful, unit=name)
    return None


def _with_unit(words: list[Word], meaning: Meaning) -> Meaning:
    measure = meaning.measure
    family = measure.family if measure else ""
    found = [(word, unit) for at, word in enumerate(words) if (unit := _unit(words, at, meaning))]
    if not found:
        return meaning
    # A unit of its own beats one that is part of the name, as in "FLOPs (G)".
    word, unit = max(
        found, key=lambda f: (f[0].key not in vocabulary().measures, f[1].family == family)
    )
    part_of_name = word.key in vocabulary().measures
    if part_of_name and unit.size == 1 and unit.family != "rate":
        return meaning  # a bare "FLOPs" often holds billions
    implied = measured_in(unit)
    if implied and unit.family != family:
        if measure and measure.group == QUALITY and measure.strength == FIRM:
            if measure.better == "higher":
                return meaning
        else:
            sure = unit.family != "mass" and (len(word.key) > 1 or word.bracketed)
            sure = sure or all(w is word or w.key in listed("work") or _qualifies(w) for w in words)
            sure = sure or (unit.family != "mass" and _is_per(words, words.index(word)))
            meaning = Meaning(implied, words.index(word), implied.better, not sure)
    elif measure and unit.family == "count" and family == "bytes":
        if measure.section != "size":
            return meaning
        meaning = replace(meaning, measure=vocabulary().sections["parameters"])
    elif unit.family == family and family in ("rate", "time", "bytes"):
        meaning = replace(meaning, doubtful=False)
    return replace(meaning, unit=unit.name, unit_words=() if part_of_name else (word,))


def _unit(words: list[Word], at: int, meaning: Meaning) -> Unit | None:
    word, family = words[at], meaning.measure.family if meaning.measure else ""
    before = words[at - 1] if at else None
    later = [w for w in words[at + 1 :] if not _is_statistic(w)]
    per = _is_per(words, at)
    if before and (before.key == "per" or (before.is_number and not word.gap)):
        return None
    if family == "bytes" and word.key in ("m", "b") and words[meaning.at].key.endswith("size"):
        return None if word.key == "b" else unit_named("m", "count")
    if word.key in ("s", "h", "w", "j") and (not family or family == "rate"):
        if word.key != "s" and not word.bracketed and not per:
            return None
        family = {"w": "power", "j": "energy"}.get(word.key, "time")
    unit = unit_named(word.text, family) or unit_named(word.key, family)
    spelled_out = word.text.lower() == "seconds"
    if unit is None or spelled_out or (len(word.key) > 1 and word.key not in _ALSO_WORDS):
        return unit
    if not word.key.isalpha():
        return unit
    if word.key in ("min", "day", "second", "hr", "mac", "us") and unit.family != family:
        return unit if word.bracketed and word.key == "min" else None
    fits = unit.family == family and at > meaning.at and word.key == "ms"
    placed = word.bracketed or per or (before is not None and not later)
    return unit if fits or placed or (word.key == "ms" and len(words) == 1) else None


def _is_per(words: list[Word], at: int) -> bool:
    """Whether a word stands above the line, as the "J" of "J/token" does."""
    return next((w.key for w in words[at + 1 :] if not _is_statistic(w)), "") in ("per", "/")


def _is_statistic(word: Word) -> bool:
    return word.key in listed("centre") or word.key in ("std", "sd", "min", "max", "total")


def _modified(words: list[Word], meaning: Meaning) -> Meaning:
    """Words such as "drop", "saving" and "neg" change what is better."""
    others = {word.key for at, word in enumerate(words) if at != meaning.at}
    before = {word.key for word in words[: meaning.at]}
    if before & listed("negating") and meaning.better == "lower":
        return replace(meaning, better="higher", negated=True, doubtful="neg" not in before)
    if meaning.measure and meaning.measure.section == "efficiency":
        return meaning
    if others & listed("worsening"):
        lower = meaning.measure is not None and meaning.measure.better == "higher"
        return replace(
            meaning, better="lower", doubtful=not lower or "drop" in others, altered=True
        )
    is_time = meaning.measure is not None and meaning.measure.family == "time"
    lasts = is_time and (others | {words[meaning.at].key}) & listed("lasting")
    if lasts or others & listed("improving"):
        return replace(meaning, better="higher", doubtful=True, altered=True)
    one_minus = words[0].key == "1" and len(words) > 1 and (
        "-" in words[1].gap or "−" in words[1].gap or words[1].key == "/"
    ) and "shot" not in others  # fmt: skip
    if one_minus or others & {"inverse", "inv", "minus"}:
        return replace(meaning, better=turned(meaning.better), doubtful=True, altered=True)
    if others & listed("unsettling") or before & listed("negating"):
        return replace(meaning, doubtful=True, altered=True)
    if "log" in before and meaning.measure and meaning.measure.group != QUALITY:
        return replace(meaning, altered=True)
    return meaning
