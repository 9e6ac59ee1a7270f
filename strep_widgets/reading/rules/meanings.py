"""What a column measures: by its name, by the unit in its cells and by the sign of its values."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ...core.schema import QUALITY, Property
from ...core.unit_table import UNITS
from ..data import listed
from ..evidence import Evidence, Tier
from ..headers.naming import Meaning, is_stranger
from ..headers.vocabulary import FIRM, GENERIC, Measure, measured_in, vocabulary
from ..headers.words import words_of
from ..profile import MEASURED, Column, Profile
from ..profile.matching import matching
from ..profile.pairs import lies_among
from ..profile.values import PLACEHOLDERS, side_by_side

_ABSTRACT = ("ion", "ity", "ness", "ance", "ence", "ment")
_BY_NAME, _BY_UNIT = "by its name", "by its unit"


def _doubt(column: Column, rule: str) -> Evidence:
    return Evidence(column, "doubt", True, Tier.NAME, rule)


def _named(profile: Profile) -> list[tuple[Column, Measure]]:
    """The measurements of a known name, whose headers state no direction."""
    return [(column, measure) for column, measure in profile.known if not column.meaning.stated]


def are_datasets(profile: Profile) -> bool:
    """So many names are unknown that they will be those of datasets, classes or languages."""
    return sum(column.meaning.measure is None for column in profile.of_kind(*MEASURED)) >= 4


def names(profile: Profile) -> Iterator[Evidence]:
    for column in profile.shown:
        meaning, is_measure = column.meaning, column.header.kind == "measure"
        if meaning.stated and is_measure:
            reason = "its header states the direction"
            yield Evidence(column, "meaning", meaning, Tier.SOURCE, "arrow", reason)
            continue
        for row in matching("sense", column, profile.labels):
            if measure := vocabulary().sections.get(row.get("measure", "")):
                unit = "" if meaning.measure else meaning.unit
                doubtful = row.get("doubtful", meaning.doubtful)
                meant = Meaning(measure, 0, measure.better, doubtful, unit=unit)
                tier = Tier.GUESS if row.get("doubtful") else Tier.NAME
                yield Evidence(column, "meaning", meant, tier, row["id"], _BY_NAME)
            else:
                yield _doubt(column, row["id"])
        if is_measure:
            is_named = column.header.keys[meaning.at] in vocabulary().measures
            reason = _BY_NAME if is_named else _BY_UNIT
            tier = Tier.GUESS if meaning.doubtful else Tier.NAME
            yield Evidence(column, "meaning", meaning, tier, "name", reason)


def unknown_endings(profile: Profile) -> Iterator[Evidence]:
    """Words after a name may change its sense, unless several show them to name its parts."""
    endings: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for column, _ in _named(profile):
        name, *ending = column.header.keys[column.meaning.at :]
        endings[name] |= {(*ending,)} - {()}
    for column in (column for column in profile.headed("measure") if column.meaning.tail):
        others = endings[column.header.keys[column.meaning.at]]
        if len(others) < 2 or column.meaning.tail[-1].endswith(_ABSTRACT):
            yield _doubt(column, "unknown words follow the name")


def tool_habits(profile: Profile) -> Iterator[Evidence]:
    for column in profile.shown:
        if profile.tool.match(profile.tool.zero_is_missing, column.text):
            yield Evidence(column, "property", Property(zero_is_missing=True), Tier.NAME, "tool")


def open_acronyms(profile: Profile) -> Iterator[Evidence]:
    """Among datasets, "MR" is no miss rate but a set of movie reviews."""
    for column, _ in _named(profile) if are_datasets(profile) else ():
        is_short = len(column.header.keys[column.meaning.at]) <= 2 and len(column.text) <= 6
        is_alike = column.meaning.group != QUALITY and _is_one_of_them(column, profile)
        if column.meaning.doubtful and (is_short or is_alike) and not column.is_whole:
            yield Evidence(column, "meaning", Meaning(), Tier.GUESS, "acronym")
        elif column.meaning.section != "benchmark" and {*column.header.keys} <= listed("datasets"):
            yield _doubt(column, "acronym")


def _is_one_of_them(column: Column, profile: Profile) -> bool:
    """As "GLM Flash" is among other models' scores."""
    return any(map(is_stranger, words_of(column.text))) and lies_among(column, profile.scores)


def workloads(profile: Profile) -> Iterator[Evidence]:
    """Where most unknown names are such as "insert" and "parse", all are how long those took."""
    unknown = [c for c in profile.of_kind("unknown", "whole", "undirected") if c.is_bare]
    if 2 * sum(column.says("workloads") for column in unknown) > max(len(unknown), 2):
        meant = Meaning(vocabulary().sections["time"], better="lower", doubtful=True)
        yield from (Evidence(c, "meaning", meant, Tier.GUESS, "workloads") for c in unknown)


def falling_top_k(profile: Profile) -> list[Column]:
    """A top-5 accuracy is never below its top-1, so a bare "top-5" that is must be an error."""
    by_keys, found = {column.header.keys: column for column, _ in _named(profile)}, []
    for keys, first in by_keys.items():
        fifth = by_keys.get(tuple("top5" if key == "top1" else key for key in keys))
        if fifth and keys[first.meaning.at] == "top1":
            ones, fives = side_by_side(first.cells, fifth.cells)
            if len(ones) > 1 and (fives < ones).all() and (fives * 50 > ones).all():
                found += [first, fifth]
    return found


def top_k_errors(profile: Profile) -> Iterator[Evidence]:
    for column in falling_top_k(profile):
        meant = column.meaning._replace(measure=vocabulary().sections["mistakes"], better="lower")
        yield Evidence(column, "meaning", meant, Tier.NAME, "top-k error")


def units_of_cells(profile: Profile) -> Iterator[Evidence]:
    for column in profile.of_kind(*MEASURED):
        own, unit = column.own_meaning, column.parsed.unit
        if unit and not column.meaning.stated and (meant := _in_unit(own, unit)):
            reason = _BY_NAME if meant.measure is own.measure else _BY_UNIT
            yield Evidence(column, "meaning", meant, Tier.SOURCE, "unit of cells", reason)


def _in_unit(meaning: Meaning, unit: str) -> Meaning | None:
    measure = meaning.measure
    if unit == "×" and meaning.better == "lower":  # as much, or that much less?
        return meaning._replace(doubtful=True)
    above, _, below = (UNITS[part].family if part in UNITS else "" for part in unit.partition("/"))
    is_speed = below == "time"
    implied = vocabulary().sections["speed"] if is_speed else measured_in(UNITS.get(unit))
    if implied is None or meaning.section == "agreement":  # as a profit in dollars is
        return None
    if "/" in meaning.unit and "/" not in unit:  # "12 MB" under "Transfer/sec"
        return meaning._replace(doubtful=True)
    if measure and measure.family == implied.family:
        return None if meaning.altered else meaning._replace(doubtful=False)
    if measure is None or measure.strength < FIRM or meaning.doubtful:
        may_be_traffic = is_speed and above in ("bytes", "flop")
        return Meaning(implied, better=implied.better, doubtful=may_be_traffic)
    is_contrary = measure.group != QUALITY and measure.better != implied.better
    return Meaning(implied, better=implied.better, doubtful=True) if is_contrary else None


def signs(profile: Profile) -> Iterator[Evidence]:
    """An error that is never above 0 is negated, and a negated one that is never below 0 is not."""
    for column, measure in _named(profile):
        meaning, low, high = column.meaning, column.parsed.low, column.parsed.high
        meant = None
        if meaning.negated and low >= 0 and high > 0:
            meant = meaning._replace(better="lower", negated=False)
        elif low < 0 >= high and not (meaning.negated or meaning.altered) and measure.ideal is None:
            meant = _all_negative(column, measure, profile.tool.negates)
        if meant and meant.negated and profile.tool.negates:
            meant = meant._replace(doubtful=meaning.doubtful and measure.strength == GENERIC)
            yield Evidence(column, "meaning", meant, Tier.SOURCE, "sign", _BY_NAME)
        elif meant:
            rule = "negated" if meant.negated else "sign"
            yield Evidence(column, "meaning", meant._replace(doubtful=True), Tier.NAME, rule)


def _all_negative(column: Column, measure: Measure, negates: bool) -> Meaning | None:
    meaning = column.meaning
    if measure.strength == GENERIC and negates:
        return meaning._replace(negated=True)
    if column.says("decibels") and column.parsed.low < -1:
        return None
    if measure.group != QUALITY or np.isin(column.some_values, (0, *PLACEHOLDERS)).all():
        return None
    if meaning.better == "higher":
        return None if measure.signed else meaning._replace(altered=True)
    negated = meaning._replace(better="higher", negated=True)
    return meaning if measure.signed and not negates else negated


BY_VALUES = (top_k_errors, signs)
BY_NAMES = (tool_habits, units_of_cells, open_acronyms, names, unknown_endings, workloads)
