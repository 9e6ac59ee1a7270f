"""Colouring rows by their rating or by an attribute. `js/src/scatter/colours.ts` is the twin."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import altair as alt
import numpy as np

from ..core.blocks import Block
from ..core.errors import unknown
from ..core.names import distinct, short_names
from ..style import STYLE
from ._quantities import Quantity, attribute_of
from ._theme import RATING_FILLS, RATINGS

RATING = "rating"
_NO_VALUE = STYLE["unrated"]["fill"]
_NAMED = len(STYLE["series"]) - 1
"""With more categories than colours, so many get their own, and the rest share the last."""
_KEY_LENGTH = 24


@dataclass(frozen=True)
class Colouring:
    title: str
    values: Sequence[str | float]
    """For each row, its entry in `domain`, or its number."""
    domain: Sequence[str | float]
    colours: Sequence[str]
    scale: str = "ordinal"
    note: str = ""

    def channel(self, **legend: Any) -> alt.Color:
        """Reads the field `colour`."""
        if self.scale == "ordinal":
            scale = alt.Scale(domain=list(self.domain), range=list(self.colours))
            key = alt.Legend(title=self.title, symbolOpacity=1, **legend)
            return alt.Color("colour:N", scale=scale, legend=key)
        ramp: dict[str, Any] = {"type": self.scale, "domain": self.domain, "range": self.colours}
        bar = alt.Legend(
            title=self.title,
            format=",.4~g",
            gradientLength=100,
            gradientThickness=12,
            gradientOpacity=1,
        )
        grey: Any = {"test": "!isValid(datum.colour)", "value": _NO_VALUE}
        scale = alt.Scale(**ramp, interpolate="rgb", nice=False)
        return alt.Color("colour:Q", scale=scale, legend=bar, condition=grey)


def by_rating(block: Block) -> Colouring:
    grades = block.outcome.score().grades[block.rows]
    count = len(RATINGS) - (grades >= 0).all()
    letters = np.array(RATINGS)[grades].tolist()
    return Colouring("Rating", letters, RATINGS[:count], RATING_FILLS[:count])


def by_attribute(block: Block, color: Hashable | None) -> Colouring | None:
    """None where the colour is to be the rating."""
    if color is None or color == RATING:
        return None
    attributes = list(block.outcome.evaluations.table.attributes.columns)
    if color not in attributes:
        raise unknown("value for color:", color, [RATING, *attributes])
    quantity = attribute_of(block, color)
    missing = np.isnan(quantity.values)
    if quantity.categories or missing.all():
        return _by_category(quantity)
    note = f"grey: no {quantity.label}" if missing.any() else ""
    scale = "log" if quantity.log else "linear"
    values = quantity.values.tolist()
    return Colouring(quantity.label, values, list(quantity.extent), STYLE["ramp"], scale, note)


def _by_category(quantity: Quantity) -> Colouring:
    count, missing = len(quantity.categories), np.isnan(quantity.values)
    codes = np.nan_to_num(quantity.values).astype(int)
    uses = np.bincount(codes[~missing], minlength=count)
    named = np.sort(np.argsort(-uses, kind="stable")[: _NAMED + (count <= _NAMED + 1)])
    texts = short_names([quantity.categories[code] for code in named], _KEY_LENGTH)
    if len(named) < count:
        texts.append(f"{count - len(named):,} others")
    colours = [*STYLE["series"][: len(texts)], _NO_VALUE]
    keys = distinct([*texts, "none"])
    place = np.full(count + 1, len(named))
    place[named] = np.arange(len(named))
    values = [keys[i] for i in np.where(missing, len(texts), place[codes])]
    shown = len(texts) + missing.any()
    return Colouring(quantity.label, values, keys[:shown], colours[:shown])
