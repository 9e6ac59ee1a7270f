"""Each property's group, direction, unit and wording: as stated, or from its header and cells."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...core.schema import QUALITY, Property
from ...core.table import Cells
from ..headers.meaning import Meaning
from ..headers.vocabulary import FIRM, Measure, vocabulary
from .columns import Column, Columns
from .described import Basis, Described, Remark
from .directions import PLACEHOLDERS, Company, guess, meaning_in_table
from .mirrors import filled, mirrors_of
from .property_units import in_unit
from .property_wording import with_distinct_labels, worded

__all__ = ["Described", "describe_all"]

_MOST_MIRRORED = 60


@dataclass(frozen=True)
class _Setting:
    """What holds for every property of a table."""

    company: Company
    negates: bool
    minimises: bool
    literal: bool
    units: Column | None


def describe_all(
    columns: Columns,
    stated: Mapping[Hashable, Property],
    from_file: Collection[Hashable],
    literal: bool,
    spare: Sequence[Column] = (),
) -> dict[Hashable, Described]:
    """Complete the `stated` properties.

    Args:
        columns: The table.
        stated: The properties to score, with whatever is already settled about each.
        from_file: Those whose direction only the file states.
        literal: Take the values at their word, whatever the names suggest.
        spare: The unscored columns that may be drawn on, for units and to fill gaps.
    """
    ranks = [c for c in spare if c.header.kind == "rank" and c.form == "number"][:1]
    setting = _Setting(
        Company.of([columns[name] for name in stated], ranks),
        columns.producer.negates,
        columns.producer.minimises,
        literal,
        next((c for c in spare if c.header.keys[-1:] == ("unit",) and c.form == "text"), None),
    )
    found = {name: _describe(columns[name], one, setting) for name, one in stated.items()}
    for name in from_file:
        if name in found and _contradicts(stated[name], columns[name].header.meaning):
            found[name] = replace(
                found[name], remarks=found[name].remarks | {Remark.CONTRADICTS_NAME}
            )
    return with_distinct_labels(found if literal else _with_mirrors(found, columns, spare), stated)


def _contradicts(stated: Property, meaning: Meaning) -> bool:
    firm = meaning.measure is not None and meaning.measure.strength == FIRM
    return firm and not meaning.doubtful and not meaning.tail and stated.better != meaning.better


def _with_mirrors(
    found: dict[Hashable, Described], columns: Columns, spare: Sequence[Column]
) -> dict[Hashable, Described]:
    others = [c for c in spare if c.header.kind in ("measure", "unknown")][:_MOST_MIRRORED]
    others = [column for column in others if column.form == "number"]
    fullest = sorted(found, key=lambda name: -len(found[name].cells.values))[:_MOST_MIRRORED]
    result = dict(found)
    for name in fullest if others else ():
        column, one = columns[name], found[name]
        as_read = one.cells.values is column.reading.cells.values
        if as_read and (mirrors := mirrors_of(column, others)):
            cells = filled(one.cells, mirrors, len(columns.frame))
            result[name] = replace(one, cells=cells, mirrors=tuple(mirrors))
    return result


def _describe(column: Column, stated: Property, setting: _Setting) -> Described:
    meaning, of_sign = meaning_in_table(column, setting.company, setting.negates, setting.literal)
    measure = meaning.measure
    group = stated.group or (measure.group if measure else QUALITY)
    known = (measure is not None or meaning.stated) and not meaning.doubtful
    guessed = stated.guessed or (stated.better is None and not known)
    better = stated.better or meaning.better
    if better is None:
        better = (
            guess(column, meaning, setting.company, setting.minimises)
            if group == QUALITY
            else "lower"
        )
    unit, cells, of_unit = in_unit(
        column, stated.unit, replace(meaning, better=better), setting.units
    )
    plain = None if setting.literal else _plain_measure(meaning)
    of_ideal = None
    if better != meaning.better:
        of_sign = None
    elif measure and not setting.literal and not meaning.altered:
        cells, of_ideal = _from_ideal(column, cells, measure)
    settled = replace(
        stated,
        group=group,
        better=better,
        unit=unit,
        guessed=guessed,
        zero_is_missing=_first(stated.zero_is_missing, bool(plain and plain.zero_is_missing)),
    )
    return Described(
        worded(settled, column, meaning),
        replace(cells, negated=meaning.negated, never_negative=_is_never_negative(column, plain)),
        _basis(column, meaning, guessed),
        frozenset(remark for remark in (of_sign, of_unit, of_ideal) if remark),
    )


def _first(stated: bool | None, inferred: bool) -> bool:
    return inferred if stated is None else stated


def _plain_measure(meaning: Meaning) -> Measure | None:
    """The measure, where the values are surely no change or negative of it."""
    measure = meaning.measure
    if measure is None or meaning.altered or meaning.negated:
        return None
    return None if meaning.doubtful and measure.group == QUALITY else measure


def _is_never_negative(column: Column, plain: Measure | None) -> bool:
    low = column.reading.low
    if plain and plain.section == "loss" and low in PLACEHOLDERS:
        real = column.some_values[column.some_values != low]
        return len(real) > 1 and bool((real > 0).all())
    return plain is not None and not plain.signed


def _from_ideal(column: Column, cells: Cells, measure: Measure) -> tuple[Cells, Remark | None]:
    """A signed difference between groups is as bad on one side as on the other."""
    if measure.ideal == 0 and column.reading.low < 0:
        return replace(cells, values=np.abs(cells.values)), Remark.BEST_AT_ZERO
    if measure.ideal == 1 and column.reading.low >= 0 and 1 < column.reading.high < 20:
        folded = np.minimum(cells.values, 1 / np.maximum(cells.values, 1))
        return replace(cells, values=folded), Remark.BEST_AT_ONE
    return cells, None


def _basis(column: Column, meaning: Meaning, guessed: bool) -> Basis:
    if meaning.stated:
        return Basis.STATED
    if meaning.measure is None:
        return Basis.UNKNOWN
    if guessed:
        return Basis.OPEN
    own = column.header.meaning
    named = own.measure is meaning.measure and column.header.keys[own.at] in vocabulary().measures
    return Basis.NAME if named else Basis.UNIT
