"""Each property's group, direction, unit and wording: from the request, its header and cells."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from ...core.errors import shorten
from ...core.schema import QUALITY, Property
from ...core.table import Cells
from ..headers.header import text_of_name
from ..headers.measures import Meaning, measured_in, turned
from ..headers.vocabulary import FIRM, GENERIC, Direction, unit_named, vocabulary
from .columns import Column, Columns
from .settled import Settled as Request

_PLACEHOLDERS = (-1, -99, -999, -9999)
_UNDESCRIBED = {"quality": "A measure of quality.", "resources": "A resource that it uses."}


@dataclass(frozen=True)
class Described:
    described: Property
    cells: Cells
    reason: str
    remark: str = ""
    """What to tell the user: "contradicts", "negated" or "fraction"."""


def describe_all(columns: Columns, request: Request, literal: bool) -> dict[Hashable, Described]:
    """With `literal`, the values are taken at their word, whatever the names suggest."""
    found = {}
    for name, stated in request.properties.items():
        column = columns[name]
        meaning, remark = _meaning(column, columns.producer.negates, literal)
        if stated.better is None and _has_another_sense(column, columns, request):
            meaning = replace(meaning, doubtful=True)
        if meaning.better is None and stated.better is None:
            meaning = replace(meaning, better=_guess(column, stated, columns, request))
        one = _describe(column, stated, meaning, literal)
        if stated.better is None or (remark and stated.better == meaning.better):
            one = replace(one, remark=one.remark or remark)
        elif name in request.from_file and _contradicts(stated, column.header.meaning):
            one = replace(one, remark="contradicts")
        found[name] = replace(one, reason=one.reason)
    return _with_distinct_labels(found, request.properties)


def _has_another_sense(column: Column, columns: Columns, request: Request) -> bool:
    """Where no column shows that the table is about models, two names may be better high."""
    meaning = column.header.meaning
    others = (m for name in request.properties if (m := columns[name].header.meaning.measure))
    if meaning.unit in ("MFLOP", "GFLOP") and "FLOPs" not in column.text:  # operations per second
        return not any(m.group == QUALITY or m.section == "parameters" for m in others)
    if column.header.keys == ("power",) and column.reading.high <= 1:  # of a statistical test
        return not any(m.section in ("accuracy", "energy", "memory", "parameters") for m in others)
    return False


def _contradicts(stated: Property, meaning: Meaning) -> bool:
    firm = meaning.measure is not None and meaning.measure.strength == FIRM
    return firm and not meaning.doubtful and stated.better != meaning.better


def _meaning(column: Column, negates: bool, literal: bool) -> tuple[Meaning, str]:
    """The header's meaning, corrected by the cells."""
    meaning, reading = column.header.meaning, column.reading
    if column.header.kind != "measure":
        meaning = Meaning(unit=meaning.unit, doubtful=True)
    measure = meaning.measure
    if reading.unit and not meaning.stated:
        unit = vocabulary().symbols.get(reading.unit)
        implied = vocabulary().sections["speed"] if "/" in reading.unit else measured_in(unit)
        firm = measure and measure.strength == FIRM and not meaning.doubtful
        if implied and not firm and (not measure or measure.family != implied.family):
            return Meaning(implied, better=implied.better), ""
        if implied and measure and measure.family == implied.family and not meaning.altered:
            meaning = replace(meaning, doubtful=False)
        elif implied and measure and measure.group != QUALITY and measure.better != implied.better:
            return Meaning(implied, better=implied.better, doubtful=True), ""
    if measure is None or meaning.stated or literal:
        return meaning, ""
    if meaning.negated and reading.low >= 0 and reading.high > 0:
        return replace(meaning, better="lower", negated=False, doubtful=True), ""
    if reading.low < 0 >= reading.high and not meaning.negated and not meaning.altered:
        placeholders = np.isin(column.some_values, (0, *_PLACEHOLDERS)).all()
        if meaning.better == "lower" and measure.group == QUALITY and not placeholders:
            if negates or not measure.signed:
                return replace(meaning, better="higher", negated=True, doubtful=not negates), (
                    "" if negates else "negated"
                )
            return replace(meaning, doubtful=True), ""
        if measure.strength == GENERIC and negates:
            return replace(meaning, negated=True), ""
        if not measure.signed and not placeholders and measure.group == QUALITY:
            return replace(meaning, altered=True, doubtful=True), ""
    if measure.share and measure.better == "higher" and reading.high > 100:
        return replace(meaning, doubtful=meaning.doubtful or measure.strength < FIRM), ""
    return meaning, ""


def _guess(column: Column, stated: Property, columns: Columns, request: Request) -> Direction:
    """A cost is better low. Anything else follows a known measure of quality, if it does."""
    if stated.group not in (None, QUALITY):
        return "lower"
    if columns.producer.name == "Optuna":  # which minimises unless told otherwise
        fraction = 0.5 < column.reading.high <= 1 and np.median(column.some_values) > 0.5
        return "higher" if fraction or column.reading.high <= 0 else "lower"
    for name in list(request.properties)[:20]:
        other, meaning = columns[name], columns[name].header.meaning
        if not meaning.measure or meaning.measure.group != QUALITY or meaning.doubtful:
            continue
        full = all(isinstance(c.reading.cells.rows, slice) for c in (column, other))
        if full and len(column.some_values) >= 8:
            with np.errstate(all="ignore"):
                likeness = np.corrcoef(column.some_values, other.some_values)[0, 1]
            if abs(likeness) > 0.8 and meaning.better:
                return meaning.better if likeness > 0 else turned(meaning.better)
    return "higher"


def _describe(column: Column, stated: Property, meaning: Meaning, literal: bool) -> Described:
    measure, reading = meaning.measure, column.reading
    group = stated.group or (measure.group if measure else QUALITY)
    better = stated.better or meaning.better
    known = measure is not None or meaning.stated
    guessed = stated.guessed or (stated.better is None and (meaning.doubtful or not known))
    unit, cells, remark = _unit(column, stated, meaning, better)
    plain = measure is not None and not meaning.altered and not meaning.negated and not literal
    plain = plain and not (meaning.doubtful and measure is not None and measure.group == QUALITY)
    never_negative = measure is not None and plain and not measure.signed
    if measure and plain and measure.section == "loss" and reading.low in _PLACEHOLDERS:
        real = column.some_values[column.some_values != reading.low]
        never_negative = len(real) > 1 and bool((real > 0).all())
    zero_is_missing = measure is not None and plain and measure.zero_is_missing
    vague = measure is None or meaning.altered
    if measure and measure.section == "power":  # a "power draw" in joules is an energy
        measure = measured_in(vocabulary().symbols.get(unit)) or measure
    described = replace(
        stated,
        group=group,
        better=better,
        unit=unit,
        label=stated.label or shorten(column.header.label or text_of_name(column.name) or "Value"),
        description=stated.description
        or (measure.description if measure and not vague else _UNDESCRIBED.get(group, "A cost.")),
        icon=stated.icon
        or (measure.icon if measure else "quality" if group == QUALITY else "resource"),
        zero_is_missing=zero_is_missing
        if stated.zero_is_missing is None
        else stated.zero_is_missing,
        guessed=guessed,
    )
    cells = replace(cells, negated=meaning.negated, never_negative=never_negative)
    return Described(described, cells, _reason(column, meaning, guessed), remark)


def _reason(column: Column, meaning: Meaning, guessed: bool) -> str:
    if meaning.stated:
        return "its header states the direction"
    if meaning.measure is None:
        return "numbers with no known name"
    if guessed:
        return "its name leaves the direction open"
    own = column.header.meaning
    named = own.measure is meaning.measure and column.header.keys[own.at] in vocabulary().measures
    return "by its name" if named else "by its unit"


def _unit(
    column: Column, stated: Property, meaning: Meaning, better: Direction | None
) -> tuple[str, Cells, str]:
    reading, symbols = column.reading, vocabulary().symbols
    cells, unit = reading.cells, meaning.unit if reading.unit is None else reading.unit
    small = reading.low >= -1 and reading.high <= 1
    if stated.unit is not None:
        wanted = unit_named(stated.unit) if stated.unit.lower() in ("percent", "pct") else None
        unit = wanted.name if wanted else stated.unit
        if reading.unit == "%" and unit == "fraction":
            return unit, _scaled(cells, 0.01), ""
        share = meaning.measure is not None and meaning.measure.share and better == "higher"
        if unit == "fraction" and share and reading.low >= 0 and 2 < reading.high <= 100:
            return "%", cells, "percent"
        have, want = (
            symbols.get(reading.unit) if reading.unit is not None else None,
            symbols.get(unit),
        )
        if have and want and have.family == want.family and have != want:
            return unit, _scaled(cells, have.size / want.size), ""
    elif not unit and meaning.measure and meaning.measure.share and not meaning.altered:
        fits = reading.high <= 100 and not meaning.negated and not meaning.doubtful
        return ("fraction" if reading.high <= 1 else "%") if fits else "", cells, ""
    if unit == "%" and reading.unit is None and better == "higher" and small and reading.high > 0:
        return "fraction", cells, "fraction"
    return unit, cells, ""


def _scaled(cells: Cells, factor: float) -> Cells:
    spread = None if cells.spread is None else cells.spread * factor
    return replace(cells, values=cells.values * factor, spread=spread)


def _with_distinct_labels(
    found: dict[Hashable, Described], stated: Mapping[Hashable, Property]
) -> dict[Hashable, Described]:
    counts = Counter(one.described.label for one in found.values())
    taken = {label for label, count in counts.items() if count == 1}
    for name, one in found.items():
        label = one.described.label
        if counts[label] == 1:
            continue
        text = text_of_name(name)
        options = [label if stated[name].label else text, f"{label} ({text})"]
        options += [f"{label} ({number})" for number in range(2, counts[label] + 2)]
        label = next((option for option in options if option and option not in taken), repr(name))
        taken.add(label)
        found[name] = replace(one, described=replace(one.described, label=label))
    return found
