"""Comparisons as one binary message: a JSON header, then the arrays that it points to.

Each comparison holds only the properties reported there. `js/src/wire/unpack.ts` reads it.
"""

import json
import struct
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..core.arrays import Bools, Ints, combine, first_rows, varies_in_group
from ..core.blocks import Block, comparisons
from ..core.errors import shorten
from ..core.evaluations import Evaluations
from ..core.failures import Failures, failures_of, runs_behind
from ..core.keys import UNKNOWN, Key, column_key, named, rounded_text
from ..core.outcome import Outcome
from ..core.units import display_of
from ..label.link import destination

_DETAIL_CELLS = 400_000
_DETAIL_COLUMNS = 40
_DETAIL_LENGTH = 300


def cells_per_comparison(evaluations: Evaluations) -> Ints:
    """What each comparison weighs in the browser: its rows times its properties."""
    reported = np.zeros(len(evaluations.sizes), dtype=np.intp)
    for column in evaluations.columns:
        reported[column.comparisons] += 1
    return reported * evaluations.sizes


class _Arrays:
    """Arrays laid end to end, each starting on a multiple of eight bytes."""

    def __init__(self) -> None:
        self.parts: list[bytes] = []
        self._size = 0

    def add(self, array: ArrayLike, dtype: str) -> int:
        data = np.asarray(array).astype(dtype).tobytes()
        self.parts += [data, bytes(-len(data) % 8)]
        start, self._size = self._size, self._size + len(data) + -len(data) % 8
        return start


def pack(outcome: Outcome, wanted: Bools, details: bool) -> bytes:
    """The comparisons of the `wanted` rows; with `details`, their other columns too."""
    evaluations, arrays = outcome.evaluations, _Arrays()
    rows = np.flatnonzero(wanted)
    places = {name: place for place, name in enumerate(evaluations.table.schema.properties)}

    def texts(key: Key) -> dict[str, Any]:
        codes, used = pd.factorize(key.codes)
        return {"codes": arrays.add(codes, "<i4"), "names": key.names.take(used).tolist()}

    blocks = list(comparisons(outcome, wanted)) if len(rows) else []
    others, omitted = _details(evaluations, rows) if details and len(rows) else ([], 0)
    failures = failures_of(evaluations)
    others = [*_runs(evaluations, failures, rows), *others] if len(rows) else []
    header = {
        "size": len(rows),
        "rows": arrays.add(rows, "<i4"),
        "methods": texts(evaluations.keys["method"].take(rows)),
        "links": texts(_links(evaluations, rows)),
        "details": [{"label": label, **texts(key)} for label, key in others],
        "omitted": omitted,
        "comparisons": [_comparison(block, rows, places, arrays) for block in blocks],
        "failed": _failed(evaluations, failures),
    }
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-(len(text) + 4) % 8)
    return b"".join([struct.pack("<I", len(text)), text, *arrays.parts])


def _comparison(
    block: Block, rows: Ints, places: dict[Hashable, int], arrays: _Arrays
) -> dict[str, Any]:
    columns = []
    for j, column in enumerate(block.columns):
        noisy = column.cells.spread is not None and (block.errors[:, j] > 0).any()
        columns.append(
            {
                "property": places[column.name],
                "display": vars(display_of(column.described.unit, block.values[:, j])),
                "values": arrays.add(block.values[:, j], "<f8"),
                "errors": arrays.add(block.errors[:, j], "<f8") if noisy else None,
            }
        )
    return {
        "id": int(block.outcome.evaluations.comparison[block.rows[0]]),
        "size": len(block.rows),
        "places": arrays.add(np.searchsorted(rows, block.rows), "<i4"),
        "columns": columns,
    }


def _failed(evaluations: Evaluations, failures: Failures) -> dict[int, list[str]]:
    """By comparison, the methods whose runs all failed there."""
    names = evaluations.keys["method"].names
    failed: dict[int, list[str]] = {}
    for comparison, name in zip(failures.comparison.tolist(), names[failures.method], strict=True):
        failed.setdefault(comparison, []).append(name)
    return failed


def _runs(evaluations: Evaluations, failures: Failures, rows: Ints) -> list[tuple[str, Key]]:
    """How many runs are behind each row, where that is more than one."""
    kept, lost = runs_behind(evaluations)[rows], failures.lost_runs[rows]
    codes = combine(kept, lost)
    texts = [
        f"{kept[row]:,}" + (f", and {lost[row]:,} that failed" if lost[row] else "")
        for row in first_rows(codes)
    ]
    return [] if texts == ["1"] else [("runs averaged", named(codes, texts))]


def _known(evaluations: Evaluations, rows: Ints, role: str, fact: str) -> Key:
    """One fact about each row's method or dataset; the empty text where it is not known."""
    table = evaluations.table
    about = table.about.methods if role == "method" else table.about.datasets
    key = table.keys[role].take(evaluations.first_run[rows])
    facts = (about.get(name, {}).get(fact) for name in key.names)
    return named(key.codes, ["" if v is None or isinstance(v, dict) else str(v) for v in facts])


def _links(evaluations: Evaluations, rows: Ints) -> Key:
    """As `label.facts.link_of`, for many rows: each one's own link, or else its method's."""
    table = evaluations.table
    codes, names = np.zeros(len(rows), dtype=np.intp), [""]
    known = _known(evaluations, rows, "method", "url") if table.about.methods else None
    for key in filter(None, (known, table.links and table.links.take(evaluations.first_run[rows]))):
        links = [link.strip() for link in key.names]
        usable = np.array([bool(destination(link)) for link in links])
        codes = np.where(usable[key.codes], key.codes + len(names), codes)
        names += links
    return named(codes, names)


def _details(evaluations: Evaluations, rows: Ints) -> tuple[list[tuple[str, Key]], int]:
    """The other columns as text, as many as are cheap to send, and how many more there are."""
    table = evaluations.table
    ignored = [name for name in table.schema.ignored if name in table.frame.columns]
    room = min(_DETAIL_COLUMNS, _DETAIL_CELLS // len(rows))
    found = list(_own_columns(evaluations, rows, ignored[:room]))
    for role, about in (("method", table.about.methods), ("dataset", table.about.datasets)):
        facts = dict.fromkeys(fact for known in about.values() for fact in known)
        found += [
            (fact if role == "method" else f"dataset {fact}", _known(evaluations, rows, role, fact))
            for fact in facts
            if (role, fact) != ("method", "url")
        ]
    return found, len(ignored[room:])


def _own_columns(
    evaluations: Evaluations, rows: Ints, names: list[Hashable]
) -> Iterator[tuple[str, Key]]:
    runs = np.flatnonzero(np.isin(evaluations.of_run, rows))
    owner = np.searchsorted(rows, evaluations.of_run[runs])
    first = first_rows(owner)
    for name in names:
        key = column_key(evaluations.table.frame[name].iloc[runs])
        texts = ["" if text == UNKNOWN else shorten(text, _DETAIL_LENGTH) for text in key.names]
        if evaluations.table.frame[name].dtype.kind == "f":
            texts = list(map(rounded_text, texts))
        # A seed or a fold differs among averaged repeats, and so says nothing of their mean.
        codes = np.where(varies_in_group(key.codes, owner), len(texts), key.codes)[first]
        yield str(name), named(codes, [*texts, ""])
