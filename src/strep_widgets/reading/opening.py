"""Whatever the caller has, as `Results`."""

import json
import os
from typing import Any

import pandas as pd

from ..core.errors import StrepError
from ..core.schema import Property, Schema
from ..files import PathLike, as_path
from .results import Results

_UNITS = {"wattseconds": "J", "seconds": "s", "byte": "B", "number": ""}


def open_results(data: Any) -> Results:
    if isinstance(data, Results):
        return data
    if isinstance(data, str | os.PathLike):
        return read_results(data)
    return Results(pd.DataFrame(data).copy())


def read_results(path: PathLike, *, allow_pickle: bool = False) -> Results:
    folder = as_path(path)
    if not folder.is_dir():
        return Results(pd.read_csv(folder))
    if (folder / "database.csv").exists():
        frame = pd.read_csv(folder / "database.csv")
    elif allow_pickle:
        frame = pd.read_pickle(folder / "database.pkl")
    else:
        raise StrepError("A pickle can run code. If you trust it, pass allow_pickle=True.")

    def meta(name: str) -> Any:
        file = folder / f"meta_{name}.json"
        return json.loads(file.read_bytes()) if file.exists() else {}

    stated = {name: m for name, m in meta("properties").items() if name in frame}
    properties = {
        name: Property(
            group=m["group"].replace("Performance", "quality"),
            better="higher" if m.get("maximize") else "lower",
            unit=_UNITS.get(m["unit"], m["unit"]),
            label=m["name"],
            independent_of_task=m.get("independent_of_task", False),
            zero_is_missing=False,
        )
        for name, m in stated.items()
    }
    schema = Schema(
        method=("model",),
        dataset=("dataset",),
        task=("task",),
        environment=("environment",),
        properties=properties,
        ignored={name: "not in meta_properties.json" for name in frame if name not in stated},
    )
    weights = {name: m["weight"] for name, m in stated.items()}
    return Results(
        frame,
        defaults={"weights": weights, "repeats": "keep", "keep_failed": True},
        methods=meta("model"),
        datasets=meta("dataset"),
        _schema=schema,
    )
