"""The reactive model, the components that show it, and what crosses to the browser."""

from .components import (
    LabelCard,
    Leaderboard,
    StarChart,
    StrepExplorer,
    TradeoffScatter,
    WeightSliders,
)
from .model import StrepModel

__all__ = [
    "LabelCard",
    "Leaderboard",
    "StarChart",
    "StrepExplorer",
    "StrepModel",
    "TradeoffScatter",
    "WeightSliders",
]
