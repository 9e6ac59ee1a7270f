"""What an axis or a colour can show: a property, a score or an attribute.

`js/src/scatter/quantity.ts` and `colours.ts` are the twins.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ..core.arrays import Floats, Grades
from ..core.axes import available
from ..core.blocks import Block, Where, block_of, comparisons, matching, single
from ..core.errors import unknown
from ..core.keys import column_key
from ..core.names import distinct, short_names
from ..core.rules import score_keys
from ..core.scales import SCALES
from ..core.scores import Scores, outcome_of
from ..core.units import display_of, significant
from ..style import STYLE
from ..wording import capitalised
from ._parts import RATING_FILLS, RATINGS

RATING = "rating"
_WIDE_RANGE, _FEW, _KEY_LENGTH = 50, 12, 24
_NO_VALUE = STYLE["unrated"]["fill"]


@dataclass(frozen=True)
class Quantity:
    label: str
    values: Floats
    """For each row of the block; NaN where it has none."""
    unit: str = ""
    title: str = ""
    higher: bool | None = None
    """None for an attribute, of which no value is better."""
    errors: Floats | None = None
    grades: Grades | None = None
    categories: tuple[str, ...] = ()
    """If there are any, the values are positions among them."""
    log: bool = False
    note: str = ""

    @property
    def extent(self) -> tuple[float, float]:
        present = self.values[~np.isnan(self.values)]
        return (float(present.min()), float(present.max())) if len(present) else (0.0, 1.0)

    def along(self, values: Floats, ends: tuple[float, float]) -> Floats:
        """How far the values lie from one end to the other, from 0 to 1."""
        turn = np.log if self.log else np.asarray
        low, high = turn(np.array(ends))
        return np.asarray((turn(values) - low) / (high - low) if high > low else values * 0 + 0.5)


def benchmark_of(scores: Scores, where: Where | None, what: str) -> tuple[Block, Block]:
    """The rows of one dataset and task, and the first comparison among them."""
    outcome = outcome_of(scores)
    evaluations = outcome.evaluations
    rows = single(evaluations, matching(evaluations, where), ("dataset", "task"), what)
    return block_of(outcome, rows), next(comparisons(outcome, rows))


def quantity_of(block: Block, lead: Block, name: Hashable, show: str) -> Quantity:
    """`lead` is the comparison that sets the unit."""
    evaluations = block.outcome.evaluations
    valid = [*available(block), *evaluations.table.attributes.columns]
    if not isinstance(name, Hashable) or name not in valid:
        known = [*block.outcome.whole.by_name, *score_keys(evaluations)]
        raise unknown("axis for this benchmark:" if name in known else "axis", name, valid)
    if name not in available(block):
        return _attribute(block, name)
    if name in (scores := score_keys(evaluations)):
        return _score(block, scores[str(name)])
    if show == "indices":
        return _index(block, block.position(name))
    return _logged(_measurement(block, lead, block.position(name)))


def _spans_decades(values: Floats) -> bool:
    present = values[~np.isnan(values)]
    return bool(len(present) and present.min() > 0 and present.max() / present.min() > _WIDE_RANGE)


def _logged(quantity: Quantity) -> Quantity:
    return replace(quantity, log=_spans_decades(quantity.values))


def _score(block: Block, group: str | None) -> Quantity:
    rated = block.outcome.score(group)
    label = "Score" if group is None else f"{capitalised(group)} score"
    title = f"{label} ({SCALES[block.outcome.rules.scale].words})"
    values, grades = rated.values[block.rows], rated.grades[block.rows]
    return Quantity(label, values, title=title, higher=True, grades=grades)


def _index(block: Block, j: int) -> Quantity:
    column = block.columns[j]
    ranked = column.scale == "percentile"
    label = f"{column.label} {'percentile' if ranked else 'index'}"
    own = Quantity(label, block.indices[:, j], title=label, higher=True, grades=block.grades[:, j])
    return own if ranked else _logged(own)


def _measurement(block: Block, lead: Block, j: int) -> Quantity:
    column, values, baseline = block.columns[j], block.values[:, j], block.outcome.rules.baseline
    display = display_of(column.described.unit, values[np.isin(block.rows, lead.rows)])
    unit, title, note = display.unit, display.title(column.label), ""
    factor = np.full(len(values), display.factor)
    if baseline is not None:
        base = block.outcome.baseline(column)[column.slot[block.cells[:, j]]]
        if not np.isnan(base[~np.isnan(values)]).any():
            unit, title, factor = "×", f"{column.label} (× {baseline})", np.abs(1 / base)
        elif baseline in block.names():
            note = f"plain {column.label}, since the baseline {baseline} gives no ratio for it"
        else:
            note = f"plain measurements, since the baseline {baseline} is not here"
    title += f", {column.described.better} is better"
    errors, grades = block.errors[:, j] * factor, block.grades[:, j]
    scaled = values * factor
    return Quantity(column.label, scaled, unit, title, column.higher, errors, grades, note=note)


def _attribute(block: Block, name: Hashable) -> Quantity:
    column = block.outcome.evaluations.attribute(name).iloc[block.rows]
    label = str(name)
    if column.dtype.kind in "iuf":
        values = column.to_numpy(dtype=float, na_value=np.nan)
        return _numbers(label, np.where(np.isfinite(values), values, np.nan))
    key, filled = column_key(column), column.notna().to_numpy()
    if isinstance(column.dtype, pd.CategoricalDtype) and column.cat.ordered:
        categories = column_key(column.dropna().sort_values()).used()
    else:
        categories = sorted(key.take(np.flatnonzero(filled)).used())
    values = np.where(filled, pd.Index(categories).get_indexer(key.names)[key.codes], np.nan)
    return Quantity(label, values, title=label, categories=tuple(categories))


def _numbers(label: str, values: Floats) -> Quantity:
    """A grid such as 0, 1e-5, 0.001 suits neither kind of scale, so its steps are set evenly."""
    steps = np.unique(values[~np.isnan(values)])
    if len(steps) <= _FEW and steps[:1].tolist() == [0] and _spans_decades(steps[1:]):
        places = np.where(np.isnan(values), np.nan, np.searchsorted(steps, values))
        return Quantity(label, places, title=label, categories=tuple(map(plain, steps.tolist())))
    return _logged(Quantity(label, values, title=label))


def plain(value: float, digits: int = 4) -> str:
    """A setting as one would type it: 0.001, 64 or 1e−5."""
    if value.is_integer() and abs(value) < 1e9:
        return f"{int(value):,}".replace("-", "−")
    number, mark, power = significant(value, digits).partition("e")
    return (number.rstrip("0").rstrip(".") if "." in number else number) + mark + power


@dataclass(frozen=True)
class Colouring:
    title: str
    values: Sequence[str | float]
    """For each row, its entry in `domain`, or its number."""
    domain: Sequence[str | float]
    colours: Sequence[str]
    scale: Any = "ordinal"
    note: str = ""

    def channel(self, **legend: Any) -> alt.Color:
        """Reads the field `colour`."""
        ends: dict[str, Any] = {"domain": list(self.domain), "range": list(self.colours)}
        if self.scale == "ordinal":
            key = alt.Legend(title=self.title, symbolOpacity=1, **legend)
            return alt.Color("colour:N", scale=alt.Scale(**ends), legend=key)
        bar: dict[str, Any] = {"gradientLength": 100, "gradientThickness": 12, "gradientOpacity": 1}
        key = alt.Legend(title=self.title, format=",.4~g", **bar)
        grey: Any = {"test": "!isValid(datum.colour)", "value": _NO_VALUE}
        ramp = alt.Scale(**ends, type=self.scale, interpolate="rgb", nice=False)
        return alt.Color("colour:Q", scale=ramp, legend=key, condition=grey)


def colouring_of(block: Block, color: Hashable | None) -> Colouring:
    if color in (None, RATING):
        grades = block.outcome.score().grades[block.rows]
        count = len(RATINGS) - (grades >= 0).all()
        letters = np.array(RATINGS)[grades].tolist()
        return Colouring("Rating", letters, RATINGS[:count], RATING_FILLS[:count])
    attributes = list(block.outcome.evaluations.table.attributes.columns)
    if color not in attributes:
        raise unknown("value for color:", color, [RATING, *attributes])
    quantity = _attribute(block, color)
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
    # With more categories than colours, the rarest share the last.
    room = len(STYLE["series"])
    named = np.sort(np.argsort(-uses, kind="stable")[: room - (count > room)])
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
