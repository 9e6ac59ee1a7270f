"""GPUs, where the user's own code already uses them. Nothing here imports a framework."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from ..reading.formats.runs_file import Figure
from ._memory import RESOLUTION, HighWaterMark


def cuda() -> Any:
    """`torch.cuda` once it is in use, or else None. Asking earlier would start CUDA."""
    module = getattr(sys.modules.get("torch"), "cuda", None)
    return module if module is not None and module.is_initialized() else None


def _devices() -> list[int]:
    """Those that hold tensors. Touching another would make a context on it."""
    if not (module := cuda()):
        return []
    return [n for n in range(module.device_count()) if module.max_memory_allocated(n)]


def _waits() -> list[Callable[[], object]]:
    """A call returns before the GPU has done its work. These wait for it."""
    if module := cuda():
        return [partial(module.synchronize, n) for n in _devices()] or [module.synchronize]
    with suppress(KeyError, AttributeError):
        torch = sys.modules["torch"]
        return [torch.mps.synchronize] if torch.backends.mps.is_available() else []
    return []


def synchronise() -> None:
    for wait in _waits():
        wait()


def waiting_for(function: Callable[[], object], first: object) -> Callable[[], object]:
    """`function`, which ends only when the GPU has. Its `first` call may have started CUDA."""
    waits, jax = _waits(), sys.modules.get("jax")

    def finish(result: object) -> None:
        if jax:
            jax.block_until_ready(result)
        for wait in waits:
            wait()

    finish(first)
    return (lambda: finish(function())) if waits or jax else function


def release_workspaces() -> None:
    """PyTorch keeps cuBLAS's workspaces, so only the first run of a process would pay for them.

    Only a private call frees them; without it they stay. So they do once a CUDA graph has a pool
    of memory, since the graph may point into them.
    """
    with suppress(AttributeError, KeyError):
        if cuda() and not any(any(s["segment_pool_id"]) for s in cuda().memory_snapshot()):
            sys.modules["torch"]._C._cuda_clearCublasWorkspaces()


def _read() -> tuple[int, int]:
    module, devices = cuda(), _devices()
    levels = sum(module.memory_allocated(n) for n in devices)
    return levels, sum(module.max_memory_allocated(n) for n in devices)


def _reset() -> None:
    for device in _devices():
        cuda().reset_peak_memory_stats(device)


_MARK = HighWaterMark(_read, _reset)


@contextmanager
def watching(found: dict[str, Figure]) -> Iterator[None]:
    """Adds "gpu_memory" to `found`, if CUDA is in use by the end."""
    with _MARK.watching() as peak:
        yield
    found |= _figures(peak.highest - peak.start)


def process_peak() -> dict[str, Figure]:
    """The "gpu_memory" since the process began, if CUDA is in use."""
    return _figures(_read()[1])


def _figures(peak: int) -> dict[str, Figure]:
    return {"gpu_memory": Figure(max(peak, RESOLUTION), "B", "measured")} if cuda() else {}
