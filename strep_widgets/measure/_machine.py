"""What the machine is. No host name, user name or path is part of it."""

import os
import platform
import re
import subprocess
from collections import Counter
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

import psutil

from ..reading.formats.runs_file import Plain
from . import _gpu

_LIBRARIES = "numpy scikit-learn torch tensorflow jax xgboost lightgbm catboost onnxruntime"
_DECORATION = re.compile(r"\((R|TM)\)|\b(CPU|Processor|\d+-Core)\b|@(?= *\d)", re.IGNORECASE)


def name() -> str:
    """Such as "NVIDIA H100, AMD EPYC 9654, 16 cores": the same in every run on one machine."""
    cores = os.cpu_count() or 1
    parts = (_gpus() or _gpu_of_pytorch(), _processor(), f"{cores} core{'s' * (cores > 1)}")
    return ", ".join(part for part in parts if part)


def facts() -> dict[str, Plain]:
    return {"threads": _threads(), **_lasting_facts()}


def _threads() -> int:
    stated = os.environ.get("OMP_NUM_THREADS", "")
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(stated) if stated.isdecimal() else allowed or 1


@cache
def _lasting_facts() -> dict[str, Plain]:
    found: dict[str, Plain] = {
        "machine_memory": f"{psutil.virtual_memory().total / 2**30:.0f} GiB",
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
def _gpus() -> str:
    names = _output("nvidia-smi", "--query-gpu=name", "--format=csv,noheader").strip().splitlines()
    return ", ".join(f"{n} × {gpu}" if n > 1 else gpu for gpu, n in Counter(names).items())


def _gpu_of_pytorch() -> str:
    """For a GPU that nvidia-smi does not know, as under ROCm."""
    module = _gpu.cuda()
    return str(module.get_device_name()) if module else ""
