"""Properties that look like one and the same, by their names or by their values."""

import re
from collections.abc import Hashable, Sequence

import numpy as np

from ..core.arrays import positions
from ..core.evaluations import Column, Evaluations

_TOKEN = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+|[+*^<>]")
_SPELLINGS = {
    "parameters": "para param params parameter nparams",
    "accuracy": "acc",
    "flops": "flop mflops gflop gflops tflops",
    "macs": "mmacs gmac gmacs",
    "memory": "mem",
    "time": "runtime duration",
    "mean": "avg average",
    "error": "err",
    "perplexity": "ppl",
    "train": "training",
    "val": "valid validation",
}
_USUAL = {other: word for word, others in _SPELLINGS.items() for other in others.split()}
_FILLERS = {"of", "in", "score", "percent", "pct"}
_COSTS = {"parameters", "flops", "macs", "memory", "time", "latency", "size", "energy"}
_AMOUNTS = re.compile(
    r"n|no|num|number|count|total|[kmbg]|[mb]illions?|[nuµm]?s|secs?|seconds|min|minutes|h|hours"
    r"|[kmg]i?b|bytes|[km]?j|[km]?wh"
)
"""Dropped only beside a cost: the "m" of `params_m` is a unit, that of `ap_m` is not."""
_QUALIFIERS = {"macro", "micro", "weighted", "train", "val", "test", "mean"}
_FEWEST_CELLS = 5


def _name_key(column: Column) -> str:
    """What is left of a name without its spelling, its unit and the place of its qualifiers."""
    tokens = _TOKEN.findall(str(column.name).lower())
    words = [f"({float(t):g})" if t[0].isdecimal() else _USUAL.get(t, t) for t in tokens]
    words = [word for word in words if word not in _FILLERS]
    if _COSTS.intersection(words):
        words = [word for word in words if not _AMOUNTS.fullmatch(word)]
    return "".join(sorted(words, key=lambda word: word not in _QUALIFIERS)) or repr(column.name)


def _value_key(column: Column, size: int) -> Hashable:
    """Equal for columns that fill the same rows with the same values, in whatever unit."""
    values = column.cells.values
    if len(values) < _FEWEST_CELLS or values.min() == values.max():
        return column.name, "too plain to tell"
    shape = (values / np.abs(values).max()).astype(np.float32)
    return positions(column.rows, size).tobytes(), shape.tobytes()


def near_duplicates(evaluations: Evaluations, columns: Sequence[Column]) -> list[list[Hashable]]:
    """The sets of properties that seem to be one, the largest set first."""
    alike: dict[Hashable, list[Hashable]] = {}
    first_with_values: dict[Hashable, str] = {}
    for column in columns:
        key = first_with_values.setdefault(_value_key(column, len(evaluations)), _name_key(column))
        alike.setdefault(key, []).append(column.name)
    return sorted((names for names in alike.values() if len(names) > 1), key=len, reverse=True)
