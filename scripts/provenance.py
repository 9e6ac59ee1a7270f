"""Save a measured example table beside a record of how it was measured."""

import datetime
import json
import platform
from importlib.metadata import version
from pathlib import Path

import pandas as pd

DATA = Path(__file__).parent.parent / "strep_widgets" / "datasets" / "data"


def save(name: str, table: pd.DataFrame, hardware: str, method: str, packages: list[str]) -> None:
    table.to_csv(DATA / f"{name}.csv", index=False)
    record = {
        "measured": datetime.date.today().isoformat(),
        "script": f"scripts/measure_{name}.py",
        "hardware": f"{hardware}, {platform.system()}",
        "versions": {"python": platform.python_version()} | {p: version(p) for p in packages},
        "method": method,
    }
    (DATA / f"{name}.json").write_text(json.dumps(record, indent=2) + "\n")
