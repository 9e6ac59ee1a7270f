"""What an axis or a colour can show: a property, a score or an attribute.

`js/src/scatter/quantity.ts` is the twin.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..core.arrays import Floats, Grades
from ..core.axes import available
from ..core.blocks import Block
from ..core.errors import unknown
from ..core.keys import column_key
from ..core.rules import score_keys
from ..core.scales import SCALES
from ..core.units import display_of, significant

_WIDE_RANGE = 50
_FEW = 12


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


def quantity_of(block: Block, lead: Block, name: Hashable, show: str) -> Quantity:
    """`lead` is the comparison that sets the unit."""
    evaluations = block.outcome.evaluations
    valid = [*available(block), *evaluations.table.attributes.columns]
    if not isinstance(name, Hashable) or name not in valid:
        known = [*block.outcome.whole.by_name, *score_keys(evaluations)]
        raise unknown("axis for this benchmark:" if name in known else "axis", name, valid)
    if name not in available(block):
        return attribute_of(block, name)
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
    label = "Score" if group is None else f"{group[:1].upper()}{group[1:]} score"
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


def attribute_of(block: Block, name: Hashable) -> Quantity:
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
