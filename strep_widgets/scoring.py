"""`score`: reading and the core put together."""

import inspect
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Literal

from .core import findings
from .core.errors import KeywordError, unknown
from .core.evaluations import Evaluations, evaluate
from .core.filters import Filters
from .core.notices import gather, warn
from .core.outcome import Outcome
from .core.rules import Limits, Weights, check_rules
from .core.schema import Property, Schema
from .core.scores import Scores
from .reading import Options, interpret, open_results, raw_table_of

Columns = Hashable | Sequence[Hashable] | None


def score(
    data: Any,
    *,
    method: Columns = None,
    dataset: Columns = None,
    task: Columns = None,
    environment: Columns = None,
    properties: Sequence[Hashable] | Mapping[Any, Property] | None = None,
    better: Mapping[Any, Literal["higher", "lower"]] | None = None,
    groups: Mapping[Any, str] | None = None,
    ignore: Sequence[Hashable] | None = None,
    schema: Schema | None = None,
    weights: Weights | None = None,
    aggregate: Literal["mean", "geometric", "median", "min", "max"] | None = None,
    boundaries: str | Sequence[float] | Mapping[Any, Sequence[float]] | None = None,
    repeats: Literal["auto", "mean", "keep"] | None = None,
    keep_failed: bool | None = None,
    missing: Literal["zero", "skip"] | None = None,
    limits: Limits | None = None,
    baseline: str | None = None,
    scale: Literal["balanced", "ratio", "percentile"] | None = None,
    filters: Filters | None = None,
    repeat: Columns = None,
    attributes: Columns = None,
    **misspelt: Any,
) -> Scores:
    """Score, rank and rate a table of results. Whatever is not given is inferred.

    Args:
        data: A DataFrame (pandas, Polars or Arrow), a path, or `Results`. It is never changed.
        method, dataset, task, environment: The column, or list of columns, with that role.
            An empty list says that there is none.
        properties: Exactly the columns to score, as a list or a mapping to `Property`.
        better: Corrects directions, as in `{"value": "lower"}`.
        groups: Corrects groups, as in `{"cost": "resources"}`.
        ignore: Columns to leave out.
        schema: The `schema` of earlier scores, to read the table the same way.
        weights: By group or property. The default is 1 for every group.
        aggregate: How indices become a score; the default is the weighted `"mean"`.
        boundaries: Where ratings change: the quantiles of the `"comparison"` (the default) or
            the `"database"`, or four fixed indices, for all or per property and score.
        repeats: What becomes of rows that share method, dataset, task and environment.
        keep_failed: Score runs that failed, are unfinished or have no quality measurement. A
            method whose cost says "OOM" or "timeout" has no score even so.
        missing: Whether a missing index counts as `"zero"` (the default) or is skipped.
        limits: `(lowest, highest)` per property, in its own unit. Rows outside lose their rank.
        baseline: The method that `Scores.relative` divides by.
        scale: How measurements become indices: `"balanced"` (the default), the paper's `"ratio"`
            to the best, or `"percentile"`.
        filters: Which rows are compared at all, by property, attribute or method: a range
            `(lowest, highest)`, a list of the values to keep, or `{"without": [...]}`.
        repeat: The columns that tell repeats apart, such as a seed or a fold.
        attributes: Columns that describe a row and are not scored, beside those that are found.

    Raises:
        StrepError: For bad input, with the cause and the mend.
    """
    given = {name: value for name, value in locals().items() if name in OPTIONS}
    refuse_unknown(misspelt)
    evaluations, options = read_and_scale(data, given)
    outcome = Outcome(evaluations, check_rules(evaluations, options))
    warn(gather(findings.about(outcome)))
    return Scores(outcome)


_SIGNATURE = inspect.signature(score)
_PARAMETERS = [p for p in _SIGNATURE.parameters.values() if p.kind is not p.VAR_KEYWORD]
# The catch-all exists only to answer a misspelt keyword well, so help() leaves it out.
score.__signature__ = _SIGNATURE.replace(parameters=_PARAMETERS)  # type: ignore[attr-defined]
OPTIONS = tuple(p.name for p in _PARAMETERS if p.kind is p.KEYWORD_ONLY)


def refuse_unknown(options: Mapping[str, object], also: Sequence[str] = ()) -> None:
    for name in options:
        if name not in OPTIONS and name not in also:
            raise KeywordError(str(unknown("keyword", name, (*OPTIONS, *also))))


def read_and_scale(
    data: Any,
    given: Mapping[str, Any],
    also_scored: Iterable[object] = (),
    spot_failures: bool = True,
) -> tuple[Evaluations, dict[str, Any]]:
    """The evaluations in `data`, and the options in force: the file's own under the given ones.

    A measurement that reading would leave out is scored if `also_scored` or a rule names it.
    """
    results = open_results(data)
    options = dict(results.defaults) | {k: v for k, v in given.items() if v is not None}
    rules = (given.get(rule) for rule in ("weights", "limits", "boundaries", "tolerance"))
    named = [name for rule in rules if isinstance(rule, Mapping) for name in rule]
    table = interpret(raw_table_of(results), Options.of(options, [*also_scored, *named]))
    repeats, keep_failed = options.get("repeats", "auto"), options.get("keep_failed", False)
    evaluations = evaluate(table, repeats, keep_failed, spot_failures)
    if given.get("weights") is None and "weights" in options:
        options["weights"] = _inherited(options["weights"], evaluations)
    return evaluations, options


def _inherited(weights: Weights, evaluations: Evaluations) -> Weights | None:
    """A file's weights, less those of columns that the caller has chosen not to score."""
    known = {*evaluations.table.schema.properties, *evaluations.groups}
    kept = {name: weight for name, weight in weights.items() if name in known}
    return kept if any(kept.values()) else None
