"""The four commands. Each returns what to print, and whether it passed."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.errors import StrepError
from ..core.findings import SETTING
from ..core.outcome import Outcome
from ..export import to_html
from ..export._checking import verify
from ..export._source import outcome_in
from ..reading import Results, read_results
from ..reading.profile import Profile
from ..widgets import StrepModel
from .check import check, nothing_left
from .rank import FORMATS, Ranking


def _read(path: Path, given: Namespace) -> Results:
    return read_results(
        path,
        allow_pickle=given.allow_pickle,
        sheet=given.sheet,
        decimal=given.decimal,
        encoding=given.encoding,
    )


def _model(path: Path, results: Results, given: Namespace, **options: Any) -> StrepModel:
    try:
        model = StrepModel(results, settings=given.settings, **options)
        if model.scores is None:
            raise StrepError("It holds no result yet.")
    except StrepError as error:
        raise StrepError(f"Cannot score {str(path)!r}. {error}") from error
    return model


def _report(given: Namespace) -> tuple[str, bool]:
    model = _model(given.results, _read(given.results, given), given)
    stem = given.results.resolve().stem
    output: Path = given.output or Path(f"{stem}.html")
    for source in filter(None, (given.results, given.settings)):
        if output.exists() and source.exists() and output.samefile(source):
            raise StrepError(f"The report would overwrite {str(source)!r}. Give -o another name.")
    written = to_html(model, output, title=given.title or stem, overview=not given.settings)
    return f"Wrote {written}", True


def _rank(given: Namespace) -> tuple[str, bool]:
    options = {"scale": given.scale, "tolerance": given.tolerance}
    options["weights"] = given.weight and dict(given.weight)
    model = _model(given.results, _read(given.results, given), given, **options)
    where = {role: names for role in SETTING if (names := getattr(given, role))}
    ranking = Ranking(outcome_in(model), model.tolerance, where, given.top, model.workload)
    return FORMATS[given.format](ranking), True


def _verify(given: Namespace) -> tuple[str, bool]:
    found = verify(given.label, _read(given.data, given))
    return str(found), found.ok


def _missed(own: Outcome, other: Outcome) -> dict[str, Any]:
    """The options that score a column which only the other table scores."""
    table, theirs = own.whole.table, other.whole.table.schema.properties
    unscored = (name for name in theirs if name in table.schema.ignored)
    columns = Profile(table.frame).columns
    missed = [name for name in unscored if columns[name].form in ("number", "flag")]
    fields = {"better": "better", "groups": "group"} if missed else {}
    return {key: {n: getattr(theirs[n], field) for n in missed} for key, field in fields.items()}


def _check(given: Namespace) -> tuple[str, bool]:
    earlier, later = _read(given.before, given), _read(given.after, given)
    before = outcome_in(_model(given.before, earlier, given))
    gone = [n for n in before.whole.by_name if n in earlier.frame and n not in later.frame]
    if gone and given.settings:  # which would refuse a table that lacks one of their columns
        later = replace(later, frame=later.frame.reindex(columns=[*later.frame, *gone]))
    try:
        after = outcome_in(_model(given.after, later, given))
    except StrepError as error:
        if later.frame.empty:
            raise
        return nothing_left(before, str(error))
    if options := _missed(before, after):
        before = outcome_in(_model(given.before, earlier, given, **options))
    if options := _missed(after, before):
        after = outcome_in(_model(given.after, later, given, **options))
    return check(before, after, dict(given.tolerance or ()), given.allow_missing or ())


COMMANDS: dict[str, Callable[[Namespace], tuple[str, bool]]] = {
    "report": _report,
    "rank": _rank,
    "verify": _verify,
    "check": _check,
}
