"""A table with a row per dataset, in which each method heads the same measurements."""

import re

from ....core.notices import Notice
from ...headers.header import read_header
from .lines import Cell, Line

TURNED = Notice("turned", "The methods stand in the header, so each gets rows of its own.")


def with_methods_down(lines: list[Line], depth: int) -> list[Line] | None:
    """The same table under a header of one row, or None if it is not of that kind."""
    if depth < 2:
        return None
    upper, lower = lines[depth - 2], lines[depth - 1]
    columns: dict[str, list[int]] = {}
    for at, (method, measure) in enumerate(zip(upper.cells, lower.cells, strict=True)):
        if upper.spans(at) and method is not measure and _kind(measure) == "measure":
            columns.setdefault(method.text, []).append(at)
    measures = {tuple(lower.cells[at].text for at in places) for places in columns.values()}
    labels = range(min((places[0] for places in columns.values()), default=0))
    is_whole = len(labels) + sum(map(len, columns.values())) == len(upper.cells)
    if (
        len(columns) < 2
        or len(measures) > 1
        or not is_whole
        or not _rows_are_datasets(lines, depth)
    ):
        return None
    header = [Cell("method"), *_label_names(lines[:depth], labels), *map(Cell, measures.pop())]
    return [
        Line(header),
        *(
            Line([Cell(method), *(line.cells[at] for at in (*labels, *places))])
            for line in _with_datasets(lines[depth:])
            for method, places in columns.items()
        ),
    ]


def _kind(cell: Cell) -> str:
    return read_header(cell.text).kind if cell.text else ""


def _rows_are_datasets(lines: list[Line], depth: int) -> bool:
    """The corner says so, or names the levels of the header: "Model" above "Metric"."""
    upper, lower = (line.cells[0] for line in lines[depth - 2 : depth])
    names_levels = re.fullmatch(r"(model|method)s?/metrics?", f"{upper.text}/{lower.text}", re.I)
    has_methods = any(_kind(cell) == "method" for cell in lines[depth - 1].cells[:4])
    return bool(names_levels) or (_kind(lower) in ("dataset", "task") and not has_methods)


def _label_names(header: list[Line], labels: range) -> list[Cell]:
    names = [
        next((ln.cells[at] for ln in header[::-1] if ln.cells[at].text), Cell()) for at in labels
    ]
    if _kind(names[0]) in ("dataset", "task") and len({*names}) == len(names):
        return names
    return [Cell("dataset"), *(Cell("task" if at == 1 else "") for at in labels[1:])]


def _with_datasets(lines: list[Line]) -> list[Line]:
    """A dataset's name is printed once for its rows."""
    rows: list[Line] = []
    for line in lines:
        if len(line.filled) > 1:
            first = line.cells[0] if line.cells[0].text or not rows else rows[-1].cells[0]
            rows.append(Line([first, *line.cells[1:]]))
    return rows
