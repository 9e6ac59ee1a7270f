"""The example data by name. `data/*.json` records how the measured tables were made."""

import json
import tomllib
from pathlib import Path

import pandas as pd

from ..core.errors import StrepError, unknown
from ..core.schema import Property, Schema
from ..reading import Results
from . import _paper

_DATA = Path(__file__).parent / "data"
_SHIPPED = ("imagenet_cpu", "tabular", "cars")


def available() -> list[str]:
    """The names that `load` takes: the three that need no network, then the paper's four."""
    return [*_SHIPPED, *_paper.FOLDERS]


def load(name: str, *, as_published: bool = False) -> Results:
    """Example data, ready for `score` and the explorer.

    `"imagenet_cpu"`, `"tabular"` and `"cars"` are installed with the package. `"imagenet_eff"`,
    `"robustbench"`, `"forecasting"` and `"papers_with_code"` are the paper's databases: they are
    downloaded once and cached, or read from the folder that the variable `STREP_DATA` names.

    Args:
        name: One of `available()`.
        as_published: Score the paper's databases on its ratio scale, and leave their wrong units
            and directions uncorrected.

    Raises:
        StrepError: If the name is unknown, or a file cannot be had or fails its checksum.
    """
    if not isinstance(name, str) or name not in available():
        raise unknown("example data", name, available())
    if not isinstance(as_published, bool):
        raise StrepError(f"as_published is True or False, not {as_published!r}.")
    if name not in _SHIPPED:
        return _paper.load(name, as_published)
    stated = tomllib.loads((_DATA / "schemas.toml").read_text(encoding="utf-8"))[name]
    stated["properties"] = {column: Property(**own) for column, own in stated["properties"].items()}
    frame = _cars() if name == "cars" else pd.read_csv(_DATA / f"{name}.csv")
    return Results(frame, _schema=Schema(**stated))


def _cars() -> pd.DataFrame:
    from vega_datasets import local_data

    # From the raw file, since that package's own reader uses a deprecated option of pandas.
    frame = pd.DataFrame(json.loads(local_data.cars.raw()))
    return frame.assign(Year=frame["Year"].str[:4].astype(int))
