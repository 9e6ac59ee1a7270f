"""Headers that divide one thing by another: speeds and efficiencies."""

from dataclasses import replace

from ...core.schema import QUALITY
from ...core.unit_table import Unit
from ..cells.unit_names import unit_named
from .meaning import Meaning, measured_in
from .naming import named, qualifies
from .vocabulary import Measure, listed, vocabulary
from .words import Word

_LETTERS = {"s": "time", "h": "time", "j": "energy", "w": "power"}
_SPENT = ("money", "energy", "mass")
_LOADS = ("flop", "mac", "bytes")
"""So many of these per second may be a load on the machine as well as a speed."""
_SHORT_TIMES = ("s", "sec", "second", "hr", "hour")


def rate(words: list[Word]) -> Meaning | None:
    """Anything per second is a speed, and anything per watt or dollar an efficiency."""
    for at, word in enumerate(words[1:-1], 1):
        if word.key in ("per", "/") and (found := _divided(words[:at], word, words[at + 1])):
            return found
    return _without_per(words)


def _divided(above: list[Word], line: Word, below: Word) -> Meaning | None:
    unit = unit_named(below.text, _LETTERS.get(below.key, ""))
    if unit is None:
        return None
    base = named(above, len(above)).measure
    top = unit_named(above[-1].text, base.family if base else "")
    cost = _cost(base) or measured_in(top)
    if cost and cost.family == unit.family:
        # "ns/day" of a simulation is a speed, and "s/min" of audio a time.
        return Meaning(cost, len(above) - 1, cost.better, doubtful=True) if top else None
    if unit.family == "time":
        spends = cost is not None and cost.family in _SPENT
        fails = base is not None and base.group == QUALITY and base.better == "lower"
        return None if spends or fails else _speed(above, (line, below), base, top, unit)
    if unit.family in ("energy", "power", "money") and not cost:
        return _efficiency(above, base, unit)
    return None


def _cost(base: Measure | None) -> Measure | None:
    if base and base.group != QUALITY and base.better == "lower":
        return None if base.family in ("flop", "mac") else base
    return None


def _speed(
    above: list[Word], below: tuple[Word, ...], base: Measure | None, top: Unit | None, unit: Unit
) -> Meaning:
    speed, last = vocabulary().sections["speed"], above[-1]
    if last.key in listed("work") - listed("counted"):  # "train/s" may be a time in seconds
        return Meaning(speed, len(above), "higher", doubtful=True)
    if base and base.section == "speed":
        if last.key in vocabulary().measures and not top:
            return Meaning(speed, len(above), "higher")
        name = f"{top.name if top else last.text.lower()}/{unit.name}"
        return Meaning(speed, len(above), "higher", unit=name, unit_words=(last, *below))
    name = f"{top.name if top else last.text.lower()}/{unit.name}"
    return Meaning(speed, len(above), "higher", _may_be_a_load(last, base, top), unit=name)


def _may_be_a_load(last: Word, base: Measure | None, top: Unit | None) -> bool:
    if last.key in listed("adverse") or last.key in listed("loads"):
        return True
    return any(one is not None and one.family in _LOADS for one in (base, top))


def _efficiency(above: list[Word], base: Measure | None, unit: Unit) -> Meaning:
    last = above[-1]
    doubtful = last.key in listed("work") - listed("counted")
    doubtful |= base is not None and base.better == "lower" and base.family != "flop"
    name = f"{last.text.lower()}/{unit.name}"
    return Meaning(vocabulary().sections["efficiency"], len(above), "higher", doubtful, unit=name)


def _without_per(words: list[Word]) -> Meaning | None:
    """Names from code drop the "per": `tokens_sec` is a count over a time, `epoch_sec` a time."""
    if any(word.key in ("per", "/", "to") for word in words):
        return None
    for at, word in enumerate(words[1:], 1):
        above, last = words[:at], words[at - 1]
        is_time = word.text.lower() in _SHORT_TIMES and word.text != "S"
        apart = word.gap or word.text.istitle()
        if not is_time or not apart or word.bracketed != last.bracketed:
            continue
        base = named(above, at).measure
        sure = _is_count(above, base)
        if sure is None:
            continue
        if found := _divided(above, word, word):
            return replace(found, doubtful=found.doubtful or not sure)
    return None


def _is_count(above: list[Word], base: Measure | None) -> bool | None:
    """Whether the words surely count things; None where they rather name a span of time."""
    last = above[-1]
    if base and (base.family == "time" or base.group == QUALITY):
        return None
    if base and base.section == "speed":
        return True
    top = unit_named(last.text)
    if top and top.family in _LOADS:
        return False
    plural = last.text.lower().endswith("s") and not last.text.lower().endswith(("ss", "is", "us"))
    if last.key not in listed("counted"):
        return False if plural and last.key not in vocabulary().known else None
    if not plural and last.key not in listed("counted_short"):
        return None if last.key in listed("work") or len(above) > 1 else False
    # "load_images_sec" and "100_steps_sec" may be how long those took.
    return all(_leaves_a_rate(word) for word in above[:-1])


def _leaves_a_rate(word: Word) -> bool:
    if word.is_number or word.key in ("load", "build", "first", "last", "all"):
        return False
    return qualifies(word) or word.key in listed("work") or word.key in listed("part")
