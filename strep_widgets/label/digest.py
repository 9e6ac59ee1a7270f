"""The digest of a comparison's measurements. The twin of `js/src/label/digest.ts`.

Labels that people have stored depend on every step here, so none may change within a version.
"""

import hashlib
import json
import re
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from ..core.arrays import Floats, Ints
from ..core.blocks import Block
from ..core.rule_words import code_units

_NUMBERED = re.compile(r" #[0-9]+\Z")
_SURROGATE = re.compile("[\ud800-\udfff]")
_NEGLIGIBLE = 2.0**-44
"""Below this share of its property's largest value, a mean is what cancelling left of zero."""
_DROPPED_BITS = 29
_HALF = 2**28 + 1237
"""A little over half of what is dropped. Whole numbers and means of single-precision numbers often
lie exactly halfway, where their last bit would decide the rounding."""
_MISSING = 2**63 - 1
_HINT_DIGITS = 4


class Digest(TypedDict):
    sha256: str
    methods: str
    """A few digits from the names alone, to tell other rivals from other measurements."""
    properties: dict[str, str]
    """Likewise from each property alone: too few digits to give its values away."""


def unnumbered(method: str) -> str:
    """A name without the number that only the order of the rows gave it."""
    return _NUMBERED.sub("", method)


def digest_of(block: Block) -> Digest:
    columns = {str(column.name): j for j, column in enumerate(block.columns)}
    titles = sorted(columns, key=code_units)
    values = [_rounded(block.values[:, columns[title]]) for title in titles]
    names = [unnumbered(name) if " #" in name else name for name in block.names()]
    order = _order(names, values)
    methods = _of_texts([names[row] for row in order.tolist()])
    each = [hashlib.sha256(column[order].astype(">u8").tobytes()).hexdigest() for column in values]
    return {
        "sha256": _of_texts([methods, *titles, *each]),
        "methods": methods[:_HINT_DIGITS],
        "properties": {t: own[:_HINT_DIGITS] for t, own in zip(titles, each, strict=True)},
    }


def _order(names: list[str], values: list[NDArray[np.uint64]]) -> Ints:
    """By name as JavaScript sorts text, and then by the values."""
    keys: list[Any] = names if "".join(names).isascii() else list(map(code_units, names))
    order = np.array(sorted(range(len(keys)), key=keys.__getitem__))
    if len(set(keys)) == len(keys):
        return order
    places = {keys[row]: place for place, row in enumerate(order.tolist())}
    return np.lexsort([*reversed(values), np.array([places[key] for key in keys])])


def _of_texts(texts: list[str]) -> str:
    listed = json.dumps(texts, ensure_ascii=False, separators=(",", ":"))
    escaped = _SURROGATE.sub(lambda half: f"\\u{ord(half[0]):04x}", listed)
    return hashlib.sha256(escaped.encode()).hexdigest()


def _rounded(values: Floats) -> NDArray[np.uint64]:
    """The bits of each value at single precision, past the reach of its last few bits."""
    sizes = np.abs(values)
    bits = np.where(sizes <= np.nanmax(sizes) * _NEGLIGIBLE, 0.0, values).view(np.uint64)
    dropped = np.uint64(_DROPPED_BITS)
    rounded = (bits + np.uint64(_HALF)) >> dropped << dropped
    return np.where(np.isnan(values), np.uint64(_MISSING), rounded)
