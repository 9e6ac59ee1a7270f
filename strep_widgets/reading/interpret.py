"""From a raw table and the caller's options to a `Table` whose meaning is settled."""

from dataclasses import replace

from ..core.notices import Notice, gather
from ..core.table import Table
from .assembly import table_of
from .evidence import Alternative
from .notices import about_reading
from .options import Options
from .other_readings import about_alternatives
from .raw_table import RawTable
from .resolve import resolve
from .rules import gather_evidence
from .rules.stated import other_metrics
from .shapes import reshape


def interpret(raw: RawTable, options: Options) -> Table:
    """Where a decision could have gone another way, that is tried too, to see if it matters."""
    table, alternatives = _read(raw, options)
    doubts = about_alternatives(alternatives, table, options, lambda other: _read(raw, other)[0])
    caveat = [Notice("caveat", raw.about.caveat, warns=True)] if raw.about.caveat else []
    return replace(table, notices=gather((*raw.notices, *table.notices, *caveat, *doubts)))


def _read(raw: RawTable, options: Options) -> tuple[Table, list[Alternative]]:
    draft = reshape(raw, options)
    evidence = gather_evidence(draft)
    resolved = resolve(draft.profile, evidence, raw.verbatim)
    changed = (notice for notice, _ in other_metrics(draft))
    notices = (*draft.notices, *changed, *about_reading(resolved, raw.verbatim))
    table = replace(table_of(draft, resolved), notices=notices)
    return table, [*draft.alternatives, *resolved.made.alternatives]
