"""The notices about how properties and their cells were read."""

from collections.abc import Hashable, Iterator, Mapping

import numpy as np
import pandas as pd

from ...core.arrays import Ints, combine, narrow
from ...core.errors import counted, listing, shorten
from ...core.keys import Key
from ...core.notices import Notice
from ...core.schema import ROLES
from ..cells.text import Doubt
from ..headers.meaning import turned
from .column_numbers import Trouble
from .columns import Columns
from .described import Described, Remark
from .mirrors import Relation
from .mixed_scales import is_suspect, stray_fractions
from .name_notices import about_margins, about_names
from .restated_costs import restated_costs

_SHOWN = 6
_TROUBLES = {
    Doubt.UNREADABLE: (
        "unreadable",
        "{count} of {name} cannot be read as a number, such as {cell}, and so count as missing.",
    ),
    Doubt.COMMA: (
        "two_readings",
        "{cell} in {name} can be read two ways, and is read as {value} ({count}). If the comma "
        "is a decimal mark, use read_results(path, decimal=','), or write a point.",
    ),
    Doubt.DECIMAL: (
        "two_readings",
        "{cell} in {name} can be read two ways, and is read as {value} ({count}).",
    ),
    Doubt.BARE: (
        "two_readings",
        "{cell} in {name} lacks the unit that other cells have, and is read as {value} ({count}). "
        "Write the unit in the cell.",
    ),
    Doubt.CLOCK: ("inexact", "{cell} in {name} is read as minutes and seconds ({count})."),
    Doubt.BOUND: ("inexact", "{cell} in {name} is only a bound, and is read as {value} ({count})."),
    Doubt.ASIDE: (
        "inexact",
        "{cell} in {name} is read as {value}, without the brackets ({count}).",
    ),
}
_REMARKS = {
    Remark.TOO_LARGE_FOR_FRACTIONS: (
        "percent",
        "The values of {names} are too large for fractions, so they count as percentages.",
    ),
    Remark.CONTRADICTS_NAME: (
        "contradicts",
        "The file's direction for {names} contradicts the name, and is obeyed. "
        "To turn it round, pass better={turned}.",
    ),
    Remark.NEGATED: (
        "negated_error",
        "No value of {names} is above 0, so they are read as negated errors.",
    ),
    Remark.TOO_SMALL_FOR_PERCENT: (
        "fraction",
        "The values of {names} all lie between 0 and 1, so they are read as fractions.",
    ),
    Remark.FRACTIONS_PAST_ONE: (
        "fraction",
        "Most values of {names} are below 1, so all are read as fractions. If they are "
        "percentages, end the header with (%).",
    ),
    Remark.IMPOSSIBLE_FRACTIONS: (
        "above_one",
        "The values of {names} are read as fractions, but some are above 1, which a share "
        "cannot be. Check those cells.",
    ),
    Remark.BEST_AT_ZERO: (
        "two_sided",
        "The best value of {names} is 0, so each counts, and is shown, without its sign.",
    ),
    Remark.BEST_AT_ONE: (
        "two_sided",
        "The best value of {names} is 1, so one above 1 counts, and is shown, as its reciprocal.",
    ),
}
_WARNING_REMARKS = (Remark.CONTRADICTS_NAME, Remark.IMPOSSIBLE_FRACTIONS)
_Found = Mapping[Hashable, Described]


def about_table(
    found: _Found, columns: Columns, keys: Mapping[str, Key], literal: bool
) -> Iterator[Notice]:
    yield from _about_guesses(found)
    yield from () if literal else _about_shape(found, keys)
    yield from _about_remarks(found)
    yield from _about_mirrors(found)
    for name, one in found.items():
        for trouble in columns[name].reading.troubles:
            yield _of_trouble(name, trouble, one, columns.frame.index)
    yield from _about_scales(found, columns, keys)
    yield from restated_costs(found, keys)
    yield from () if literal else about_names(keys)
    yield from about_margins(keys["method"], found)


def _turned(found: _Found, names: tuple[Hashable, ...]) -> dict[Hashable, str]:
    return {name: turned(found[name].described.better) for name in names[:_SHOWN]}


def _about_guesses(found: _Found) -> Iterator[Notice]:
    if names := tuple(name for name, one in found.items() if one.described.guessed):
        ways = [
            f"{way} is better for {listing(alike, _SHOWN)}"
            for way in ("higher", "lower")
            if (alike := [name for name in names if found[name].described.better == way])
        ]
        message = (
            f"Guessed that {', and that '.join(ways)}, since no known name says so. "
            f"Where that is wrong, pass better={_turned(found, names)!r}; to leave a column out, "
            f"ignore=[{names[0]!r}]."
        )
        yield Notice("guessed", message, names, warns=True)


def _about_shape(found: _Found, keys: Mapping[str, Key]) -> Iterator[Notice]:
    """Several columns of unknown names may be methods; so may any, where no two rows compete."""
    unknown = len(found) > 2 and all(one.described.guessed for one in found.values())
    unnamed = len(found) > 1 and keys["method"].name(0).startswith("row ")
    places = max(len(keys[role].names) for role in ROLES[1:])
    if unknown or (unnamed and places == len(keys["method"].codes) > 1):
        message = (
            f"Each row is read as a method, and {listing(found, 3)} as measurements. If those "
            "are the methods, turn the table round first: df.set_index(df.columns[0]).T"
        )
        yield Notice("maybe_turned", message, tuple(found), warns=True)


def _about_remarks(found: _Found) -> Iterator[Notice]:
    remarked = {name: one for name, one in found.items() if one.remarks}
    for remark, (kind, wording) in _REMARKS.items():
        if names := tuple(name for name, one in remarked.items() if remark in one.remarks):
            message = wording.format(names=listing(names), turned=_turned(found, names))
            yield Notice(kind, message, names, warns=remark in _WARNING_REMARKS)


def _about_mirrors(found: _Found) -> Iterator[Notice]:
    for name, one in found.items():
        for mirror in one.mirrors:
            filled = len(one.cells.values) > len(mirror.kept.reading.cells.values)
            # Leaving a cost out moves weight to the others.
            warns = mirror.relation is Relation.RECIPROCAL
            if filled or warns:
                message = (
                    f"{shorten(repr(mirror.column.name))} {mirror}, so the two count once"
                    f"{', filled from either' if filled else ''}. To use {shorten(repr(name))} "
                    f"alone, pass ignore=[{mirror.column.name!r}]."
                )
                yield Notice("counted_once", message, (mirror.column.name, name), warns=warns)


def _about_scales(found: _Found, columns: Columns, keys: Mapping[str, Key]) -> Iterator[Notice]:
    suspects = {name: one for name, one in found.items() if is_suspect(columns[name], one)}
    if not suspects:
        return
    comparisons = combine(*(keys[role].codes for role in ROLES[1:]))
    for name, one in suspects.items():
        rows, values = one.cells.rows, one.cells.values
        stray = stray_fractions(values, comparisons[rows], one.described.better == "higher")
        if stray.any():
            message = (
                f"{name!r} seems to mix fractions ({values[stray][0]:g}) with percentages "
                f"({values.max():g}), and is scored as it stands. If so, use one scale."
            )
            labels = _labels(narrow(rows, stray), columns.frame.index)
            yield Notice("mixed_scales", message, (name,), labels, warns=True)


def _of_trouble(name: Hashable, trouble: Trouble, one: Described, index: pd.Index) -> Notice:
    kind, wording = _TROUBLES[Doubt(trouble.cause)]
    message = wording.format(
        name=shorten(repr(name)),
        cell=shorten(repr(trouble.example)),
        value=f"{trouble.value:.12g} {one.described.unit}".removesuffix("fraction").rstrip(),
        count=counted(len(trouble.rows), "cell"),
    )
    # Where every cell is read the same way, the other way would give the same indices.
    harmless = kind == "inexact" or (
        kind == "two_readings" and len(trouble.rows) == np.count_nonzero(one.cells.values)
    )
    return Notice(kind, message, (name,), _labels(trouble.rows, index), warns=not harmless)


def _labels(rows: Ints, index: pd.Index) -> tuple[Hashable, ...]:
    return tuple(index[rows].tolist() if index.is_unique else rows.tolist())
