"""`Runs`: measured runs, in memory or in a file that only ever grows, and one that is open."""

import os
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..core.errors import StrepError, counted, shorten
from ..core.notices import Notice, warn
from ..core.schema import NO_MATHJAX
from ..files import PathLike, as_path
from ..reading.formats.runs import frame_of, table_of
from ..reading.formats.runs_file import Figure, Record, line_of, records_in
from ..reading.results import Results, results_of
from . import _gpu, _machine, _memory
from ._energy import EnergyMeter
from ._latency import check_seconds, time_calls
from ._values import RESERVED, fingerprints, measurement, reason_of, setting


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


class Runs:
    """Measured runs, which `score` and the explorer take as `data`.

    Args:
        path: A file that gets a line for each finished run. An existing one is continued, and
            several processes or machines may add to it.
        energy: Measure each phase's energy too, with CodeCarbon.
    """

    def __init__(self, path: PathLike | None = None, *, energy: bool = False) -> None:
        if not isinstance(energy, bool):
            raise StrepError(f"energy is True or False, not {energy!r}.")
        self._path = None if path is None else as_path(path).absolute()
        self._in_memory: list[Record] = []
        self._meter = EnergyMeter() if energy else None
        if self._path:
            _append(self._path, b"")  # so that a bad path fails before anything is measured
            warn(self._read()[1])

    @contextmanager
    def record(self, method: str, **settings: Any) -> Iterator[Run]:
        """One run, as in `with runs.record("resnet50", seed=0, lr=0.1) as run:`.

        `dataset`, `task`, `seed` and `fold` have their usual roles, `environment` replaces the
        machine's name, and other settings are attributes. An exception passes through, and the
        run is kept as failed.
        """
        run, reason = Run(method, settings, self._meter), None
        try:
            yield run
        except BaseException as error:
            reason = reason_of(error)
            raise
        finally:
            self._keep(run._close(reason))

    @property
    def frame(self) -> pd.DataFrame:
        """A row per run: `method`, the settings, `environment`, `status` and the measurements."""
        return frame_of(self._read()[0])

    def _keep(self, *records: Record) -> None:
        """What a full disk refuses stays in memory, and is written with the next run."""
        self._in_memory += (replace(record, id=uuid.uuid4().hex) for record in records)
        while self._path and self._in_memory:
            _append(self._path, line_of(self._in_memory[0]))
            del self._in_memory[0]

    def _read(self) -> tuple[list[Record], tuple[Notice, ...]]:
        if not self._path:
            return list(self._in_memory), ()
        try:
            records, notices = records_in(self._path.read_bytes(), self._path.name)
        except OSError as error:
            raise StrepError(
                f"Cannot read the runs in {str(self._path)!r}: {error.strerror}. Put the file "
                "back, or start anew with measure.Runs(path)."
            ) from error
        written = {record.id for record in records}
        return [*records, *(one for one in self._in_memory if one.id not in written)], notices

    def _strep_results_(self) -> Results:
        return results_of(table_of(*self._read()), private=True)

    def __len__(self) -> int:
        return len(self._read()[0])

    def __repr__(self) -> str:
        frame = self.frame
        return f"{counted(len(frame), 'run')}\n{frame!r}" if len(frame) else "No runs yet"

    def _repr_html_(self) -> str:
        frame = self.frame
        table = frame.to_html(max_rows=12, classes=NO_MATHJAX)
        return f"<p>{counted(len(frame), 'run')}</p>{table}"


def about_failures(reasons: Mapping[str, str]) -> Iterator[Notice]:
    for name, why in reasons.items():
        yield Notice("failed", f"{name!r} failed, and is kept as a failed run. {why}", warns=True)


def _append(path: Path, line: bytes) -> None:
    """In one write to a file opened for appending, so that two processes' lines never mix."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b", buffering=0) as file:
            if line and file.seek(0, os.SEEK_END):
                file.seek(-1, os.SEEK_END)
                line = line if file.read(1) == b"\n" else b"\n" + line  # after a torn line
            if file.write(line) != len(line):
                raise OSError(0, "only part of a line fitted")
            os.fsync(file.fileno())
    except OSError as error:
        raise StrepError(
            f"Cannot write the runs to {str(path)!r}: {error.strerror}. Choose another file name "
            "or folder."
        ) from error
