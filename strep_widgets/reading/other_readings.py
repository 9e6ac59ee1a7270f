"""Where a table can be read in two ways, the other way is tried. Another winner is a warning."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from ..core.arrays import Bools
from ..core.errors import StrepError
from ..core.evaluations import evaluate
from ..core.notices import Notice
from ..core.outcome import Outcome
from ..core.rules import check_rules
from ..core.table import Table
from .infer.options import Options
from .infer.questions import Decision, Question

_MOST_CELLS = 300_000
"""Past this many cells to read again, or past `_MOST_TRIED` questions, each is a warning."""
_MOST_TRIED = 6
_OF_REPEATS = (Decision.SPLIT_REPEATS, Decision.DATED, Decision.NOT_CROSSED)


def notices_of(
    questions: Sequence[Question],
    table: Table,
    read_with: Callable[[Mapping[str, object]], Table],
    options: Options,
) -> Iterator[Notice]:
    costly = table.source.size * len(questions) > _MOST_CELLS or len(questions) > _MOST_TRIED
    for question in questions:
        if question.decision in _OF_REPEATS and options.settles_repeats:
            continue
        if question.always_matters or costly:
            yield question.notice(warns=True)
            continue
        try:
            ours = _winning(table, options)
            theirs = _winning(read_with(question.other), options.adding(question.other))
        except StrepError:
            yield question.notice(warns=False)  # one of the two has no winner at all
        else:
            yield question.notice(warns=bool((ours & ~theirs).any() and (theirs & ~ours).any()))


def _winning(table: Table, options: Options) -> Bools:
    """The user's rows behind each first place, under equal weights."""
    evaluations = evaluate(table, options.repeats or "auto", keep_failed=False)
    outcome = Outcome(evaluations, check_rules(evaluations, {}))
    runs: Bools = np.append(outcome.rank == 1, False)[evaluations.of_run]
    return runs if table.source_rows is None else np.append(runs, False)[table.source_rows]
