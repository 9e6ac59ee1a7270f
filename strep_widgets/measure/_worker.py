"""The process in which `models` measures one model. It imports no framework itself."""

import asyncio
import inspect
import os
import pickle
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np
import pandas as pd
import psutil

from ..core.errors import StrepError, shorten
from ..reading.formats.runs_file import Figure
from . import _gpu, _machine, _memory
from ._children import Usage
from ._energy import EnergyMeter
from ._latency import time_calls
from ._values import RESERVED, measurement, reason_of

_OWN = "batch_size repeat latency latency_p95 memory gpu_memory energy throughput load_time threads"


@dataclass(frozen=True)
class Job:
    """The user's objects stay pickled until needed, so that only the model's memory counts."""

    loader: bytes
    batches: Mapping[int, tuple[bytes, bytes]]
    """By size, in rising order: as given, and with arrays in place of tensors."""
    quality: bytes | None
    """None once the model's quality and size are known."""
    threads: int | None
    seconds: float
    energy: bool


@dataclass(frozen=True)
class Step:
    """What is found in turn: on loading, for each batch, and of the model's size and quality."""

    figures: Mapping[str, Figure] = field(default_factory=dict)
    threads: int | None = None
    disturbed: bool = False
    failure: str | None = None
    timed_out: bool = False
    mistake: str | None = None
    """In the call of `models`, which no other model would get past either."""


def main() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    folder = Path(sys.argv[1])
    job = pickle.loads((folder / "job").read_bytes())
    with (folder / "steps").open("ab", buffering=0) as file:
        try:
            for step in _steps(job):
                file.write(pickle.dumps(step))
        except BaseException as error:  # noqa: BLE001 (the model's own code may raise anything)
            file.write(pickle.dumps(Step(failure=reason_of(error))))
    sys.stdout.flush()
    os._exit(0)  # a thread that the model left running would keep the process alive


def _end_with_parent() -> None:
    os.read(0, 1)  # nothing is ever sent, so this returns when the parent has gone
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def _steps(job: Job) -> Iterator[Step]:
    meter = EnergyMeter() if job.energy else None
    time_calls(int, 0.001), _machine.threads(), Usage.now()  # what these load is not the model's
    idle = _memory.idle_level()
    start, loader = time.perf_counter(), pickle.loads(job.loader)
    if job.threads and (torch := sys.modules.get("torch")):
        torch.set_num_threads(job.threads)
    model = loader()
    _gpu.synchronise()
    loaded = Figure(time.perf_counter() - start, "s", "measured", unscored=True)
    function = _function_of(model)
    yield Step({"load_time": loaded})
    for size, (given, arrays) in job.batches.items():
        call = _call(function, model, pickle.loads(given if callable(model) else arrays))
        _without_gradients()
        call = _gpu.waiting_for(*_to_its_end(call))
        _without_gradients()  # the first call may have imported PyTorch
        yield replace(_timed(call, size, job.seconds, meter, idle), threads=_threads(model))
        del call
    if job.quality is not None:
        yield _judged(model, pickle.loads(job.quality))


def _without_gradients() -> None:
    if torch := sys.modules.get("torch"):
        torch.set_grad_enabled(False)


def _is_module(model: Any) -> bool:
    return "torch" in sys.modules and isinstance(model, sys.modules["torch"].nn.Module)


def _is_session(model: Any) -> bool:
    return hasattr(model, "run") and hasattr(model, "get_inputs")


def _function_of(model: Any) -> Any:
    if _is_session(model):
        names = [one.name for one in model.get_inputs()]
        return lambda *given, **named: model.run(
            None, dict(zip(names, given, strict=False)) | named
        )
    if not callable(model) and not hasattr(model, "predict"):
        raise TypeError(
            f"The loader returned a {type(model).__name__}, which is not callable and has no "
            "predict. Return the model, or a function of a batch."
        )
    return model if callable(model) else model.predict


def for_each(batch: Any, change: Callable[[Any], Any]) -> Any:
    """The batch with each of its arguments changed."""
    if isinstance(batch, Mapping):
        return {name: change(part) for name, part in batch.items()}
    return tuple(map(change, batch)) if isinstance(batch, tuple) else change(batch)


def _as_tensor(weights: Any, part: Any) -> Any:
    """An array or a frame, on the device of a module's weights and in their precision."""
    part = part.to_numpy(copy=True) if isinstance(part, pd.DataFrame) else part
    if not isinstance(part, np.ndarray):
        return part
    floats = weights is not None and weights.is_floating_point() and part.dtype.kind == "f"
    device = getattr(weights, "device", None)
    return sys.modules["torch"].as_tensor(
        part, dtype=weights.dtype if floats else None, device=device
    )


def _to_its_end(call: Callable[[], Any]) -> tuple[Callable[[], object], object]:
    """A generator or a coroutine has done nothing when it returns. With the first call's result."""

    async def drained(result: Any) -> object:
        return [one async for one in result] if inspect.isasyncgen(result) else await result

    first = call()
    if inspect.isgenerator(first):
        return lambda: [*call()], [*first]
    if inspect.isawaitable(first) or inspect.isasyncgen(first):
        run = asyncio.new_event_loop().run_until_complete
        return lambda: run(drained(call())), run(drained(first))
    return call, first


def _call(function: Any, model: Any, batch: Any) -> Callable[[], object]:
    if _is_module(model):  # so that the same arrays serve every kind of model
        batch = for_each(batch, partial(_as_tensor, next(model.parameters(), None)))
    if isinstance(batch, Mapping):
        return partial(function, **batch)
    return partial(function, *batch) if isinstance(batch, tuple) else partial(function, batch)


def _timed(call: Any, size: int, seconds: float, meter: EnergyMeter | None, idle: int) -> Step:
    # glibc hands large blocks back after every call until it has freed a larger one, and the page
    # faults can triple a call's time. This puts it where any long-running process ends up.
    np.empty(32_000_000, np.uint8)
    energies: dict[str, Figure] = {}
    before = Usage.now()
    with meter.watching(energies) if meter else nullcontext():
        timing = time_calls(call, seconds)
    figures = {
        "latency": Figure(timing.median, "s", "measured"),
        "latency_p95": Figure(timing.p95, "s", "measured"),
        "memory": _memory.figure(_memory.process_peak() - idle, before),
        **_gpu.process_peak(),
    }
    for name, total in energies.items():
        figures[name] = replace(total, value=total.value and float(total.value) / timing.calls)
    figures["throughput"] = Figure(size / timing.median, "items/s", "measured", unscored=True)
    return Step(figures, disturbed=timing.disturbed)


def _threads(model: Any) -> int:
    if _is_session(model):  # ONNX Runtime has a pool of its own: a thread a core, unless told
        usual = min(psutil.cpu_count(logical=False) or 1, _machine.cores())
        return int(model.get_session_options().intra_op_num_threads or usual)
    if _is_module(model):
        return int(sys.modules["torch"].get_num_threads())
    return _machine.threads().used


def _size(model: Any) -> dict[str, Figure]:
    """Nothing for a plain function, whose weights may be anywhere."""
    model, size = getattr(model, "__self__", model), 0
    with suppress(Exception):  # it cannot be pickled, say
        if _is_module(model):
            held = [
                t for v in model.state_dict().values() for t in (v if type(v) is tuple else [v])
            ]
            size = sum({t.data_ptr(): t.nbytes for t in held if hasattr(t, "data_ptr")}.values())
        elif _is_session(model):
            size = _size_of_onnx(model)
        elif hasattr(model, "predict"):
            size = len(cloudpickle.dumps(model))
    return {"model_size": Figure(size, "B", "measured", once=True)} if size else {}


def _size_of_onnx(session: Any) -> int:
    """A session tells its source only in private attributes. Weights may lie in files beside it."""
    path = Path(session._model_path or "")
    graph = session._model_bytes or path.read_bytes()
    found = re.finditer(rb"\n\x08location\x12(.)", graph, re.DOTALL)
    files = {graph[one.end() : one.end() + one[1][0]].decode() for one in found}
    return len(graph) + sum((path.parent / name).stat().st_size for name in files)


def _judged(model: Any, quality: Any) -> Step:
    _without_gradients()
    size, found = _size(model), {} if quality is None else quality(model)
    if not isinstance(found, Mapping):
        mend = "Return a mapping, as in {'accuracy': 0.91}."
        return Step(mistake=f"quality returned {shorten(repr(found))}, which has no name. {mend}")
    if taken := {*found} & {*RESERVED, *_OWN.split()}:
        return Step(mistake=f"quality returned {taken.pop()!r}, a column of the runs. Rename it.")
    try:
        return Step(size | {str(n): Figure(measurement(n, v), once=True) for n, v in found.items()})
    except StrepError as error:
        return Step(mistake=f"In what quality returned, {error}")
