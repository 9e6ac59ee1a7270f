"""Energy, from CodeCarbon's offline tracker. Its online trackers call out, and are never used."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..core.errors import StrepError
from ..reading.formats.runs_file import Figure
from . import _gpu, _machine

_JOULES_PER_KWH = 3.6e6
_COUNTER_MODES = ("intel_rapl", "windows_emi")
_POLL_SECONDS = 30.0
"""A counter wraps around within minutes under load, and only one wrap per reading can be seen."""
_GPU_SECONDS = 0.5
"""NVML's counter advances in steps of 20 to 100 ms, so a shorter span gets a random figure."""
_TOO_SHORT = "the work was too short for the steps of the energy counter"

_OFFLINE: dict[str, Any] = {
    # Each is stated, so that no configuration file can switch on the network or an output.
    "country_iso_code": "DEU",  # required, and bears only on emissions, which are not used
    "cloud_provider": None,
    "region": None,
    "output_methods": [],
    "output_dir": ".",
    "emissions_endpoint": None,
    "electricitymaps_api_token": "",
    "use_national_grid_eso_api": False,
    "live_output_file": None,
    # Nor change what the figure means.
    "pue": 1.0,
    "tracking_mode": "machine",
    "gpu_ids": None,
    "rapl_prefer_psys": False,  # it holds more than the packages, perhaps the GPU too
    "rapl_include_dram": False,
    "force_cpu_power": None,
    "force_mode_cpu_load": False,
    "force_mode_constant": False,
    "allow_multiple_runs": True,
    "log_level": "error",
}


class EnergyMeter:
    """Running totals in joules. CodeCarbon's tasks cannot nest, so each reading starts the next."""

    def __init__(self) -> None:
        try:
            from codecarbon import OfflineEmissionsTracker
        except ImportError as error:
            raise StrepError(
                "Measuring energy needs CodeCarbon, which the extra 'energy' holds. Install it "
                'with: pip install "codecarbon~=3.3.3"'
            ) from error
        logging.getLogger("codecarbon").setLevel(logging.ERROR)
        self._tracker = OfflineEmissionsTracker(**_OFFLINE, output_handlers=[])
        self._lock = threading.Lock()
        self._phases = 0
        self._cpu = self._gpu = self._all = 0.0
        self._tracker.start_task()  # finds the hardware, which no phase should pay for
        self._tracker.stop_task()

    @contextmanager
    def watching(self, found: dict[str, Figure]) -> Iterator[None]:
        """Adds "energy" to `found`, and "gpu_energy" where only the GPUs have counters."""
        ended = threading.Event()
        threading.Thread(target=self._poll, args=(ended,), daemon=True).start()
        start, began = self._read(opening=1), time.perf_counter()
        try:
            yield
        finally:
            ended.set()
            end = self._read(opening=-1)
        cpu, gpu, everything = (after - before for before, after in zip(start, end, strict=True))
        cpu_counted, gpus = self._counters()
        if _machine.visible_gpus() == []:  # CodeCarbon takes that for all of them
            gpus, gpu, everything = [], 0.0, everything - gpu
        expected = _machine.gpus() or ["PyTorch's"] * bool(_gpu.cuda())
        # A slice shares its card's counter with the other slices.
        gpus_counted = all(gpus) and len(gpus) >= len(expected) and not _machine.on_a_slice()
        short = bool(gpus) and time.perf_counter() - began < _GPU_SECONDS
        if cpu_counted and gpus_counted:  # the share of RAM is always modelled, and stays out
            found["energy"] = _figure(0 if short else cpu + gpu, "counted")
            return
        found["energy"] = _figure(0 if short else everything, "estimated")
        if gpus and gpus_counted:
            found["gpu_energy"] = _figure(0 if short else gpu, "counted")

    def _poll(self, ended: threading.Event) -> None:
        while not ended.wait(_POLL_SECONDS):
            self._read(opening=0)

    def _read(self, opening: int) -> tuple[float, float, float]:
        with self._lock:
            if self._phases:
                used = self._tracker.stop_task()
                self._cpu += used.cpu_energy * _JOULES_PER_KWH
                self._gpu += used.gpu_energy * _JOULES_PER_KWH
                self._all += used.energy_consumed * _JOULES_PER_KWH
            self._phases += opening
            if self._phases:
                self._tracker.start_task()
            return self._cpu, self._gpu, self._all

    def _counters(self) -> tuple[bool, list[bool]]:
        """Whether the processor has a counter, and each GPU that CodeCarbon adds up.

        It tells that only in private attributes, which are read here alone. Without them, every
        figure is taken for an estimate.
        """
        parts = getattr(self._tracker, "_hardware", ())
        gpus = [
            device
            for part in parts
            for device in getattr(getattr(part, "devices", None), "devices", ())
            if getattr(part, "gpu_ids", None) is None or device.gpu_index in part.gpu_ids
        ]
        return (
            any(getattr(part, "_mode", None) in _COUNTER_MODES for part in parts),
            [not getattr(device, "_use_power_fallback", True) for device in gpus],
        )


def _figure(joules: float, how: str) -> Figure:
    return Figure(joules, "J", how) if joules > 0 else Figure(None, "J", how, lacking=_TOO_SHORT)
