"""What this process may use of the machine. No host name, user name or path is part of it."""

import math
import os
import platform
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import psutil
from threadpoolctl import threadpool_info

from ..core.errors import counted
from ..reading.formats.runs_file import Plain
from . import _gpu

_LIBRARIES = "numpy scikit-learn torch tensorflow jax xgboost lightgbm catboost onnxruntime"
_DECORATION = re.compile(r"\((R|TM)\)|\b(CPU|Processor|\d+-Core)\b|@(?= *\d)", re.IGNORECASE)
_CGROUPS, _MEMBERSHIP = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")


class Threads(NamedTuple):
    used: int
    limit: int | None
    """The same number, unless it is what the libraries would take anyway."""


def name(threads: int | None) -> str:
    """Such as "NVIDIA H100, AMD EPYC 9654, 16 cores, 4 threads"."""
    cards = [f"{n} × {gpu}" if n > 1 else gpu for gpu, n in Counter(gpus()).items()]
    if not cards and (cuda := _gpu.cuda()):  # nvidia-smi does not know it, as under ROCm
        cards = [str(cuda.get_device_name())]
    limit = [counted(threads, "thread")] if threads else []
    return ", ".join([*cards, _processor(), counted(cores(), "core"), *limit])


def facts(threads: int | None) -> dict[str, Plain]:
    limits = [*_cgroup("memory.max"), *_cgroup("memory.limit_in_bytes", "memory")]
    memory = min(psutil.virtual_memory().total, *(limit[0] for limit in limits), math.inf)
    size = f"{memory / 2**30:.{0 if memory >= 2**30 else 1}f} GiB"
    return {"threads": threads, "machine_memory": size, **_lasting_facts()}


def cores() -> int:
    quotas, periods = (_cgroup(f"cpu.cfs_{file}_us", "cpu") for file in ("quota", "period"))
    pairs = [*_cgroup("cpu.max"), *(q + p for q, p in zip(quotas, periods, strict=False))]
    shares = (math.ceil(quota / period) for quota, period in pairs if 0 < quota < math.inf)
    return min([_allowed(), *shares])


def _allowed() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _cgroup(file: str, controller: str = "") -> Iterator[list[float]]:
    """The numbers in that file of this process's control group, and of each group above it."""
    listed = _MEMBERSHIP.read_text() if _MEMBERSHIP.exists() else ""
    for _, controllers, group in (line.split(":", 2) for line in listed.splitlines()):
        own = Path(group.lstrip("/"))
        for folder in (own, *own.parents) if controller in controllers.split(",") else ():
            with suppress(OSError, ValueError):
                words = (_CGROUPS / controller / folder / file).read_text().split()
                yield [math.inf if word == "max" else float(word) for word in words]


def _stated_threads() -> int | None:
    stated = os.environ.get("OMP_NUM_THREADS", "")
    return int(stated) or None if stated.isdecimal() else None


def inherited_limit() -> int | None:
    """The limit on threads that a new process starts with."""
    return stated if (stated := _stated_threads()) and stated < cores() else None


def threads() -> Threads:
    """Of BLAS, OpenMP and PyTorch, one whose number was changed speaks for all."""
    pools = [p["num_threads"] for p in threadpool_info() if p.get("threading_layer") != "disabled"]
    with suppress(KeyError, AttributeError):
        pools.append(sys.modules["torch"].get_num_threads())
    usual = _stated_threads() or _allowed()
    used = min({*pools} - {usual}, default=usual)
    # PyTorch leaves out hyperthreads, and importing it must not make another environment.
    by_default = used == psutil.cpu_count(logical=False) and _allowed() in pools
    return Threads(used, None if used >= cores() or by_default else used)


@cache
def _lasting_facts() -> dict[str, Plain]:
    found: dict[str, Plain] = {
        "system": f"{platform.system()} {platform.machine()}",
        "python_version": platform.python_version(),
    }
    for library in _LIBRARIES.split():
        with suppress(metadata.PackageNotFoundError):
            found[f"{library.replace('-', '_')}_version"] = metadata.version(library)
    return found


def _output(*command: str) -> str:
    try:
        return subprocess.run(
            command, capture_output=True, text=True, timeout=20, check=True
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return ""


@cache
def _processor() -> str:
    full = platform.processor()
    if platform.system() == "Darwin":
        full = _output("sysctl", "-n", "machdep.cpu.brand_string")
    elif (listing := Path("/proc/cpuinfo")).exists():
        found = re.search(r"^model name\s*:(.*)", listing.read_text(), re.MULTILINE)
        full = found[1] if found else full
    return " ".join(_DECORATION.sub(" ", full).split()) or platform.machine()


@cache
def _cards() -> list[list[str]]:
    listed = _output("nvidia-smi", "--query-gpu=index,uuid,name", "--format=csv,noheader")
    return [line.split(", ", 2) for line in listed.splitlines() if line.count(", ") > 1]


def visible_gpus() -> list[str] | None:
    """The indices or UUIDs that CUDA may use; None for all. It stops at one that is invalid."""
    if (stated := os.environ.get("CUDA_VISIBLE_DEVICES")) is None:
        return None
    return [*takewhile(re.compile(r"\d+$|GPU-|MIG-").match, map(str.strip, stated.split(",")))]


def on_a_slice() -> bool:
    return any(one.startswith("MIG-") for one in visible_gpus() or ())


def gpus() -> list[str]:
    """The names of the NVIDIA cards that this process may use."""
    if on_a_slice():
        return [f"{name} (MIG slice)" for _, _, name in _cards()[:1]]
    visible = visible_gpus()
    return [
        name
        for index, uuid, name in _cards()
        if visible is None or index in visible or uuid.startswith(tuple(visible))
    ]
