"""One open run: its phases, its latency and whatever else is logged."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import Any

from ..core.errors import StrepError, shorten
from ..reading.formats.runs_file import Figure, Record
from . import _gpu, _machine, _memory
from ._energy import EnergyMeter
from ._latency import check_seconds, time_calls
from ._values import RESERVED, fingerprints, measurement, setting


class Run:
    """What `Runs.record` hands out."""

    def __init__(self, method: str, settings: Mapping[str, Any], meter: EnergyMeter | None) -> None:
        if not isinstance(method, str) or not method.strip():
            raise StrepError(
                f"A run's method is a name, not {shorten(repr(method))}. "
                "Write runs.record('resnet50'), say."
            )
        if "status" in settings:
            raise StrepError(
                "'status' says whether a run finished. Give that setting another name."
            )
        self._method, self._meter = method, meter
        self._settings = {name: setting(value) for name, value in settings.items()}
        self._details = fingerprints(settings)
        self._test_ratio: float | None = None
        self._threads: _machine.Threads | None = None
        self._figures: dict[str, Figure] = {}
        self._open_phases: set[str] = set()
        self._closed = False
        _gpu.release_workspaces()

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        """Record `<name>_time` in seconds, `<name>_memory` in bytes and `<name>_energy` in joules.

        Memory is the peak above the phase's start. Phases may be nested. One that is entered
        again adds to its time and energy, and keeps its highest peak. One that raises counts too.
        """
        self._check_phase(name)
        found: dict[str, Figure] = {}
        with ExitStack() as meters:
            _gpu.synchronise()
            meters.enter_context(_memory.watching(found))
            meters.enter_context(_gpu.watching(found))
            if self._meter:
                meters.enter_context(self._meter.watching(found))
            self._open_phases.add(name)
            start = time.perf_counter()
            try:
                yield
                _gpu.synchronise()
            except BaseException:
                with suppress(RuntimeError):  # a GPU that has failed says so again
                    _gpu.synchronise()
                raise
            finally:
                found["time"] = Figure(time.perf_counter() - start, "s", "measured")
                self._open_phases.remove(name)
                meters.close()
                self._add(name, found)

    def _add(self, phase: str, found: Mapping[str, Figure]) -> None:
        for kind in sorted(found, key=lambda kind: (kind != "time", "energy" in kind, len(kind))):
            column = f"{phase}_{kind}"
            self._figures[column] = _joined(self._figures.get(column), found[kind])
        if not self._open_phases:
            self._note_threads()

    def _note_threads(self) -> _machine.Threads:
        """Once, after the first work, since a limit may be lifted before the run ends."""
        self._threads = self._threads or _machine.threads()
        return self._threads

    def latency(self, function: Callable[[], object], *, seconds: float = 1.0) -> float:
        """Warm `function` up, call it for about `seconds`, and log the median as `latency`."""
        self._check_name("latency")
        if not callable(function):
            raise StrepError(
                f"latency takes a function, not a {type(function).__name__}. "
                "Write run.latency(lambda: model(batch))."
            )
        check_seconds(seconds)
        timing = time_calls(_gpu.waiting_for(function, function()), seconds)
        self._figures["latency"] = Figure(timing.median, "s", "measured", timing.spread)
        self._note_threads()
        return timing.median

    def log(self, **measurements: Any) -> None:
        """Record anything else, such as `accuracy=0.91`. It is read by name, as in any table."""
        for name, value in measurements.items():
            self._check_name(name)
            if name in self._figures and self._figures[name].how:
                raise StrepError(f"{name!r} is already measured in this run. Use another name.")
            self._figures[name] = Figure(measurement(name, value))

    def _state(self, name: str, figure: Figure) -> None:
        self._check_name(name)
        self._figures[name] = figure

    def _check_phase(self, name: object) -> None:
        if not isinstance(name, str) or not name.strip():
            raise StrepError(f"A phase has a name, not {name!r}. Write run.phase('train'), say.")
        if name in self._open_phases:
            raise StrepError(f"The phase {name!r} is already open. Name the inner one otherwise.")
        for kind in ("time", "memory", "energy"):
            column = f"{name}_{kind}"
            self._check_name(column)
            if column in self._figures and not self._figures[column].how:
                raise StrepError(f"{column!r} is already logged. Give the phase another name.")

    def _check_name(self, name: str) -> None:
        if self._closed:
            raise StrepError("This run has ended. Measure and log inside its `with` block.")
        if name in RESERVED or name in self._settings:
            raise StrepError(
                f"{name!r} describes the run, so it cannot be a measurement too. Use another name."
            )

    def _close(self, reason: str | None) -> Record:
        self._closed = True
        settings, threads = dict(self._settings), self._note_threads()
        return Record(
            method=self._method,
            environment=str(settings.pop("environment", None) or _machine.name(threads.limit)),
            settings=settings,
            status="failed" if reason else "finished",
            figures=self._figures,
            machine=_machine.facts(threads.used),
            details=self._details,
            reason=reason,
            test_ratio=self._test_ratio,
        )


def _joined(earlier: Figure | None, later: Figure) -> Figure:
    if earlier is None or later.value is None:
        return later
    if earlier.value is None:
        return earlier
    values = float(earlier.value), float(later.value)
    weaker = earlier if earlier.how in ("sampled", "estimated") else later
    return replace(weaker, value=max(values) if later.unit == "B" else sum(values))
