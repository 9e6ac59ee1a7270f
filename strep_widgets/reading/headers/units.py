"""The unit in a header, and what it adds to the name: a cost, a speed or an efficiency."""

from ...core.schema import QUALITY
from ...core.unit_table import Unit
from ..cells.unit_names import unit_named
from ..data import listed
from .naming import Meaning, is_unwelcome, named, qualifies
from .vocabulary import FIRM, GENERIC, Measure, measured_in, vocabulary
from .words import Word, key_at

_ALSO_WORDS = ("min", "us", "ms", "hr", "ws", "day", "second", "mac", "mil", "mn", "bn", "ton")
"""Units that a header may mean otherwise, so that they count only where a unit would stand."""
_NEED_THEIR_FAMILY = ("min", "day", "second", "hr", "mac", "us")
_LETTERS = {"s": "time", "h": "time", "w": "power", "j": "energy"}
_SPENT = ("money", "energy", "mass")
_LOADS = ("flop", "mac", "bytes")
"""So many of these per second may be a load on the machine as well as a speed."""
_SHORT_TIMES = ("s", "sec", "second", "hr", "hour")


def with_unit(words: list[Word], meaning: Meaning) -> Meaning:
    measures, family = vocabulary().measures, meaning.measure.family if meaning.measure else ""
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
    return settled._replace(unit=unit.name, unit_words=() if part_of_name else (words[at],))


def _in_the_light_of(unit: Unit, at: int, words: list[Word], meaning: Meaning) -> Meaning | None:
    """None where the word cannot be this measurement's unit."""
    measure, implied = meaning.measure, measured_in(unit)
    family = measure.family if measure else ""
    if implied and unit.family != family:
        if measure and measure.group == QUALITY and measure.strength == FIRM:
            return None if measure.better == "higher" else meaning
        # A profit is in dollars as a price is, and a throughput in MB leaves out the "per second".
        if measure and (measure.section == "agreement" or words[meaning.at].key == "throughput"):
            return meaning
        sure = _is_plainly_a_unit(words, at, unit) and not _is_a_gain(measure)
        return Meaning(implied, at, implied.better, not sure)
    if measure and unit.family == "count" and family == "bytes":
        counts = measure.section == "size"
        return meaning._replace(measure=vocabulary().sections["parameters"]) if counts else None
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
    return meaning._replace(doubtful=meaning.doubtful and not sure, tail=tail)


def _is_plainly_a_unit(words: list[Word], at: int, unit: Unit) -> bool:
    word = words[at]
    plain_letter = word.bracketed and word.text in ("s", "h")  # "(J)" may be a Jaccard index
    if unit.family != "mass" and (len(word.key) > 1 or plain_letter or _is_per(words, at)):
        return True
    return all(w is word or w.key in listed("work") or qualifies(w) for w in words)


def _unit(words: list[Word], at: int, meaning: Meaning) -> Unit | None:
    word, family = words[at], meaning.measure.family if meaning.measure else ""
    if (at and _is_bound_to(words[at - 1], word)) or _is_part_of_a_name(words, at):
        return None
    if word.key in ("m", "b") and family == "bytes" and words[meaning.at].key.endswith("size"):
        return None if word.key == "b" else unit_named("m", "count")
    if word.key in _LETTERS and family in ("", "rate"):
        if not _may_be_a_lone_letter(words, at, meaning):
            return None
        family = _LETTERS[word.key]
    elif not family and word.text in ("B", "us") and _is_per(words, at):  # as in "B/op"
        family = "bytes" if word.text == "B" else "time"
    unit = unit_named(word.text, family) or unit_named(word.key, family)
    return unit if unit and _reads_as(words, at, unit, family, meaning) else None


def _may_be_a_lone_letter(words: list[Word], at: int, meaning: Meaning) -> bool:
    """With no name of a cost to confirm it. The "S" of "AP_S" stands for small objects."""
    word, measure = words[at], meaning.measure
    if word.text == "w" and not word.bracketed:  # as in "w/ cache" and "w/o attention"
        return False
    if word.text == "S" and not _is_per(words, at):
        return all(other.key in listed("work") for other in words if other is not word)
    if measure and measure.group == QUALITY and measure.strength > GENERIC and not word.bracketed:
        return _is_per(words, at)
    before = words[at - 1]
    is_spent = before.key in listed("devices", "work") or (before.is_number and at > 1)
    if at and word.text == "h" and is_spent:  # as in "train h" and "A100-h"
        return True
    return word.key == "s" or word.bracketed or _is_per(words, at)


def _is_part_of_a_name(words: list[Word], at: int) -> bool:
    """As the "Euro" of "EuroSAT" does, or as "T-B" lies inside "ViT-B"."""
    if len(words[at].key) == 2 and "-" in words[at].text:
        return True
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


def _is_nothing_else(words: list[Word], at: int) -> bool:
    """As "kWh" is anywhere, "hr" after "GPU", and the "ms" of "ms_total" but not of "ms_coco"."""
    word = words[at]
    if key_at(words, at - 1) in listed("devices") and word.key in ("hr", "day", "second"):
        return True
    if word.text == "ms" and not at:
        return not any(w.key in vocabulary().measures or w.key in listed("datasets") for w in words)
    is_long = len(word.key) > 1 and word.key not in _ALSO_WORDS
    return is_long or word.text.lower() == "seconds" or not word.key.isalpha()


def _has_another_sense(words: list[Word], at: int, unit: Unit, meaning: Meaning) -> bool:
    """ "LB" is a leaderboard, "top-1 (us)" the authors' own, and "16 kHz" how sound was sampled."""
    word = words[at]
    if unit.name == "Hz":
        return key_at(words, at - 1) == "k" and key_at(words, at - 2).isdigit()
    is_acronym = word.text.isupper() and (unit.family == "mass" or word.key == "ws")
    return is_acronym or (word.key == "us" and meaning.is_share)


def _reads_as(words: list[Word], at: int, unit: Unit, family: str, meaning: Meaning) -> bool:
    word, fits = words[at], unit.family == family
    if not fits and _has_another_sense(words, at, unit, meaning):
        return False
    if _is_nothing_else(words, at):
        return True
    if word.key in _NEED_THEIR_FAMILY and not fits:
        return word.bracketed and word.key in ("min", "us") and word.text.islower()
    if word.key == "ms" and ((fits and at > meaning.at) or len(words) == 1):
        return True
    return word.bracketed or _is_per(words, at) or (at > 0 and not _next_key(words, at))


def _is_per(words: list[Word], at: int) -> bool:
    """Whether a word stands above the line, as the "J" of "J/token" does."""
    return _next_key(words, at) in ("per", "/")


def _next_key(words: list[Word], at: int) -> str:
    statistics = listed("centre", "percentiles") | {"std", "sd", "min", "max", "total"}
    return next((word.key for word in words[at + 1 :] if word.key not in statistics), "")


def rate(words: list[Word]) -> Meaning | None:
    """Anything per second is a speed, and anything per watt or dollar an efficiency."""
    for at, word in enumerate(words[1:-1], 1):
        # A percentile alone is a latency, but that of "p95 tokens/s" is one of the rate.
        above = [one for one in words[:at] if one.key not in listed("percentiles")] or words[:at]
        if word.key in ("per", "/") and (found := _divided(above, word, words[at + 1])):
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
        if unit.name == "d" and cost.family == "time":
            cost = vocabulary().sections["speed"]
        return Meaning(cost, len(above) - 1, cost.better, doubtful=True) if top else None
    if unit.family == "time":
        if base and base.family == "mac":  # per second of sound or video
            return Meaning(base, len(above) - 1, base.better)
        spends = cost is not None and cost.family in _SPENT
        fails = base is not None and base.group == QUALITY and base.better == "lower"
        is_speed = not (spends or fails or is_unwelcome(above))
        return _speed(above, (line, below), base, top, unit) if is_speed else None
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
    speed, last = Meaning(vocabulary().sections["speed"], len(above), "higher"), above[-1]
    if last.key in listed("work") - listed("counted"):  # "train/s" may be a time in seconds
        return speed._replace(doubtful=True)
    name = f"{top.name if top else last.text.lower()}/{unit.name}"
    if not base or base.section != "speed":
        return speed._replace(doubtful=_may_be_a_load(last, base, top), unit=name)
    is_name = last.key in vocabulary().measures and not top
    return speed if is_name else speed._replace(unit=name, unit_words=(last, *below))


def _may_be_a_load(last: Word, base: Measure | None, top: Unit | None) -> bool:
    if last.key in listed("adverse", "loads"):
        return True
    is_load = any(one is not None and one.family in _LOADS for one in (base, top))
    return is_load and last.text.lower() not in ("op", "ops")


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
        sure = _is_count(above, named(above, at).measure)
        if sure is not None and (found := _divided(above, word, word)):
            return found._replace(doubtful=found.doubtful or not sure)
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
    return qualifies(word) or word.key in listed("work", "part")
