"""Comparisons as one binary message: a JSON header, then the arrays that it points to.

Each comparison holds only the properties reported there. `js/src/wire/unpack.ts` reads it.
"""

import json
import struct
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..core.arrays import Bools, Ints, combine, first_rows
from ..core.blocks import Block, comparisons
from ..core.evaluations import Evaluations
from ..core.failures import Failures, failures_of, runs_behind
from ..core.keys import Key, named
from ..core.outcome import Outcome
from ..core.units import display_of
from ..label.link import destination
from .page_notices import concerns
from .repeats import RepeatsPacker


def cells_per_comparison(evaluations: Evaluations) -> Ints:
    """What each comparison weighs in the browser: its rows times its properties."""
    reported = np.zeros(len(evaluations.sizes), dtype=np.intp)
    for column in evaluations.columns:
        reported[column.comparisons] += 1
    return reported * evaluations.sizes


class Arrays:
    """Arrays laid end to end, each starting on a multiple of eight bytes."""

    def __init__(self) -> None:
        self.parts: list[bytes] = []
        self._size = 0

    def add(self, array: ArrayLike, dtype: str) -> int:
        data = np.asarray(array).astype(dtype).tobytes()
        self.parts += [data, bytes(-len(data) % 8)]
        start, self._size = self._size, self._size + len(data) + -len(data) % 8
        return start

    def texts(self, key: Key) -> dict[str, Any]:
        codes, used = pd.factorize(key.codes)
        return {"codes": self.add(codes, "<i4"), "names": key.names.take(used).tolist()}

    def after(self, header: dict[str, Any]) -> bytes:
        text = json.dumps(header, separators=(",", ":")).encode()
        text += b" " * (-(len(text) + 4) % 8)
        return b"".join([struct.pack("<I", len(text)), text, *self.parts])


def pack(outcome: Outcome, wanted: Bools) -> bytes:
    """The comparisons of the `wanted` rows, of an outcome that has no filters."""
    evaluations, arrays = outcome.evaluations, Arrays()
    rows = np.flatnonzero(wanted)
    places = {name: place for place, name in enumerate(evaluations.table.schema.properties)}
    blocks = list(comparisons(outcome, wanted)) if len(rows) else []
    failures = failures_of(evaluations)
    runs = _runs(evaluations, failures, rows) if len(rows) else []
    repeats = RepeatsPacker(outcome, wanted, arrays.add)
    header = {
        "size": len(rows),
        "rows": arrays.add(rows, "<i4"),
        "methods": arrays.texts(evaluations.keys["method"].take(rows)),
        "links": arrays.texts(_links(evaluations, rows)),
        "details": [{"label": label, **arrays.texts(key)} for label, key in runs],
        "comparisons": [
            _comparison(block, rows, places, arrays) | {"repeats": repeats.of(block)}
            for block in blocks
        ],
        "failed": _failed(evaluations, failures),
        "concerns": concerns(evaluations, wanted),
    }
    return arrays.after(header)


def _comparison(
    block: Block, rows: Ints, places: dict[Hashable, int], arrays: Arrays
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


def known_fact(evaluations: Evaluations, rows: Ints, role: str, fact: str) -> Key:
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
    known = known_fact(evaluations, rows, "method", "url") if table.about.methods else None
    for key in filter(None, (known, table.links and table.links.take(evaluations.first_run[rows]))):
        links = [link.strip() for link in key.names]
        usable = np.array([bool(destination(link)) for link in links])
        codes = np.where(usable[key.codes], key.codes + len(names), codes)
        names += links
    return named(codes, names)
