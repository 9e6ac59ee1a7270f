"""From a raw table and the caller's options to a `Table` whose meaning is settled."""

from collections.abc import Hashable, Mapping
from typing import Any

from ..core.errors import StrepError, listing, shorten, unknown
from ..core.keys import Key
from ..core.notices import Notice, gather
from ..core.schema import ROLES, Schema
from ..core.table import Table
from .infer import property_notices, row_names
from .infer.column_kinds import sort_out
from .infer.columns import Columns
from .infer.options import COLUMN_OPTIONS, LEFT_OUT, Request, mentioned, request_of
from .infer.properties import Described, describe_all
from .infer.roles import find_roles
from .infer.scored_columns import choose_properties
from .infer.spreads import attach_spreads
from .raw_table import RawTable
from .reshape.tidy import tidy


def interpret(raw: RawTable, **options: Any) -> Table:
    """Settle every column: by the options, else the schema, else the file, else by inference."""
    for option in options:
        if option not in COLUMN_OPTIONS:
            raise unknown("keyword", option, COLUMN_OPTIONS)
    shape = tidy(raw.frame, raw.decimal, mentioned(options, raw.schema))
    columns = shape.columns
    request = request_of(columns, options, raw.schema)
    find_roles(columns, request)
    notices = [*raw.notices, *shape.notices, *choose_properties(columns, request)]
    _check_numbers(columns, request)
    found = describe_all(columns, request, raw.literal)

    rest = [c for c in columns.values() if request.ignored.get(c.name, LEFT_OUT) != LEFT_OUT]
    for spread, owner in attach_spreads(found, columns, rest).items():
        request.ignored[spread] = f"the spread of {owner!r}"
    keys, links = _keys(columns, request)
    extras = sort_out(rest, keys)
    one_comparison = all(len(keys[role].names) == 1 for role in ROLES[1:])
    notices += property_notices.about_properties(found)
    notices += property_notices.about_cells(found, columns, one_comparison)
    notices += () if raw.literal else property_notices.about_names(keys)
    notices += property_notices.about_margins(keys["method"], found)
    if request.idle:
        message = f"better= or groups= names {listing(request.idle)}, which properties= leaves out."
        notices.append(Notice("not_scored", message, tuple(request.idle), warns=True))
    if raw.about.caveat:
        notices.append(Notice("caveat", raw.about.caveat, warns=True))
    return Table(
        source=shape.source,
        frame=row_names.with_short_dates(
            columns.frame, [columns[name] for name in extras.variants]
        ),
        source_rows=shape.source_rows,
        schema=_schema(columns, request, found),
        keys=keys,
        cells={name: one.cells for name, one in found.items()},
        unfinished=extras.unfinished,
        repeat_columns=extras.repeats,
        variant_columns=extras.variants,
        attributes=columns.frame[[c.name for c in rest if c.name not in extras.repeats]],
        links=links or row_names.link_column(rest),
        about=raw.about,
        notices=gather(notices),
    )


def _check_numbers(columns: Columns, request: Request) -> None:
    if not request.properties:
        unused = (f"{shorten(repr(name))} ({why})" for name, why in request.ignored.items())
        shown = ", ".join(list(unused)[:8]) or "none is left beside the names"
        raise StrepError(
            f"No numeric column to score: {shown}. Add a column of measurements such as "
            "accuracy, or name the columns to score with properties=[...]."
        )
    for name in request.properties:
        column = columns[name]
        if column.series.dtype.kind in "iufbm" or len(column.reading.cells.values):
            continue
        if column.form != "empty":
            raise StrepError(
                f"{shorten(repr(name))} cannot be scored, since it holds no numbers, only cells "
                f"such as {listing(column.sample[:2])}. Leave it out, or turn it into numbers."
            )


def _keys(columns: Columns, request: Request) -> tuple[dict[str, Key], Key | None]:
    frame = columns.frame
    found = {
        role: row_names.key_and_links([columns[name] for name in request.roles[role]], len(frame))
        for role in ROLES
    }
    if not request.roles["method"]:
        found["method"] = row_names.of_row_labels(frame.index)
    return {role: key for role, (key, _) in found.items()}, found["method"][1]


def _schema(columns: Columns, request: Request, found: Mapping[Hashable, Described]) -> Schema:
    return Schema(
        method=request.roles["method"],
        dataset=request.roles["dataset"],
        task=request.roles["task"],
        environment=request.roles["environment"],
        properties={name: one.described for name, one in found.items()},
        ignored={name: request.ignored[name] for name in columns if name in request.ignored},
        reasons=request.reasons | {name: one.reason for name, one in found.items()},
    )
