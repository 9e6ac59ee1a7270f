"""Comparisons and attributes as binary messages: a JSON header, then the arrays that it points to.

`js/src/wire/unpack.ts` reads them. Each comparison holds only the properties reported there.
Trackers' tables hold tokens and addresses, so only the attributes that a setting uses go into what
a notebook or a report stores; the rest goes by message, which nothing stores.
"""

import json
import struct
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..core.arrays import Bools, Ints, combine, first_rows, marked
from ..core.blocks import Block, comparisons
from ..core.errors import shorten
from ..core.evaluations import Evaluations
from ..core.failures import Failures, failure_notes, failures_of, runs_behind
from ..core.filters import method_key
from ..core.keys import UNKNOWN, Key, column_key, comparison_of, named, of_evaluations, rounded_text
from ..core.notices import gather
from ..core.outcome import Outcome
from ..core.runs import RunFinder
from ..core.units import display_of
from ..label.link import destination
from .catalog import about_table, holds_numbers
from .settings import SETTINGS, attribute_names
from .state import State

WHOLE_CELLS, WHOLE_COMPARISONS = 1_500_000, 1_000
"""A table within both is sent whole. A larger one goes as its comparisons are shown."""
DRAWN_ROWS, DRAWN_CELLS = 300_000, 6_000_000
"""Past either, what is asked for is too large to draw."""
RUN_CELLS = 1_000_000
"""Past this many runs times properties in one message, the page gets only means and errors."""
_UNASKED_CELLS, _UNASKED_COLUMNS = 600_000, 40
"""As much goes to a page that has only said hello. It asks for more when it needs it."""
_DETAIL_LENGTH = 300
_NAMED = 5


def _cells_per_comparison(evaluations: Evaluations) -> Ints:
    """What each comparison weighs in the browser: its rows times its properties."""
    sizes = evaluations.sizes
    return np.bincount(evaluations.slots.comparison, minlength=len(sizes)) * sizes


def goes_whole(evaluations: Evaluations) -> bool:
    few = len(evaluations.sizes) <= WHOLE_COMPARISONS and len(evaluations) <= DRAWN_ROWS
    return bool(few and _cells_per_comparison(evaluations).sum() <= WHOLE_CELLS)


def too_many(evaluations: Evaluations, rows: Bools, purpose: str, mend: str) -> str:
    """Why the browser cannot take these rows; empty if it can."""
    shown = marked([evaluations.comparison[rows]], len(evaluations.sizes))
    if rows.sum() <= DRAWN_ROWS and _cells_per_comparison(evaluations)[shown].sum() <= DRAWN_CELLS:
        return ""
    return (
        f"These {rows.sum():,} evaluations are too many {purpose}: the most is {DRAWN_ROWS:,} "
        f"rows and {DRAWN_CELLS:,} measurements. {mend}"
    )


class Arrays:
    """Arrays laid end to end, each starting on a multiple of eight bytes."""

    def __init__(self) -> None:
        self._data = bytearray()

    def add(self, array: ArrayLike, dtype: str) -> int:
        start = len(self._data)
        self._data += np.ascontiguousarray(array, dtype).data
        self._data += bytes(-len(self._data) % 8)
        return start

    def texts(self, key: Key) -> dict[str, Any]:
        codes, used = pd.factorize(key.codes)
        return {"codes": self.add(codes, "<i4"), "names": key.names.take(used).tolist()}

    def labelled(self, details: Iterable[tuple[str, Key]]) -> list[dict[str, Any]]:
        return [{"label": label, **self.texts(key)} for label, key in details]

    def after(self, header: dict[str, Any]) -> bytes:
        text = json.dumps(header, separators=(",", ":")).encode()
        text += b" " * (-(len(text) + 4) % 8)
        return b"".join([struct.pack("<I", len(text)), text, self._data])


def pack(outcome: Outcome, sent: Bools) -> bytes:
    """The comparisons of the `sent` rows, of an outcome that has no filters."""
    evaluations, arrays = outcome.evaluations, Arrays()
    rows = np.flatnonzero(sent)
    places = {name: place for place, name in enumerate(evaluations.table.schema.properties)}
    blocks = list(comparisons(outcome, sent))
    failures = failures_of(evaluations)
    runs = _runs(evaluations, failures, rows) if len(rows) else []
    counts = runs_behind(evaluations), failures.lost_runs
    is_counted = counts[1].any() or (counts[0] > 1).any()
    repeats = _repeats(RunFinder(outcome), blocks, places, arrays)
    header = {
        "size": len(rows),
        "rows": arrays.add(rows, "<i4"),
        "methods": arrays.texts(evaluations.keys["method"].take(rows)),
        "links": arrays.texts(_links(evaluations, rows)),
        "failures": arrays.texts(failure_notes(evaluations).take(rows)),
        "runs": [arrays.add(own[rows], "<i4") for own in counts] if is_counted else None,
        "details": arrays.labelled(runs),
        "comparisons": [
            _comparison(block, rows, places, arrays) | {"repeats": own}
            for block, own in zip(blocks, repeats, strict=True)
        ],
        "failed": _failed(evaluations, failures),
        "concerns": _concerns(evaluations, sent),
    }
    return arrays.after(header)


def _comparison(
    block: Block, rows: Ints, places: dict[Hashable, int], arrays: Arrays
) -> dict[str, Any]:
    columns = []
    for j, column in enumerate(block.columns):
        noisy = column.has_noise and (block.errors[:, j] > 0).any()
        columns.append(
            {
                "property": places[column.name],
                "display": vars(display_of(column.described.unit, block.values[:, j])),
                "values": arrays.add(block.values[:, j], "<f8"),
                "errors": arrays.add(block.errors[:, j], "<f8") if noisy else None,
                "restates": None if (kept := block.restates[j]) is None else f"p{places[kept]}",
            }
        )
    failed = block.outcome.evaluations.failed[block.rows]
    return {
        "unscored": arrays.add(failed, "u1") if failed.any() else None,
        "id": int(block.outcome.evaluations.comparison[block.rows[0]]),
        "size": len(block.rows),
        "places": arrays.add(np.searchsorted(rows, block.rows), "<i4"),
        "columns": columns,
    }


def _repeats(
    finder: RunFinder, blocks: list[Block], places: dict[Hashable, int], arrays: Arrays
) -> Iterator[dict[str, Any] | None]:
    """The single runs of each comparison, for `js/src/core/repeats.ts`."""
    counted = blocks if finder.anything_repeated else ()
    fit = sum(finder.count(block) * len(block.members) for block in counted) <= RUN_CELLS
    for block in blocks:
        runs = finder.of(block) if fit else None
        packed = runs and {
            "count": len(runs.row),
            "starts": arrays.add(np.append(runs.starts, len(runs.row)), "<i4"),
            "draws": arrays.add(runs.draw, "<i4"),
            "folds": None if runs.fold is None else arrays.add(runs.fold, "<i4"),
            "testRatio": runs.test_ratio,
            "values": {
                f"p{places[column.name]}": arrays.add(runs.values[:, j], "<f8")
                for j, column in enumerate(block.columns)
            },
        }
        has_runs = packed or (not fit and finder.count(block))
        yield {"size": len(block.rows), "runs": packed} if has_runs else None


def _concerns(evaluations: Evaluations, sent: Bools) -> dict[int, dict[str, Any]]:
    """By comparison and kind of notice: the first few methods that it concerns, and how many."""
    found: dict[int, dict[str, Any]] = {}
    shown = np.unique(evaluations.comparison[sent])
    for notice in (notice for notice in gather(about_table(evaluations)) if notice.rows):
        rows = _runs_at(evaluations, notice.rows)
        rows = rows[rows["comparison"].isin(shown)].drop_duplicates()
        counts = rows["comparison"].value_counts().to_dict()
        first = rows.groupby("comparison", sort=False).head(_NAMED)
        for comparison, method in zip(*(first[c].tolist() for c in first), strict=True):
            entry = {"methods": [], "count": int(counts[comparison])}
            found.setdefault(comparison, {}).setdefault(notice.kind, entry)["methods"] += [method]
    return found


def _runs_at(evaluations: Evaluations, labels: tuple[Hashable, ...]) -> pd.DataFrame:
    """The comparison and the method of some runs, whether those are scored or left out."""
    table = evaluations.table
    index = table.frame.index if table.frame.index.is_unique else pd.RangeIndex(len(table.frame))
    runs: Ints = index.to_flat_index().get_indexer(pd.Index(list(labels), tupleize_cols=False))
    runs = runs[runs >= 0]
    own = evaluations.of_run[runs]
    comparison, names = evaluations.comparison[own], evaluations.keys["method"].at(own)
    if (own < 0).any():
        setting = comparison_of(table.keys)
        of_setting = np.full(setting.max() + 1, -1)
        of_setting[setting[evaluations.first_run]] = evaluations.comparison
        comparison = of_setting[setting[runs]]
        names = names.where(own >= 0, table.keys["method"].at(runs))
    return pd.DataFrame({"comparison": comparison, "method": names})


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
    """As `label.facts._link_of`, for many rows: each one's own link, or else its method's."""
    table = evaluations.table
    codes, names = np.zeros(len(rows), dtype=np.intp), [""]
    known = known_fact(evaluations, rows, "method", "url") if table.about.methods else None
    for key in filter(None, (known, table.links and table.links.take(evaluations.first_run[rows]))):
        links = [link.strip() for link in key.names]
        usable = np.array([bool(destination(link)) for link in links])
        codes = np.where(usable[key.codes], key.codes + len(names), codes)
        names += links
    return named(codes, names)


def in_use(state: State) -> list[Hashable]:
    """The attributes that are on an axis, a colour, a filter or the like."""
    values, whole = state.settings, state.whole
    used = {c for name, own in SETTINGS.items() if own.saved for c in own.columns(values[name])}
    # A filter may also name one of several columns that make the methods' names.
    parts = [name for name in whole.table.schema.method if name != method_key(whole)]
    return [name for name in (*attribute_names(whole), *parts) if name in used]


def _values(evaluations: Evaluations, name: Hashable, rows: Ints) -> pd.Series:
    table = evaluations.table
    column = (table.attributes if name in table.attributes.columns else table.frame)[name]
    return of_evaluations(column, evaluations.of_run, evaluations.first_run).iloc[rows]


def _categories(values: pd.Series) -> tuple[Ints, list[str]]:
    """Each row's place among the sorted texts, or -1."""
    filled = values.notna().to_numpy()
    key = column_key(values[filled])
    ordered = isinstance(values.dtype, pd.CategoricalDtype) and values.cat.ordered
    if ordered:
        ranks = np.zeros(len(key.names), dtype=np.intp)
        ranks[key.codes] = values[filled].cat.codes
    order = np.argsort(ranks if ordered else key.names.to_numpy(dtype=object), kind="stable")
    codes = np.full(len(values), -1)
    codes[filled] = np.argsort(order)[key.codes]
    return codes, key.names.take(order).tolist()


def _attribute(
    evaluations: Evaluations, name: Hashable, rows: Ints, arrays: Arrays | None
) -> dict[str, Any]:
    """What it is and, given `arrays`, its values."""
    values = _values(evaluations, name, rows)
    said = {"id": f"a:{name}", "name": {"text": str(name)}}
    if holds_numbers(evaluations, name):
        numbers = values.to_numpy(float, na_value=np.nan)
        distinct = pd.unique(numbers[np.isfinite(numbers)])
        kind = {
            "kind": "number",
            "distinct": len(distinct),
            "whole": bool((distinct % 1 == 0).all()),
        }
        packed = {"values": arrays.add(numbers, "<f8"), "categories": []} if arrays else {}
    else:
        codes, names = _categories(values)
        kind = {"kind": "category", "distinct": len(names), "whole": False}
        packed = {"values": arrays.add(codes, "<i4"), "categories": names} if arrays else {}
    return {"attribute": said | {"label": str(name)} | kind} | packed


def pack_attributes(evaluations: Evaluations, rows: Ints, names: Iterable[Hashable]) -> bytes:
    arrays = Arrays()
    columns = [_attribute(evaluations, name, rows, arrays) for name in names]
    return arrays.after({"size": len(rows), "columns": columns, "details": []})


def pack_unasked(evaluations: Evaluations, rows: Ints) -> bytes:
    """Every attribute, with as many values and further details as are cheap to send."""
    arrays, table, names = Arrays(), evaluations.table, attribute_names(evaluations)
    room = min(_UNASKED_COLUMNS, _UNASKED_CELLS // max(len(rows), 1))
    columns = [
        _attribute(evaluations, name, rows, arrays if place < room else None)
        for place, name in enumerate(names)
    ]
    shown = {*names, *table.left_out}
    others = [c for c in table.schema.ignored if c not in shown and c in table.frame.columns]
    room = max(room - len(names), 0)
    details = [(str(name), _texts(evaluations, name, rows)) for name in others[:room]]
    packed = arrays.labelled([*details, *_facts(evaluations, rows)])
    header = {"size": len(rows), "columns": columns, "details": packed}
    return arrays.after(header | {"omitted": len(others[room:])})


def _texts(evaluations: Evaluations, name: Hashable, rows: Ints) -> Key:
    key = column_key(_values(evaluations, name, rows))
    texts = ("" if text == UNKNOWN else shorten(text, _DETAIL_LENGTH) for text in key.names)
    return named(key.codes, list(map(rounded_text, texts)))


def _facts(evaluations: Evaluations, rows: Ints) -> Iterator[tuple[str, Key]]:
    """What a database knows of its methods and datasets."""
    about = evaluations.table.about
    for role, known in (("method", about.methods), ("dataset", about.datasets)):
        for fact in dict.fromkeys(fact for facts in known.values() for fact in facts):
            if (role, fact) != ("method", "url"):
                label = fact if role == "method" else f"dataset {fact}"
                yield label, known_fact(evaluations, rows, role, fact)
