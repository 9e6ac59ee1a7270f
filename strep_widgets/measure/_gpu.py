"""PyTorch on CUDA, where the user's own code already uses it. Nothing here imports a framework."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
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


def _busy() -> list[int | None]:
    """None is the current device."""
    return [*_devices()] or [None]


def synchronise() -> None:
    """A call returns before the GPU has done its work."""
    if module := cuda():
        for device in _busy():
            module.synchronize(device)


def waiting_for(function: Callable[[], object]) -> Callable[[], object]:
    """`function`, which ends only when the GPU has. It is called once, since it may start CUDA."""
    function()
    if not (module := cuda()):
        return function
    devices = _busy()

    def call() -> None:
        function()
        for device in devices:
            module.synchronize(device)

    return call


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
    if cuda():
        found["gpu_memory"] = Figure(max(peak.highest - peak.start, RESOLUTION), "B", "measured")
