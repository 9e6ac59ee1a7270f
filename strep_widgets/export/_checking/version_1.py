"""How a label of version 1 differs from today's. It is drawn alike, from fewer facts."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.arrays import Floats
from ...core.rule_words import StatedFilter
from ...label.template import word
from ...label.terms import Term

_DROPPED_BITS = np.uint64(29)
_HALF = np.uint64(2**28 + 1237)


def upgrade(record: dict[str, Any]) -> None:
    """Add what it does not say."""
    record["facts"]["failure"] = ""
    for own in record["facts"]["properties"]:
        own["under"] = [False, False]
    record["rules"] = {"scale": "ratio"} | record["rules"] | {"told": [], "compared": None}
    record["rules"]["removed"] = 0


def ladder(values: Floats) -> NDArray[np.uint64]:
    """Its digest hashes the bits of each value at single precision."""
    rounded = (values.view(np.uint64) + _HALF) >> _DROPPED_BITS << _DROPPED_BITS
    return np.where(np.isnan(values), np.uint64(2**63 - 1), rounded)


def terms(
    today: Sequence[Term], filters: Sequence[StatedFilter], properties: Mapping[Any, Any]
) -> list[Term]:
    """It names the methods that a filter leaves out, and not the ratio scale."""
    named = [Term(kind="filter", text=one.text(properties)) for one in filters]
    return named + [t for t in today if t["kind"] != "filter" and t["text"] != word("ratio")]
