"""One open run: its phases, its latency and whatever else is logged."""

import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..core.errors import StrepError, shorten
from ..core.schema import is_number
from ..reading.formats.runs_file import Figure, Plain, Record
from . import _gpu, _machine, _memory
from ._energy import EnergyMeter
from ._latency import time_calls

_RESERVED = ("method", "status", "environment", "dataset", "task", "seed", "fold")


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
        self._settings = {name: _setting(value) for name, value in settings.items()}
        self._figures: dict[str, Figure] = {}
        self._open_phases: set[str] = set()
        self._closed = False

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        """Record `<name>_time` in seconds, `<name>_memory` in bytes and `<name>_energy` in joules.

        Memory is the peak above the phase's start. Phases may be nested. One that is entered
        again adds to its time and energy, and keeps its highest peak.
        """
        self._check_phase(name)
        found: dict[str, Figure] = {}
        self._open_phases.add(name)
        try:
            with ExitStack() as meters:
                _gpu.synchronise()
                meters.enter_context(_memory.watching(found))
                meters.enter_context(_gpu.watching(found))
                if self._meter:
                    meters.enter_context(self._meter.watching(found))
                start = time.perf_counter()
                yield
                _gpu.synchronise()
                found["time"] = Figure(time.perf_counter() - start, "s", "measured")
        finally:
            self._open_phases.remove(name)
        for kind in sorted(found, key=lambda kind: (kind != "time", "energy" in kind, len(kind))):
            column = f"{name}_{kind}"
            self._figures[column] = _joined(self._figures.get(column), found[kind])

    def latency(self, function: Callable[[], object], *, seconds: float = 1.0) -> float:
        """Warm `function` up, call it for about `seconds`, and log the median as `latency`."""
        self._check_name("latency")
        if not callable(function):
            raise StrepError(
                f"latency takes a function, not a {type(function).__name__}. "
                "Write run.latency(lambda: model(batch))."
            )
        if not is_number(seconds) or seconds <= 0:
            raise StrepError(f"seconds is {seconds!r}. Give a number above 0, such as 1.0.")
        median, spread = time_calls(_gpu.waiting_for(function), seconds)
        self._figures["latency"] = Figure(median, "s", "measured", spread)
        return median

    def log(self, **measurements: Any) -> None:
        """Record anything else, such as `accuracy=0.91`. It is read by name, as in any table."""
        for name, value in measurements.items():
            self._check_name(name)
            if name in self._figures and self._figures[name].how:
                raise StrepError(f"{name!r} is already measured in this run. Use another name.")
            self._figures[name] = Figure(_measurement(name, value))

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
        if name in _RESERVED or name in self._settings:
            raise StrepError(
                f"{name!r} describes the run, so it cannot be a measurement too. Use another name."
            )

    def _close(self, status: str) -> Record:
        self._closed = True
        settings = dict(self._settings)
        return Record(
            method=self._method,
            environment=str(settings.pop("environment", None) or _machine.name()),
            settings=settings,
            status=status,
            figures=self._figures,
            machine=_machine.facts(),
        )


def _joined(earlier: Figure | None, later: Figure) -> Figure:
    if earlier is None or later.value is None:
        return later
    if earlier.value is None:
        return earlier
    values = float(earlier.value), float(later.value)
    weaker = earlier if earlier.how in ("sampled", "estimated") else later
    return replace(weaker, value=max(values) if later.unit == "B" else sum(values))


def _unwrapped(value: Any) -> Any:
    """The number in a NumPy scalar, or in an array or tensor of one element."""
    if hasattr(value, "shape") and math.prod(value.shape) == 1:
        value = value.item() if hasattr(value, "item") else np.asarray(value).item()
    not_finite = isinstance(value, float) and not math.isfinite(value)
    return None if not_finite or value is pd.NA else value


def _setting(value: Any) -> Plain:
    value = _unwrapped(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if hasattr(value, "__fspath__"):  # a path may hold the user's name
        return str(getattr(value, "name", "")) or None
    text = getattr(value, "__name__", str(value))
    return type(value).__name__ if " at 0x" in text else text  # an address differs in every run


def _measurement(name: str, value: Any) -> Plain:
    value = _unwrapped(value)
    if value is None or isinstance(value, str | int | float):
        return value
    if is_number(value):
        return float(value)
    raise StrepError(
        f"{name}={shorten(repr(value))} is no single number. Log its mean or its last value, say."
    )
