"""What a model costs: running code in, runs to score out."""

from ._estimators import estimators
from ._models import models
from ._runs import Runs

__all__ = ["Runs", "estimators", "models"]
