"""The notices about how properties and their cells were read."""

import re
import unicodedata
from collections.abc import Hashable, Iterator, Mapping

import numpy as np
import pandas as pd

from ...core.errors import counted, listing, shorten
from ...core.keys import UNKNOWN, Key
from ...core.notices import Notice
from ..headers.measures import turned
from .columns import Columns, Trouble
from .properties import Described

_SHOWN = 6
_MOST_NAMES = 2_000
_TROUBLES = {
    "unreadable": (
        "unreadable",
        "{count} of {name} cannot be read as a number, such as {cell}, and so count as missing.",
    ),
    "comma": (
        "two_readings",
        "{cell} in {name} can be read two ways, and is read as {value} ({count}). If the comma "
        "is a decimal mark, use read_results(path, decimal=','), or write a point.",
    ),
    "decimal": (
        "two_readings",
        "{cell} in {name} can be read two ways, and is read as {value} ({count}).",
    ),
    "bare": (
        "two_readings",
        "{cell} in {name} lacks the unit that other cells have, and is read as {value} ({count}). "
        "Write the unit in the cell.",
    ),
    "clock": ("inexact", "{cell} in {name} is read as minutes and seconds ({count})."),
    "bound": ("inexact", "{cell} in {name} is only a bound, and is read as {value} ({count})."),
    "aside": ("inexact", "{cell} in {name} is read as {value}, without the brackets ({count})."),
}
_REMARKS = {
    "percent": "The values of {names} are too large for fractions, so they count as percentages.",
    "contradicts": (
        "The file's direction for {names} contradicts the name, and is obeyed. "
        "To turn it round, pass better={turned}."
    ),
    "negated": "The values of {names} are all negative, so they are read as negated errors.",
    "fraction": "The values of {names} all lie between 0 and 1, so they are read as fractions.",
}


def about_properties(found: Mapping[Hashable, Described]) -> Iterator[Notice]:
    def flipped(names: tuple[Hashable, ...]) -> dict[Hashable, str]:
        return {name: turned(found[name].described.better) for name in names[:_SHOWN]}

    if names := tuple(name for name, one in found.items() if one.described.guessed):
        ways = [
            f"{way} is better for {listing(alike, _SHOWN)}"
            for way in ("higher", "lower")
            if (alike := [name for name in names if found[name].described.better == way])
        ]
        message = (
            f"Guessed that {', and that '.join(ways)}, since no known name says so. "
            f"Where that is wrong, pass better={flipped(names)!r}; to leave a column out, "
            f"ignore=[{names[0]!r}]."
        )
        yield Notice("guessed", message, names, warns=True)
    for kind, wording in _REMARKS.items():
        if names := tuple(name for name, one in found.items() if one.remark == kind):
            message = wording.format(names=listing(names), turned=flipped(names))
            kind_shown = "negated_error" if kind == "negated" else kind
            yield Notice(kind_shown, message, names, warns=kind == "contradicts")


def about_cells(
    found: Mapping[Hashable, Described], columns: Columns, one_comparison: bool
) -> Iterator[Notice]:
    index = columns.frame.index
    for name, one in found.items():
        reading = columns[name].reading
        for trouble in reading.troubles:
            yield _of_trouble(name, trouble, one, index)
        mixed = one.described.unit == "%" and reading.unit is None and reading.low <= 1
        if mixed and one_comparison and one.described.better == "higher":
            values = one.cells.values
            small = values[(values > 0.25) & (values <= 1)]
            if len(small) and not ((values > 1) & (values < 25)).any():
                message = (
                    f"{name!r} seems to mix fractions ({small[0]:g}) with percentages "
                    f"({reading.high:g}), and is scored as it stands. Bring them to one scale."
                )
                yield Notice("mixed_scales", message, (name,), warns=True)


def about_names(keys: Mapping[str, Key]) -> Iterator[Notice]:
    for role, key in keys.items():
        if 1 < len(key.names) <= _MOST_NAMES:
            yield from _continued(role, key)
            yield from () if role == "method" else _alike(role, key.names.tolist())


def about_margins(method: Key, found: Mapping[Hashable, Described]) -> Iterator[Notice]:
    """`pivot_table(margins=True)` ends in "All"; but so may an ablation, whose "All" stands out."""
    if len(method.codes) > 2 and method.name(-1) == "All":
        columns = (one.cells.values for one in found.values() if len(one.cells.values) > 2)
        if all(v[:-1].min() < v[-1] < v[:-1].max() or not np.ptp(v) for v in columns):
            message = (
                "The last row, 'All', is ranked as a method. If it sums up the others, drop it."
            )
            yield Notice("margins", message, warns=True)


def _continued(role: str, key: Key) -> Iterator[Notice]:
    """Papers write a name only in the first row of its block."""
    if UNKNOWN in key.names and key.name(0) != UNKNOWN:
        blank = int(np.count_nonzero(key.codes == key.names.get_loc(UNKNOWN)))
        if blank >= len(key.codes) - blank == len(key.names) - 1:
            message = (
                f"The {role} is empty in {counted(blank, 'row')}, and so counts as 'unknown'. "
                "If an empty cell means the same as above, fill the column with ffill()."
            )
            yield Notice("continued", message, warns=True)


def _alike(role: str, names: list[str]) -> Iterator[Notice]:
    """One stray spelling splits a comparison in two."""
    seen: dict[str, str] = {}
    for name in names:
        bare = re.sub(r"[\s_-]|\.$", "", unicodedata.normalize("NFKC", name).casefold())
        key = f"{bare} {re.findall(r'[0-9]+', name)}"  # "1-12" is not "11-2"
        if seen.setdefault(key, name) != name:
            message = (
                f"{listing([seen[key], name])} are compared apart, as two {role}s. "
                "If they are one, spell them alike."
            )
            yield Notice("alike_names", message, warns=True)


def _of_trouble(name: Hashable, trouble: Trouble, one: Described, index: pd.Index) -> Notice:
    kind, wording = _TROUBLES[trouble.cause]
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
    rows = index[trouble.rows].tolist() if index.is_unique else trouble.rows.tolist()
    return Notice(kind, message, (name,), tuple(rows), warns=not harmless)
