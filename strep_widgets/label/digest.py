"""The digest of a comparison's measurements. The twin of `js/src/label/digest.ts`.

It hashes the *step* that each value lies on, of a ladder that is a little coarser than what saving
a table loses. A rounded value may slip onto the next step, so a label notes whether each step was
odd or even, and `verify` takes the nearest step of that kind.

Labels that people have stored depend on all of this, so nothing may change within a version.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from ..core.arrays import Floats, Ints
from ..core.blocks import Block
from ..core.rule_words import code_units
from ..stored import hashed_name
from .template import TEMPLATE

_NUMBERED = re.compile(r" #[0-9]+\Z")
_SURROGATE = re.compile("[\ud800-\udfff]")
_NEGLIGIBLE = 2.0**-44
"""Below this share of its property's largest value, a mean is what cancelling left of zero."""
_LEAST, _SMALL, _LARGE = 2.0**-1000, 2.0**-20, 2.0**-6
"""Between the last two a step is about the ninth decimal. Below them it is about the fourth digit,
and above them that of single precision."""
_HALF = 0.5 + 1237 / 2**29
"""A little over, since means of round numbers often lie exactly halfway between two steps."""
_HINT_DIGITS = 4


class Digest(TypedDict):
    sha256: str
    methods: str
    """A few digits from the names alone, to tell other rivals from other measurements."""
    properties: dict[str, str]
    """Likewise from each property alone: too few digits to give its values away."""
    odd: dict[str, str]
    """For each property, a bit per method, in hexadecimal."""


def unnumbered(method: str) -> str:
    """A name without the number that only the order of the rows gave it."""
    return _NUMBERED.sub("", method) if " #" in method else method


def hashed_names(methods: Iterable[str]) -> list[str]:
    return [hashed_name(unnumbered(method), TEMPLATE["digestDigits"]) for method in methods]


def height(values: Floats) -> Floats:
    """How many steps up the ladder each value is."""
    size = np.abs(values)
    low = (_octaves(size.clip(_LEAST, _SMALL)) + 1000) * 2**9
    middle = (size.clip(_SMALL, _LARGE) - _SMALL) * 2**29
    high = (_octaves(size.clip(_LARGE)) + 6) * 2**23
    return np.asarray(np.sign(values) * (low + middle + high) + _HALF)


def height_in_version_1(values: Floats) -> NDArray[np.uint64]:
    """Its digest hashes the bits of each value at single precision."""
    dropped = np.uint64(29)
    rounded = (values.view(np.uint64) + np.uint64(2**28 + 1237)) >> dropped << dropped
    return np.where(np.isnan(values), np.uint64(2**63 - 1), rounded)


def _octaves(sizes: Floats) -> Floats:
    """The logarithm to base 2, in straight pieces."""
    fraction, power = np.frexp(sizes)
    return np.asarray(power + 2 * fraction - 2)


def digest_of(
    block: Block,
    odd: Mapping[str, str] | None = None,
    ladder: Callable[[Floats], NDArray[Any]] = height,
) -> Digest:
    """`odd` is that of an earlier digest, of what may be the same table before it was rounded."""
    columns = {str(column.name): block.values[:, j] for j, column in enumerate(block.columns)}
    titles = sorted(columns, key=code_units)
    heights = [ladder(_cancelled(columns[title])) for title in titles]
    names = list(map(unnumbered, block.names()))
    order = _order(names, [own // 1 for own in heights])
    steps = {t: _steps(h[order], (odd or {}).get(t)) for t, h in zip(titles, heights, strict=True)}
    methods = _of_texts([names[row] for row in order.tolist()])
    each = [hashlib.sha256(own.tobytes()).hexdigest() for own in steps.values()]
    return {
        "sha256": _of_texts([methods, *titles, *each]),
        "methods": methods[:_HINT_DIGITS],
        "properties": {t: own[:_HINT_DIGITS] for t, own in zip(titles, each, strict=True)},
        "odd": {t: np.packbits(own % 2 == 1).tobytes().hex() for t, own in steps.items()},
    }


def _cancelled(values: Floats) -> Floats:
    sizes = np.abs(values)
    return np.where(sizes <= np.nanmax(sizes) * _NEGLIGIBLE, 0.0, values)


def _steps(heights: NDArray[Any], odd: str | None) -> NDArray[Any]:
    """As big-endian whole numbers, with the largest for a missing value."""
    if odd is not None:
        bits = np.unpackbits(np.frombuffer(bytes.fromhex(odd), np.uint8), count=len(heights))
        heights = 2 * np.round((heights - 0.5 - bits) / 2) + bits
    missing = np.isnan(heights)
    steps = np.where(missing, 0, heights // 1).astype(">i8")
    steps[missing] = 2**63 - 1
    return steps


def _order(names: list[str], values: list[NDArray[Any]]) -> Ints:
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
