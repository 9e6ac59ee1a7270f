"""How columns group a table's rows."""

from collections.abc import Iterable

import numpy as np

from ...core.arrays import Ints, combine
from .columns import Column


def grouped(columns: Iterable[Column], size: int) -> Ints:
    """For each of `size` rows, the number of its combination of values."""
    codes = [column.codes for column in columns]
    return combine(*codes) if codes else np.zeros(size, dtype=np.intp)


def split_by(groups: Ints, columns: Iterable[Column]) -> Ints:
    codes = [column.codes for column in columns]
    return combine(groups, *codes) if codes else groups


def count(groups: Ints) -> int:
    return int(groups.max(initial=-1)) + 1


def count_with(groups: Ints, column: Column) -> int:
    """How many groups there are once the column has split them."""
    return len(groups) if count(groups) == len(groups) else count(combine(groups, column.codes))


def splits(column: Column, groups: Ints, factor: float = 1.2) -> bool:
    """Whether a good part of the groups hold several of its values."""
    return count_with(groups, column) >= count(groups) * factor


def is_unique(column: Column) -> bool:
    return column.distinct == len(column.series)


def recurs(column: Column) -> bool:
    """Whether it varies, and its values come up again, as seeds 0, 1 and 2 do."""
    return 1 < column.distinct <= len(column.series) / 2
