"""`models`: trained models, each measured in fresh processes of its own."""

import inspect
import os
import pickle
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

import cloudpickle
import psutil

from ..core.errors import StrepError, listing, shorten
from ..core.notices import Notice, warn
from ..core.schema import is_whole
from ..files import PathLike
from ..reading.formats.runs import ASKED, about_threads
from ..reading.formats.runs_file import Plain, Record
from . import _machine, _worker
from ._latency import check_seconds
from ._runs import Runs, about_failures
from ._values import digest, reason_of, setting
from ._worker import Job, Step, for_each

_THREADS = ("OMP_NUM", "MKL_NUM", "OPENBLAS_NUM", "BLIS_NUM", "VECLIB_MAXIMUM")


def models(
    loaders: Mapping[str, Callable[[], Any]],
    inputs: Any,
    *,
    quality: Callable[[Any], Mapping[str, Any]] | None = None,
    batch_sizes: Iterable[int] = (1,),
    threads: int | None = None,
    repeats: int = 3,
    seconds: float = 1.0,
    timeout: float | None = None,
    dataset: str | None = None,
    path: PathLike | None = None,
    energy: bool = False,
) -> Runs:
    """Load each model in a fresh process, and record what a call costs and how good it is.

    Args:
        loaders: By name, functions without arguments. Each returns something callable, something
            with `predict`, or an ONNX Runtime session. PyTorch runs without gradients.
        inputs: A function from a batch size to a batch, or an array or frame whose first rows are
            taken. A tuple is spread as arguments, and a dict as keywords.
        quality: From a loaded model to a mapping such as `{"accuracy": 0.91}`; called once each.
        batch_sizes: Each is a task of its own.
        threads: For BLAS, OpenMP and PyTorch. The number is part of the environment.
        repeats: The processes per model. The models take turns.
        seconds: How long each batch size is timed in each process.
        timeout: The seconds after which a process is ended. A model that takes longer, raises or
            crashes is a failed run, and the others go on.
        dataset: The data's name, for a file that holds several datasets.
        path, energy: As for `Runs`. Without a path, an interrupt returns the finished runs.

    Returns:
        `Runs` with the quality, `latency`, `latency_p95`, `memory`, and where they can be known
        `gpu_memory`, `energy` per call and `model_size`; unscored, `throughput` and `load_time`.
    """
    from tqdm.auto import tqdm

    sizes = [*batch_sizes] if isinstance(batch_sizes, Iterable) else [batch_sizes]
    _check(loaders, quality, sizes, threads, repeats, seconds, timeout)
    threads, sizes = threads and int(threads), sorted({*map(int, sizes)})
    batches, judge = {size: _batch(inputs, size) for size in sizes}, _pickled(quality, "quality")
    shapes = digest(
        for_each(pickle.loads(batches[sizes[0]][1]), lambda one: getattr(one, "shape", ())[1:])
    )
    shared = Record(
        method="",
        settings={} if dataset is None else {"dataset": setting(dataset)},
        environment=_machine.name(threads or _machine.inherited_limit()),
        status="finished",
        figures={},
        machine={ASKED: threads} if threads else {},
    )
    entrants = [
        _Model(
            Job(_pickled(loader, f"The loader {name!r}"), batches, judge, threads, seconds, energy),
            replace(shared, method=str(name), details={"loader": digest(loader), "inputs": shapes}),
        )
        for name, loader in loaders.items()
    ]
    runs, records = Runs(path, energy=energy), list[Record]()
    try:
        with tqdm([*product(range(repeats), entrants)], "Measuring", unit="run") as progress:
            for repeat, model in progress:
                progress.set_postfix_str(shorten(model.record.method, 30))
                records += (found := [*model.measure(repeat, timeout)])
                runs._keep(*found)
    except KeyboardInterrupt:
        if path is not None:
            raise
        warn([Notice("interrupted", "Interrupted: these are the runs that finished.", warns=True)])
    warn(_notices(records, [model.record.method for model in entrants if model.disturbed]))
    return runs


@dataclass
class _Model:
    job: Job
    record: Record
    """What all its runs share; after the first, that includes its quality."""
    disturbed: bool = False

    def measure(self, repeat: int, timeout: float | None) -> Iterator[Record]:
        steps, judged = _measured(self.job, timeout)
        if judged and judged.mistake:
            raise StrepError(judged.mistake)
        if judged and not judged.failure:
            self.job = replace(self.job, quality=None)
            self.record = replace(self.record, figures=judged.figures)
        for size, step in sorted(steps.items()):
            self.disturbed |= step.disturbed
            failure = step.failure or (judged.failure if judged else None)
            own: dict[str, Plain] = {
                "task": f"batch size {size}",
                "batch_size": size,
                "repeat": repeat,
            }
            yield replace(
                self.record,
                settings={**self.record.settings, **own},
                status="failed" if failure else "finished",
                figures={} if failure else {**self.record.figures, **step.figures},
                machine={**_machine.facts(step.threads), **self.record.machine},
                reason=failure,
            )


def _notices(records: list[Record], disturbed: list[str]) -> Iterator[Notice]:
    yield from about_failures({r.method: r.reason for r in records if r.reason})
    yield from about_threads(records)
    if disturbed:
        finding = f"Most calls of {listing(disturbed)} had to wait for a processor."
        fix = "For times that repeat, close other programs, or use fewer cores at once."
        yield Notice("busy", finding, warns=True, fix=fix)


def _check(
    loaders: Any,
    quality: Any,
    sizes: list[Any],
    threads: Any,
    repeats: Any,
    seconds: Any,
    timeout: Any,
) -> None:
    mend = "Write {'net': lambda: load_net()}, or {'net': lambda: net} for a model that is at hand."
    if not isinstance(loaders, Mapping) or not loaders:
        raise StrepError(f"loaders is {shorten(repr(loaders))}, not functions by name. {mend}")
    for name, loader in loaders.items():
        if not _takes_nothing(loader):
            raise StrepError(f"The loader {name!r} is no function without arguments. {mend}")
    if quality is not None and not callable(quality):
        raise StrepError("quality is no function. Write quality=lambda model: {'accuracy': …}.")
    counts = [("repeats", repeats), *(("A batch size", size) for size in sizes or [None])]
    for name, count in counts if threads is None else [*counts, ("threads", threads)]:
        if not is_whole(count, 1):
            raise StrepError(f"{name} is {count!r}. Give a whole number above 0.")
    check_seconds(seconds)
    check_seconds(1 if timeout is None else timeout, "timeout")


def _takes_nothing(loader: Any) -> bool:
    """A PyTorch module's signature accepts any call, and a built-in function has none."""
    try:
        with suppress(ValueError):
            inspect.signature(loader).bind()
    except TypeError:
        return False
    return isinstance(loader, type) or not hasattr(loader, "forward")


def _batch(inputs: Any, size: int) -> tuple[bytes, bytes]:
    """Made here, so that all models get the same rows and none pays for the whole dataset."""

    def first_rows(part: Any) -> Any:
        shape = (len(part),) if type(part) is list else getattr(part, "shape", None)
        rows = shape[0] if shape else None
        if rows is None and part is not inputs:  # an option among the arguments
            return part
        if (rows or 0) < size:
            raise StrepError(
                f"inputs has {rows or 'no'} rows, too few for the batch size {size}. Give a longer "
                "array or frame, or a function from a batch size to a batch."
            )
        return getattr(part, "iloc", part)[:size]

    def as_array(part: Any) -> Any:
        with suppress(AttributeError, TypeError):  # it is no tensor, or NumPy lacks its type
            return part.numpy(force=True)
        return part

    batch = inputs(size) if callable(inputs) else for_each(inputs, first_rows)
    # A slice of a tensor would be pickled with all of its storage.
    batch = for_each(batch, lambda part: part.detach().clone() if hasattr(part, "detach") else part)
    return _pickled(batch, "A batch"), _pickled(for_each(batch, as_array), "A batch")


def _pickled(value: Any, what: str) -> bytes:
    try:
        return bytes(cloudpickle.dumps(value))
    except Exception as error:
        raise StrepError(
            f"{what} cannot be sent to another process ({reason_of(error)}). Make the object that "
            "it uses, such as a session or an open file, inside the function."
        ) from error


def _measured(job: Job, timeout: float | None) -> tuple[dict[int, Step], Step | None]:
    """Each batch size's step, and that of `quality`. After a failure, a new process goes on."""
    found: dict[int, Step] = {}
    while True:
        left = {size: batch for size, batch in job.batches.items() if size not in found}
        if not left and (job.quality is None or all(step.failure for step in found.values())):
            return found, None
        loaded, *steps = _in_a_process(replace(job, batches=left), timeout)
        if loaded.failure:
            return found | dict.fromkeys(left, loaded), None if job.quality is None else loaded
        for size, step in zip(left, steps, strict=False):
            found[size] = replace(step, figures={**step.figures, **loaded.figures})
        if len(steps) > len(left):
            return found, steps[len(left)]
        if steps[-1].timed_out:
            found = dict.fromkeys(job.batches, steps[-1]) | found  # larger batches take no less


def _in_a_process(job: Job, timeout: float | None) -> list[Step]:
    """The steps that it got through, and then the failure, if there was one."""
    variables = {f"{name}_THREADS": str(job.threads) for name in _THREADS if job.threads}
    variables |= {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "PYTHONHASHSEED": "0"}
    with tempfile.TemporaryDirectory() as folder, Path(folder, "steps").open("w+b") as file:
        Path(folder, "job").write_bytes(pickle.dumps(job))
        command = [sys.executable, "-P", "-c", f"import {_worker.__name__} as w; w.main()", folder]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, env=os.environ | variables, start_new_session=True
        ) as process:
            try:
                ending = Step(failure=_crash(process.wait(timeout)))
            except subprocess.TimeoutExpired:
                ending = Step(
                    failure=f"Timeout: it ran for over {timeout} seconds.", timed_out=True
                )
            finally:
                _end(process)
        steps: list[Step] = []
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                steps.append(pickle.load(file))
    if steps and steps[-1].failure:
        return steps
    return [*steps, ending][: 1 + len(job.batches) + (job.quality is not None)]


def _crash(status: int) -> str:
    if status >= 0:
        return f"Crash: its process exited with status {status}."
    hint = ", as when memory runs out" * (status == -9)
    return f"Crash: its process was killed by signal {-status} ({signal.strsignal(-status)}){hint}."


def _end(process: "subprocess.Popen[bytes]") -> None:
    """With all that it started. Only its group still holds those whose parent has crashed."""
    with suppress(psutil.Error):
        for child in psutil.Process(process.pid).children(True) if process.poll() is None else ():
            child.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
