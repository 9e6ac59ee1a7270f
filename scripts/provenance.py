"""Save a measured example table beside a record of how it was measured."""

import datetime
import json
import os
import platform
from importlib.metadata import version
from pathlib import Path

import pandas as pd

DATA = Path(__file__).parent.parent / "strep_widgets" / "datasets" / "data"


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return f"{next(names, platform.machine())}, {os.cpu_count()} cores, {platform.system()}"


def save(name: str, rows: list[dict[str, object]], method: str, packages: list[str]) -> None:
    pd.DataFrame(rows).to_csv(DATA / f"{name}.csv", index=False)
    record = {
        "measured": datetime.date.today().isoformat(),
        "script": f"scripts/measure_{name}.py",
        "hardware": hardware(),
        "versions": {"python": platform.python_version()} | {p: version(p) for p in packages},
        "method": method,
    }
    (DATA / f"{name}.json").write_text(json.dumps(record, indent=2) + "\n")
