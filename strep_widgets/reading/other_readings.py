"""Where a table can be read in two ways, the other way is tried. Another winner is a warning."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..core.arrays import Bools
from ..core.errors import StrepError
from ..core.evaluations import evaluate
from ..core.notices import Notice
from ..core.outcome import Outcome
from ..core.rules import check_rules
from ..core.table import Table
from .data import worded
from .evidence import Alternative
from .options import Options

_MOST_CELLS = 300_000
"""Past this many cells to read again, or past `_MOST_TRIED` alternatives, each is a warning."""
_MOST_TRIED = 6
_OF_REPEATS = ("split_repeats", "dated", "not_crossed")


def about_alternatives(
    alternatives: Sequence[Alternative],
    table: Table,
    options: Options,
    read_with: Callable[[Options], Table],
) -> Iterator[Notice]:
    def has_another_winner(other: Options) -> bool:
        try:
            ours, theirs = _winning(table, options), _winning(read_with(other), other)
        except StrepError:
            return False  # one of the two has no winner at all
        return bool((ours & ~theirs).any() and (theirs & ~ours).any())

    count = len(alternatives)
    is_costly = table.source.size * count > _MOST_CELLS or count > _MOST_TRIED
    for one in (
        a for a in alternatives if a.kind not in _OF_REPEATS or not options.settles_repeats
    ):
        line = ", ".join(f"{option}={value!r}" for option, value in one.options.items())
        notice = worded(one.kind, one.columns, line=line)
        warns = notice.warns or is_costly or has_another_winner(options.adding(one.options))
        yield replace(notice, warns=warns)


def _winning(table: Table, options: Options) -> Bools:
    """The user's rows behind each first place, under equal weights."""
    evaluations = evaluate(table, options.repeats or "auto", keep_failed=False)
    outcome = Outcome(evaluations, check_rules(evaluations, {}))
    runs: Bools = np.append(outcome.rank == 1, False)[evaluations.of_run]
    return runs if table.source_rows is None else np.append(runs, False)[table.source_rows]
