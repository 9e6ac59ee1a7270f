"""Measured runs as a table, with the roles, units and directions that they state."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace

import pandas as pd

from ...core.errors import NoResultsYet, counted, listing
from ...core.notices import Notice
from ...core.schema import QUALITY, RESOURCES, Property, Schema
from ...core.table import About
from ..raw_table import RawTable
from .file import File
from .runs_file import Figure, Plain, Record, records_in

SCORER = "score"
"""The unit of a scikit-learn scorer's figure: higher is better, whatever its name."""
ESTIMATED, ASKED = "estimated", "threads_asked"
ATTEMPT, _RATIO = "attempt", "test_ratio"
_HOW = ("measured", "counted", "sampled", ESTIMATED)
"""A column is as good as its weakest figure, which comes last here."""
_COSTS = {
    "throughput": ("speed", "Items a second: the batch size over the latency."),
    "time": ("time", "The wall-clock time of {span}."),
    "latency": ("time", "The median wall-clock time of one call."),
    "p95": ("time", "The time within which 95 of 100 calls end."),
    "gpu_memory": ("memory", "PyTorch's peak allocation on the GPU in {span}."),
    "memory": ("memory", "The peak above the start of {span}; never under 1 MB."),
    "size": ("size", "The size of the model's weights, or else of the pickled model."),
    "gpu_energy": ("energy", "What the GPUs' own counters advanced in {span}."),
    "energy": ("energy", "What the processors' counters advanced in {span}."),
}
_ESTIMATE = "Estimated from time, load and rated power, since no counter could be read."


def tables(file: File) -> RawTable:
    return table_of(*records_in(file.data, file.path.name))


def frame_of(records: Sequence[Record]) -> pd.DataFrame:
    """A row per run: method, settings, environment, status, measurements, and the machine."""
    parts: list[list[Mapping[str, Plain]]] = [
        [{"method": record.method, **record.settings} for record in _with_details(records)],
        [{"environment": record.environment, "status": record.status} for record in records],
        [{"reason": record.reason} if record.reason else {} for record in records],
        [dict(_cells(record.figures)) for record in records],
        [record.machine for record in records],
    ]
    rows = [
        {**machine, **why, **named, **measured, **state}
        for named, state, why, measured, machine in zip(*parts, strict=True)
    ]
    order = dict.fromkeys(name for part in parts for row in part for name in row)
    return pd.DataFrame(rows, columns=list(order) or ["method", "environment", "status"])


def _with_details(records: Sequence[Record]) -> list[Record]:
    """A detail becomes a setting where it differs between runs that would look like repeats,
    unless each seed just has its own, as it has its own checkpoint."""

    def place(record: Record, name: str) -> tuple[object, ...]:
        method = None if name in ("dataset", "task") else record.method
        return method, record.environment, name, record.settings.get(name)

    seen: dict[object, set[tuple[Plain, ...]]] = {}
    for record in records:
        draw = record.settings.get("seed"), record.settings.get("fold")
        for name, detail in record.details.items():
            seen.setdefault(place(record, name), set()).add((detail, *draw))
    telling = set()
    for where, found in seen.items():
        details, draws = len({one[0] for one in found}), len({one[1:] for one in found})
        telling |= {where} if details > 1 and not details == draws == len(found) else set()
    differing = ({n: d for n, d in r.details.items() if place(r, n) in telling} for r in records)
    return [
        replace(record, settings={**record.settings, **own}, details={}, reason=None)
        for record, own in zip(records, differing, strict=True)
    ]


def _cells(figures: Mapping[str, Figure]) -> Iterator[tuple[str, Plain]]:
    for name, figure in figures.items():
        yield name, float("nan") if figure.value is None else figure.value
        if figure.spread is not None:
            yield f"{name}_std", figure.spread
        if figure.unit == "J":
            yield f"{name}_source", figure.how


def table_of(records: Sequence[Record], notices: Sequence[Notice] = ()) -> RawTable:
    if not records:
        raise NoResultsYet("No run is recorded yet. Add one in `with runs.record(method) as run:`.")
    if all(record.status == "failed" and not record.figures for record in records):
        raise NoResultsYet("Every run failed, so none is scored. runs.frame['reason'] says why.")
    # Without the reasons of failures, which are others' words and have no place in a report.
    records = _with_estimates_apart(_with_details(records))
    stated = _stated(records)
    frame = _with_means(_with_attempts(frame_of(records), records), records, stated)
    if split := _RATIO not in frame and any(record.test_ratio for record in records):
        frame[_RATIO] = pd.Series([record.test_ratio for record in records], dtype=float)
    estimates = [name for name, figure in stated.items() if figure.how == ESTIMATED]
    return RawTable(
        frame=frame.drop(columns=[f"{n}_source" for n, f in stated.items() if f.unit == "J"]),
        schema=_schema(frame, records, stated, estimates),
        about=_about(records, stated, split),
        notices=(
            *notices,
            *_lacking(records),
            *about_threads(records),
            *_about_estimates(estimates),
        ),
    )


def _about(records: Sequence[Record], stated: Mapping[str, Figure], split: bool) -> About:
    once = (n for r in records for n, figure in r.figures.items() if figure.once or figure.unscored)
    return About(
        measured={name: str(figure.how) for name, figure in stated.items()},
        measured_once=frozenset(once),
        test_ratio=_RATIO if split else None,
    )


def _with_means(
    frame: pd.DataFrame, records: Sequence[Record], stated: Mapping[str, Figure]
) -> pd.DataFrame:
    """What is only shown is an attribute, which needs one value for all repeats."""
    shown = [name for name, figure in stated.items() if figure.unscored]
    alike = _configurations(records, "repeat")
    return frame.assign(**{name: frame[name].groupby(alike).transform("mean") for name in shown})


def _stated(records: Sequence[Record]) -> dict[str, Figure]:
    """Each column that this library made, with its weakest figure. One logged figure makes a
    column a reported one."""
    columns: dict[str, list[Figure]] = {}
    for record in records:
        for name, figure in record.figures.items():
            columns.setdefault(name, []).append(figure)
    return {
        name: max(figures, key=lambda figure: _HOW.index(str(figure.how)))
        for name, figures in columns.items()
        if all(figure.how in _HOW for figure in figures)
    }


def _with_estimates_apart(records: Sequence[Record]) -> Sequence[Record]:
    """Where machines with and without counters share a file, estimates get their own column."""
    other = {n for r in records for n, figure in r.figures.items() if figure.how != ESTIMATED}

    def column(name: str, figure: Figure) -> str:
        return f"{name}_estimate" if figure.how == ESTIMATED and name in other else name

    return [replace(r, figures={column(n, f): f for n, f in r.figures.items()}) for r in records]


def _configurations(records: Sequence[Record], *but: str) -> "pd.Series[str]":
    def spelled(record: Record) -> str:
        settings = sorted(item for item in record.settings.items() if item[0] not in but)
        return repr((record.method, record.environment, record.machine.get("threads"), settings))

    return pd.Series([*map(spelled, records)])


def _with_attempts(frame: pd.DataFrame, records: Sequence[Record]) -> pd.DataFrame:
    """Runs that nothing tells apart, as from a cell that ran twice, are numbered as repeats."""
    same = _configurations(records)
    attempt = same.groupby(same).cumcount()
    return frame.assign(**{ATTEMPT: attempt}) if attempt.any() and ATTEMPT not in frame else frame


def _schema(
    frame: pd.DataFrame,
    records: Sequence[Record],
    stated: Mapping[str, Figure],
    estimates: Sequence[str],
) -> Schema:
    def present(*names: str) -> tuple[str, ...]:
        return tuple(name for name in names if name in frame)

    repeat = present("seed", "fold", "repeat", ATTEMPT)
    taken = {"dataset", "task", *repeat, *(name for r in records for name in r.figures)}
    settings: dict[Hashable, str] = {
        name: "a setting" for r in records for name in r.settings if name not in taken
    }
    machine = {name: "describes the machine" for r in records for name in r.machine}
    attributes = settings | {n: why for n, why in machine.items() if n not in taken | {*settings}}
    finished = [record.figures for record in records if record.status == "finished"]
    # The others' size or GPU memory would count as the worst, where it is unknown or nil.
    partly = (n for n in ("model_size", "gpu_memory") if any(n not in own for own in finished))
    ignored: dict[Hashable, str] = {
        **dict.fromkeys({*present(_RATIO)} - taken, "the test size over the training size"),
        **dict.fromkeys(repeat, "tells repeats apart"),
        **attributes,
        **{name: "only shown" for name, figure in stated.items() if figure.unscored},
        **{name: "not known of every model" for name in partly if name in stated},
        **dict.fromkeys(estimates, "an estimate, which mostly restates the time"),
    }
    properties: dict[Hashable, Property] = {n: _described(n, f) for n, f in stated.items()}
    return Schema(
        method=("method",),
        dataset=present("dataset"),
        task=present("task"),
        environment=("environment",),
        properties=properties,
        ignored=ignored,
        reasons=dict.fromkeys(["method", "environment", *stated], "stated by the measured runs"),
        repeat=repeat,
        attributes=tuple(attributes),
    )


def _described(name: str, figure: Figure) -> Property:
    if figure.unit == SCORER:
        return Property(group=QUALITY, better="higher")
    stem = name.removesuffix("_estimate")
    kind = next((kind for kind in _COSTS if f"_{stem}".endswith(f"_{kind}")), None)
    icon, description = _COSTS[kind] if kind else ("resource", "")
    words = stem.replace("_", " ").replace("gpu ", "GPU ")
    estimated = figure.how == ESTIMATED
    whole = "one call" if icon == "energy" else "the model's own process"
    span = whole if stem == kind else f"the phase {stem.removesuffix(f'_{kind}')!r}"
    return Property(
        group=RESOURCES,
        better="higher" if kind == "throughput" else "lower",
        unit=figure.unit,
        label=words[0].upper() + words[1:] + (" (estimated)" if estimated else ""),
        icon=icon,
        description=_ESTIMATE if estimated else description.format(span=span),
    )


def _lacking(records: Sequence[Record]) -> Iterator[Notice]:
    concerned: dict[str, tuple[dict[str, None], dict[str, None]]] = {}
    for record in records:
        for name, figure in record.figures.items():
            if figure.lacking:
                columns, methods = concerned.setdefault(figure.lacking, ({}, {}))
                columns[name] = methods[record.method] = None
    for why, (columns, methods) in concerned.items():
        finding = f"{listing(columns)} could not be measured for {listing(methods, 4)}: {why}."
        fix = "A missing cost counts as the worst, so give it no weight if that is unfair."
        yield Notice("not_measured", finding, tuple(columns), warns=True, fix=fix)


def about_threads(records: Sequence[Record]) -> Iterator[Notice]:
    counts = {(r.method, r.machine.get("threads"), r.machine.get(ASKED)): 0 for r in records}
    for method, used, asked in counts:
        if asked and used and used != asked:
            finding = f"{method!r} used {counted(int(used), 'thread')}, not the {asked} asked for."
            fix = "Set the number in its loader, as with intra_op_num_threads in ONNX Runtime."
            yield Notice("other_threads", finding, warns=True, fix=fix)


def _about_estimates(estimates: Sequence[str]) -> Iterator[Notice]:
    if estimates:
        finding = (
            f"No hardware counter could be read for {listing(estimates)}. Such an estimate mostly "
            "restates the time, so it is scored only on request."
        )
        fix = f"Pass better={{{estimates[0]!r}: 'lower'}} to score it."
        yield Notice("estimated_energy", finding, tuple(estimates), fix=fix)
