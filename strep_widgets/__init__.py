"""Choose and report ML models by what they achieve and what they cost.

The widgets, charts and exports load on first use, so that `score` costs no more than pandas.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from .core.errors import StrepError, StrepWarning
from .core.schema import Property, Schema
from .core.scores import Scores
from .reading import Results, read_results
from .scoring import score

if _TYPE_CHECKING:
    from . import analysis, charts, datasets, export, measure
    from .export._checking import verify
    from .joining import join
    from .label import Label
    from .widgets import (
        LabelCard,
        Leaderboard,
        StarChart,
        StrepExplorer,
        StrepModel,
        TradeoffScatter,
        WeightSliders,
    )
    from .workload import Workload

__version__ = "0.2.0"
__all__ = [
    "Label",
    "LabelCard",
    "Leaderboard",
    "Property",
    "Results",
    "Schema",
    "Scores",
    "StarChart",
    "StrepError",
    "StrepExplorer",
    "StrepModel",
    "StrepWarning",
    "TradeoffScatter",
    "WeightSliders",
    "Workload",
    "analysis",
    "charts",
    "datasets",
    "export",
    "join",
    "measure",
    "read_results",
    "score",
    "verify",
]
_HOMES = {
    "Label": ".label",
    "Workload": ".workload",
    "join": ".joining",
    "verify": ".export._checking",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name.islower() and name not in _HOMES:
        return _import_module(f".{name}", __name__)
    return getattr(_import_module(_HOMES.get(name, ".widgets"), __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
