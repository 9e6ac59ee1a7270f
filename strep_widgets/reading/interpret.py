"""From a raw table and the caller's options to a `Table` whose meaning is settled."""

from dataclasses import replace

from ..core.notices import gather
from ..core.table import Table
from .infer.assembly import Inferred, table_of
from .infer.captions import with_caption
from .infer.column_kinds import kinds_of
from .infer.given import given
from .infer.lent_meanings import with_lent_meanings
from .infer.options import Options
from .infer.roles import with_roles
from .infer.scored_columns import with_properties
from .other_readings import notices_of
from .raw_table import RawTable
from .reshape.tidy import tidy


def interpret(raw: RawTable, options: Options) -> Table:
    """Settle every column: by the options, else the schema, else the file, else by inference."""
    table, questions = _read(raw, options)
    asked = notices_of(
        questions, table, lambda other: _read(raw, options.adding(other)).table, options
    )
    return replace(table, notices=gather((*raw.notices, *table.notices, *asked)))


def _read(raw: RawTable, options: Options) -> Inferred:
    shape = tidy(raw, options)
    columns = shape.columns
    settled = given(columns, options, raw.schema).saying(*shape.notices, *shape.questions)
    settled = with_lent_meanings(columns, settled, shape.lent, options)
    kinds = kinds_of(columns, settled, options.wanted)
    settled = with_roles(columns, kinds, settled, options, raw.literal)
    settled = with_properties(columns, kinds, settled, options.wanted)
    settled = with_caption(kinds, settled, raw.caption) if raw.caption else settled
    return table_of(raw, shape.source, shape.source_rows, columns, kinds, settled)
