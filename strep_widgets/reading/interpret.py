"""From a raw table and the caller's options to a `Table` whose meaning is settled."""

from dataclasses import replace

import numpy as np

from ..core.arrays import Bools
from ..core.errors import StrepError
from ..core.evaluations import evaluate
from ..core.notices import Notice, gather
from ..core.outcome import Outcome
from ..core.rules import check_rules
from ..core.table import Table
from .assembly import table_of
from .data import worded
from .evidence import Alternative
from .notices import about_reading
from .options import Options
from .raw_table import RawTable
from .resolve import resolve
from .rules import gather_evidence
from .shapes import reshape

_MOST_CELLS = 300_000
"""Past this many cells to read again, or past `_MOST_TRIED` alternatives, each is a warning."""
_MOST_TRIED = 6
_OF_REPEATS = ("split_repeats", "dated", "not_crossed")


def interpret(raw: RawTable, options: Options) -> Table:
    """Where a decision could have gone another way, that is tried too, to see if it matters."""
    table, alternatives = _read(raw, options)
    notices, count = [*table.notices], len(alternatives)
    notices += [Notice("caveat", raw.about.caveat, warns=True)] if raw.about.caveat else []
    is_costly = table.source.size * count > _MOST_CELLS or count > _MOST_TRIED
    for one in alternatives:
        if one.kind not in _OF_REPEATS or not options.settles_repeats:
            line = ", ".join(f"{option}={value!r}" for option, value in one.options.items())
            notice = worded(one.kind, one.columns, line=line)
            warns = notice.warns or is_costly or _has_another_winner(table, raw, options, one)
            notices.append(replace(notice, warns=warns))
    return replace(table, notices=gather(notices))


def _read(raw: RawTable, options: Options) -> tuple[Table, list[Alternative]]:
    draft = reshape(raw, options)
    resolved = resolve(draft.profile, gather_evidence(draft), raw.verbatim)
    table = table_of(draft, resolved, about_reading(draft, resolved))
    return table, [*draft.alternatives, *resolved.made.alternatives]


def _has_another_winner(table: Table, raw: RawTable, options: Options, one: Alternative) -> bool:
    other = options.adding(one.options)
    try:
        ours, theirs = _winning(table, options), _winning(_read(raw, other)[0], other)
    except StrepError:
        return False  # one of the two has no winner at all
    return bool((ours & ~theirs).any() and (theirs & ~ours).any())


def _winning(table: Table, options: Options) -> Bools:
    """The user's rows behind each first place, under equal weights."""
    evaluations = evaluate(table, options.repeats or "auto", keep_failed=False)
    outcome = Outcome(evaluations, check_rules(evaluations, {}))
    runs: Bools = np.append(outcome.rank == 1, False)[evaluations.of_run]
    return runs if table.source_rows is None else np.append(runs, False)[table.source_rows]
