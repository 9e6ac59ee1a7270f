"""Each property's group, direction, unit and wording, and its cells in that unit."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import fields, replace
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from ...core.errors import shorten
from ...core.schema import QUALITY, Property
from ...core.table import Cells
from ...core.unit_table import UNITS
from ...core.units import conversion, convertible
from ..cells.unit_names import unit_of
from ..data import listed
from ..evidence import Evidence, Tier
from ..headers import text_of_name
from ..headers.naming import Meaning
from ..headers.vocabulary import FIRM, Direction, Measure, measured_in
from ..profile import Column
from ..profile.pairs import Inverse
from ..profile.values import PLACEHOLDERS
from .decisions import Decisions

_INFERRED = tuple(f.name for f in fields(Property) if f.default is None)
_OPEN = Property()
_UNDESCRIBED = {"quality": "A measure of quality.", "resources": "A resource that it uses."}
_NOUNS = {"accuracy": "accuracy", "mistakes": "error"}


class Scored(NamedTuple):
    """A column as a property."""

    described: Property
    cells: Cells
    reason: str
    remarks: tuple[str, ...]
    """What the user should hear of, by its key in `data/notices.toml`."""
    inverses: tuple[Inverse, ...] = ()
    """The unscored columns that hold the same measurement."""


def describe_all(made: Decisions, is_verbatim: bool) -> dict[Column, Scored]:
    """In the order of `properties=`, or else that of the schemas and then the table's."""
    columns = made.having("property")
    if "property" not in made.closed:
        stated = [e for e in made.evidence if e.claim == "property" and e.rule == "stated"]
        stated.sort(key=lambda one: one.tier)
        order = dict.fromkeys([*(one.column for one in stated), *made.profile.columns.values()])
        columns = [c for c in order if c in made.roles and made.roles[c].value == "property"]
    unused = made.having("unused")
    units = next((c for c in unused if c.header.keys[-1:] == ("unit",) and c.form == "text"), None)
    return _with_distinct_labels({c: _describe(made, c, units, is_verbatim) for c in columns}, made)


def _meaning(made: Decisions, column: Column) -> tuple[Meaning, Evidence]:
    """It is in doubt where it rests on no name or statement, or where a tier disagrees."""
    unknown = Evidence(column, "meaning", Meaning(unit=column.meaning.unit), Tier.GUESS, "unknown")
    best, *rivals = [*made.about(column, "meaning"), unknown]
    clashes = any(one.tier == best.tier and one.value.better != best.value.better for one in rivals)
    is_weak = best.tier < Tier.NAME or clashes or made.about(column, "doubt")
    return best.value._replace(doubtful=True) if is_weak else best.value, best


def _stated(made: Decisions, column: Column) -> Property:
    """What the user and the source say of it, field by field."""
    stated: Property = reduce(_over, [e.value for e in made.about(column, "property")] or [_OPEN])
    for one in made.about(column, "group"):
        stated = replace(stated, group=one.value)
    for one in (one for one in made.about(column, "better") if one.tier is Tier.USER):
        if stated.better not in (None, one.value):
            stated = replace(stated, best=stated.worst or None, worst=stated.best, better=None)
        stated = replace(stated, better=one.value, guessed=False)
    return stated


def _over(upper: Property, lower: Property) -> Property:
    if upper == _OPEN:
        return lower
    if None not in (upper.group, upper.better, upper.label):
        return upper
    filled: dict[str, Any] = {f: getattr(lower, f) for f in _INFERRED if getattr(upper, f) is None}
    if upper.better or upper.scale != lower.scale or (upper.best, upper.worst) != (None, None):
        filled |= {"best": upper.best, "worst": upper.worst}
    return replace(
        upper,
        **filled,
        independent_of_task=upper.independent_of_task or lower.independent_of_task,
        guessed=upper.guessed or (upper.better is None and lower.guessed),
    )


def _describe(made: Decisions, column: Column, units: Column | None, is_verbatim: bool) -> Scored:
    stated, (meaning, basis) = _stated(made, column), _meaning(made, column)
    group, guesses = stated.group or meaning.group, made.about(column, "better")
    guess: Direction = "lower" if group != QUALITY else guesses[0].value if guesses else "higher"
    better = stated.better or meaning.better or guess
    guessed = stated.guessed or (stated.better is None and meaning.doubtful)
    unit, cells, remark = _in_unit(column, stated.unit, meaning._replace(better=better), units)
    remarks = {remark, "contradicts" if _source_contradicts(made, column, meaning) else ""}
    if better == meaning.better and not is_verbatim:
        cells, remark = _from_ideal(column, cells, meaning)
        remarks |= {remark, "negated" if basis.rule == "negated" else ""}
    plain = None if is_verbatim else _plain_measure(meaning)
    zero, wording = stated.zero_is_missing, _wording(column, meaning, group, unit)
    settled = replace(
        stated,
        group=group,
        better=better,
        unit=unit,
        guessed=guessed,
        zero_is_missing=bool(plain and plain.zero_is_missing) if zero is None else zero,
        **{part: getattr(stated, part) or own for part, own in wording.items()},
    )
    is_unsigned = _is_never_negative(column, plain)
    cells = replace(cells, negated=meaning.negated, never_negative=is_unsigned)
    reason = made.roles[column].reason or _reason(meaning, basis, guessed)
    return Scored(settled, cells, reason, tuple(remarks - {""}))


def _reason(meaning: Meaning, basis: Evidence, guessed: bool) -> str:
    if basis.rule in ("caption", "arrow") or (meaning.measure and not guessed):
        return basis.reason or "by its name"
    return "its name leaves the direction open" if meaning.measure else "numbers with no known name"


def _source_contradicts(made: Decisions, column: Column, meaning: Meaning) -> bool:
    directed = (one for one in made.about(column, "property") if one.value.better)
    best, corrections = next(directed, None), made.about(column, "better")
    if not best or best.tier is not Tier.SOURCE or any(e.tier is Tier.USER for e in corrections):
        return False
    is_firm = meaning.measure is not None and meaning.measure.strength == FIRM
    return is_firm and not meaning.doubtful and best.value.better != meaning.better


def _plain_measure(meaning: Meaning) -> Measure | None:
    """The measure, where the values are surely no change or negative of it."""
    unsure = meaning.altered or meaning.negated or (meaning.doubtful and meaning.group == QUALITY)
    return None if unsure else meaning.measure


def _is_never_negative(column: Column, plain: Measure | None) -> bool:
    if plain and plain.section == "loss" and column.parsed.low in PLACEHOLDERS:
        real = column.some_values[column.some_values != column.parsed.low]
        return len(real) > 1 and bool((real > 0).all())
    return plain is not None and not plain.signed


def _from_ideal(column: Column, cells: Cells, meaning: Meaning) -> tuple[Cells, str]:
    """A signed difference between groups is as bad on one side as on the other."""
    ideal = meaning.measure.ideal if meaning.measure and not meaning.altered else None
    if ideal == 0 and column.parsed.low < 0:
        return replace(cells, values=np.abs(cells.values)), "best at 0"
    if ideal == 1 and column.parsed.low >= 0 and 1 < column.parsed.high < 20:
        folded = np.minimum(cells.values, 1 / np.maximum(cells.values, 1))
        return replace(cells, values=folded), "best at 1"
    return cells, ""


def _in_unit(
    column: Column, stated: str | None, meaning: Meaning, units: Column | None
) -> tuple[str, Cells, str]:
    """Its unit, its cells and a remark. `units` is any column that names each row's unit."""
    parsed = column.parsed
    written, cells = parsed.unit, parsed.cells
    if written is None and units is not None and not meaning.unit:
        written, cells = _by_row(cells, units, meaning.family) or (None, cells)
    if stated is None:
        unit, remark = (written, "") if written is not None else _by_header(column, meaning)
        return unit, cells, remark
    unit = "%" if stated.lower() in ("percent", "pct") else stated
    if written:
        return unit, _scaled(cells, float(conversion(written, unit))), ""
    if written is not None and unit in UNITS and UNITS[unit].family == "count":
        return unit, _scaled(cells, 1 / UNITS[unit].size), ""  # cells such as "25M"
    is_gain = meaning.is_share and meaning.better == "higher"
    if unit == "fraction" and is_gain and parsed.low >= 0 and 2 < parsed.high <= 100:
        return "%", cells, "percent"
    return unit, cells, ""


def _by_row(cells: Cells, units: Column, family: str) -> tuple[str, Cells] | None:
    """In the smallest of the units, provided that all of them fit the measurement."""
    if not family or len(units.key.names) > len(UNITS):
        return None
    codes = units.key.codes[cells.rows]
    named = {code: unit_of(str(units.key.names[code]), family) for code in np.unique(codes)}
    fitting = {code: unit for code, unit in named.items() if unit and unit.family == family}
    target = min(fitting.values(), key=lambda unit: (unit.size, unit.name), default=None)
    if not target or sum(convertible(u.name, target.name) for u in fitting.values()) < len(named):
        return None
    factors = np.ones(len(units.key.names))
    factors[[*fitting]] = [conversion(unit.name, target.name) for unit in fitting.values()]
    return target.name, _scaled(cells, factors[codes])


def _by_header(column: Column, meaning: Meaning) -> tuple[str, str]:
    measure, low, high = meaning.measure, column.parsed.low, column.parsed.high
    if (meaning.unit, meaning.better) == ("%", "higher") and low >= -1 and 0 < high <= 1:
        return "fraction", "fraction"
    is_plain = not (meaning.unit or meaning.altered or meaning.negated or meaning.doubtful)
    if is_plain and _is_error_rate(column):
        return "fraction", ""
    if measure is None or not measure.share or not is_plain or high > 100:
        return meaning.unit, ""
    return _of_share(column, measure)


def _of_share(column: Column, measure: Measure) -> tuple[str, str]:
    """The size of the values tells a fraction from a percentage."""
    high = column.parsed.high
    # A stray value just past 1 does not make percentages of the rest.
    is_stray = 1 < high < 3 and np.median(column.some_values) <= 1
    if high <= 1 or (is_stray and measure.passes_one):
        return "fraction", "past 1" if high > 1 else ""
    if is_stray and measure.better == "higher" and high < 1.5:
        return "fraction", "" if high < 1 + 1e-6 else "impossible"
    return "%", ""


def _is_error_rate(column: Column) -> bool:
    """A bare "test error" between 0 and 1 is the share of wrong predictions."""
    words, parsed = {*column.header.keys} - listed("qualifier"), column.parsed
    return words in ({"error"}, {"err"}) and parsed.low >= 0 and 0.01 < parsed.high <= 1


def _scaled(cells: Cells, factor: "float | np.ndarray") -> Cells:
    if np.all(factor == 1):
        return cells
    spread = None if cells.spread is None else cells.spread * factor
    return replace(cells, values=cells.values * factor, spread=spread)


def _wording(column: Column, meaning: Meaning, group: str, unit: str) -> dict[str, Any]:
    measure = meaning.measure
    if meaning.section == "power":  # a "power draw" in joules is an energy
        measure = measured_in(UNITS.get(unit)) or measure
    vague = _UNDESCRIBED.get(group, "A cost.")
    description = measure.description if measure and not meaning.altered else vague
    label = shorten(column.header.label or text_of_name(column.name) or "Value")
    if measure and measure.better == meaning.better and re.fullmatch(r"Top-?\d+", label):
        label = f"{label} {_NOUNS.get(measure.section, '')}".strip()
    icon = measure.icon if measure else "quality" if group == QUALITY else "resource"
    return {"label": label, "description": description, "icon": icon}


def _with_distinct_labels(found: dict[Column, Scored], made: Decisions) -> dict[Column, Scored]:
    counts = Counter(one.described.label for one in found.values())
    taken = {label for label, count in counts.items() if count == 1}
    numbered: Counter[Hashable] = Counter()
    for column, one in found.items():
        label, text = one.described.label, text_of_name(column.name)
        if counts[label] > 1:
            options = [label if _stated(made, column).label else text, f"{label} ({text})"]
            new = next((option for option in options if option and option not in taken), None)
            while new is None or new in taken:
                numbered[label] += 1
                new = f"{label} ({numbered[label] + 1})"
            taken.add(new)
            found[column] = one._replace(described=replace(one.described, label=new))
    return found
