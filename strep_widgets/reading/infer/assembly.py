"""The `Table` and its `Schema`, once every column is settled."""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

import pandas as pd

from ...core.arrays import Ints
from ...core.errors import NoResultsYet, StrepError, listing, shorten
from ...core.notices import Notice
from ...core.schema import Schema
from ...core.table import Table
from ..raw_table import RawTable
from . import property_notices, row_names
from .attributes import attribute_frame, describing
from .column_kinds import Kinds
from .columns import Column, Columns
from .name_notices import about_ungrouped
from .properties import Described, describe_all
from .questions import Question
from .reasons import Kind, Reason, Why
from .repeat_columns import Telling, telling_apart, unfinished, unscored_kinds
from .settled import Settled
from .spreads import with_spreads
from .unscored_notices import holds_several


class Inferred(NamedTuple):
    table: Table
    questions: tuple[Question, ...]


def table_of(
    raw: RawTable,
    source: pd.DataFrame,
    source_rows: Ints | None,
    columns: Columns,
    kinds: Kinds,
    settled: Settled,
) -> Inferred:
    _check_numbers(columns, kinds, settled)
    rest = unscored_kinds(kinds, settled)
    stated = {*settled.repeat, *settled.attributes}
    spare = [column for column in rest if column.name not in stated]
    # Where the caller lists the properties, no other column's numbers may enter them.
    lending = [column for column in spare if not settled.exact or column.form == "text"]
    found = describe_all(columns, settled.properties, settled.from_file, raw.literal, lending)
    found, owners = with_spreads(found, columns, spare)
    settled = settled.ignoring({name: Reason(Why.SPREAD_OF, of) for name, of in owners.items()})
    keys, links = row_names.keys_and_links(columns, settled)
    telling, attributes = telling_apart(rest, keys, settled), describing(rest, settled)
    table = Table(
        source=source,
        frame=row_names.with_short_dates(columns.frame, telling.variants),
        source_rows=source_rows,
        schema=_schema(columns, settled, found, telling, attributes),
        keys=keys,
        cells={name: one.cells for name, one in found.items()},
        unfinished=unfinished(rest),
        repeat_columns=tuple(column.name for column in telling.repeats),
        variant_columns=tuple(column.name for column in telling.variants),
        attributes=attribute_frame(columns, [*attributes, *row_names.parts(columns, settled)]),
        left_out=tuple(name for name in columns if name in settled.left_out),
        not_given=settled.ignored_as(Why.NOT_GIVEN),
        links=links or row_names.link_column([*rest]),
        about=raw.about,
        notices=(
            *settled.notices,
            *property_notices.about_table(found, columns, keys, raw.literal),
            *_about_objectives(columns, settled, found),
            *([Notice("caveat", raw.about.caveat, warns=True)] if raw.about.caveat else []),
        ),
    )
    return Inferred(table, (*settled.questions, *telling.questions))


def _check_numbers(columns: Columns, kinds: Kinds, settled: Settled) -> None:
    if not settled.properties and (several := next(filter(holds_several, kinds), None)):
        raise StrepError(
            f"No numeric column to score. Cells of {shorten(repr(several.name))} hold several "
            f"numbers, such as {listing(several.sample[:1])}. Give each its own column, or name "
            "them in the header, as in 'precision/recall'."
        )
    if not settled.properties:
        unused = [f"{shorten(repr(name))} ({why})" for name, why in settled.ignored.items()]
        shown = ", ".join(unused[:8]) or "none is left beside the names"
        raise (NoResultsYet if _is_waiting(columns, kinds) else StrepError)(
            f"No numeric column to score: {shown}. Add a column of measurements such as "
            "accuracy, or name the columns to score with properties=[...]."
        )
    scored = [columns[name] for name in settled.properties]
    for column in scored:
        if column.series.dtype.kind in "iufbm" or len(column.reading.cells.values):
            continue
        if column.form != "empty":
            raise StrepError(
                f"{shorten(repr(column.name))} cannot be scored, since it holds no numbers, only "
                f"cells such as {listing(column.sample[:2])}. Leave it out, or turn it into "
                "numbers."
            )
    if not any(len(column.reading.cells.values) for column in scored):
        raise NoResultsYet(
            f"No row is left to score in {listing(settled.properties)}, where no cell is filled. "
            "Name columns that hold measurements with properties=[...]."
        )


def _is_waiting(columns: Columns, kinds: Kinds) -> bool:
    """Whether a column awaits its values, or a tracker has runs that have logged nothing yet."""
    empty = [column for column, kind in kinds.items() if kind is Kind.EMPTY]
    awaited = any(column.header.kind in ("measure", "unknown", "value") for column in empty)
    return awaited or bool(columns.of_kind("status"))


def _about_objectives(
    columns: Columns, settled: Settled, found: Mapping[Hashable, Described]
) -> Iterator[Notice]:
    """Of several objectives, one is often a cost, and nothing but its name could show it."""
    objectives = [
        c for c in map(columns.__getitem__, found) if columns.producer.is_objective(c.text)
    ]
    unnamed = [c.name for c in objectives if not c.header.meaning.measure]
    unnamed = [name for name in unnamed if settled.properties[name].group is None]
    if len(objectives) > 1 and unnamed:
        yield about_ungrouped(unnamed)


def _schema(
    columns: Columns,
    settled: Settled,
    found: Mapping[Hashable, Described],
    telling: Telling,
    attributes: list[Column],
) -> Schema:
    reasons = {name: str(why) for name, why in settled.reasons.items()}
    return Schema(
        method=settled.roles["method"],
        dataset=settled.roles["dataset"],
        task=settled.roles["task"],
        environment=settled.roles["environment"],
        properties={name: one.described for name, one in found.items()},
        ignored={name: str(settled.ignored[name]) for name in columns if name in settled.ignored},
        reasons={name: one.reason for name, one in found.items()} | reasons,
        repeat=tuple(column.name for column in telling.repeats),
        attributes=tuple(column.name for column in attributes),
    )
