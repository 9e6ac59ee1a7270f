"""A scikit-learn search: grid, randomised or halving."""

from typing import Any

from ...core.errors import StrepError
from ..raw_table import RawTable
from .frames import as_frame


def is_search(data: Any) -> bool:
    return any(kind.__name__ == "BaseSearchCV" for kind in type(data).__mro__)


def read_search(search: Any) -> RawTable:
    if not hasattr(search, "cv_results_"):
        raise StrepError(f"The {type(search).__name__} is not fitted. Call its fit() first.")
    return RawTable(frame=as_frame(search.cv_results_))
