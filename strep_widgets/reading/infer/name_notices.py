"""The notices about the names of methods, datasets, tasks and environments."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence

import numpy as np

from ...core.errors import counted, listing
from ...core.keys import UNKNOWN, Key
from ...core.notices import Notice
from ..data import folded
from .described import Described

_MOST_NAMES = 2_000
_FILLER = re.compile(r"[\s_-]|\.(?=\0|$)")


def about_names(keys: Mapping[str, Key]) -> Iterator[Notice]:
    for role, key in keys.items():
        if 1 < len(key.names) <= _MOST_NAMES:
            names = key.names.tolist()
            yield from _continued(role, key, names)
            yield from () if role == "method" else _alike(role, names)


def about_margins(method: Key, found: Mapping[Hashable, Described]) -> Iterator[Notice]:
    """`pivot_table(margins=True)` ends in "All"; but so may an ablation, whose "All" stands out."""
    if len(method.codes) > 2 and method.name(-1) == "All":
        columns = (one.cells.values for one in found.values() if len(one.cells.values) > 2)
        if all(v[:-1].min() < v[-1] < v[:-1].max() or not np.ptp(v) for v in columns):
            message = (
                "The last row, 'All', is ranked as a method. If it sums up the others, drop it."
            )
            yield Notice("margins", message, warns=True)


def _continued(role: str, key: Key, names: list[str]) -> Iterator[Notice]:
    """Papers write a name only in the first row of its block."""
    if UNKNOWN in names and key.name(0) != UNKNOWN:
        blank = int(np.count_nonzero(key.codes == names.index(UNKNOWN)))
        if blank >= len(key.codes) - blank == len(names) - 1:
            message = (
                f"The {role} is empty in {counted(blank, 'row')}, and so counts as 'unknown'. "
                "If an empty cell means the same as above, fill the column with ffill()."
            )
            yield Notice("continued", message, warns=True)


def _alike(role: str, names: list[str]) -> Iterator[Notice]:
    """One stray spelling splits a comparison in two."""
    seen: dict[str, str] = {}
    bares = _FILLER.sub("", folded("\0".join(name.replace("\0", "") for name in names))).split("\0")
    for name, bare in zip(names, bares, strict=True) if len({*bares}) < len(bares) else ():
        key = f"{bare} {re.findall(r'[0-9]+', name)}"  # "1-12" is not "11-2"
        if seen.setdefault(key, name) != name:
            message = (
                f"{listing([seen[key], name])} are compared apart, as two {role}s. "
                "If they are one, spell them alike."
            )
            yield Notice("alike_names", message, warns=True)


def about_ungrouped(objectives: Sequence[Hashable]) -> Notice:
    message = (
        f"Every objective without a known name counts as quality: {listing(objectives)}. "
        f"If one is a cost, pass groups={ {objectives[-1]: 'resources'}!r}, or change its group "
        "in the Columns tab."
    )
    return Notice("guessed_group", message, tuple(objectives), warns=True)
