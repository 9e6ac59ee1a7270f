"""The label, description and icon of each property."""

import re
from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import replace

from ...core.errors import shorten
from ...core.schema import QUALITY, Property
from ...core.unit_table import UNITS
from ..headers.header import text_of_name
from ..headers.meaning import Meaning, measured_in
from .columns import Column
from .described import Described

_UNDESCRIBED = {"quality": "A measure of quality.", "resources": "A resource that it uses."}
_NOUNS = {"accuracy": "accuracy", "mistakes": "error"}


def worded(settled: Property, column: Column, meaning: Meaning) -> Property:
    measure, group = meaning.measure, settled.group or QUALITY
    if measure and measure.section == "power":  # a "power draw" in joules is an energy
        measure = measured_in(UNITS.get(settled.unit or "")) or measure
    description = _UNDESCRIBED.get(group, "A cost.")
    icon = "quality" if group == QUALITY else "resource"
    if measure:
        description, icon = description if meaning.altered else measure.description, measure.icon
    return replace(
        settled,
        label=settled.label or _label(column, meaning),
        description=settled.description or description,
        icon=settled.icon or icon,
    )


def _label(column: Column, meaning: Meaning) -> str:
    label = shorten(column.header.label or text_of_name(column.name) or "Value")
    measure = meaning.measure
    if measure and measure.better == meaning.better and re.fullmatch(r"Top-?\d+", label):
        return f"{label} {_NOUNS.get(measure.section, '')}".strip()
    return label


def with_distinct_labels(
    found: dict[Hashable, Described], stated: Mapping[Hashable, Property]
) -> dict[Hashable, Described]:
    counts = Counter(one.described.label for one in found.values())
    taken = {label for label, count in counts.items() if count == 1}
    numbered: Counter[str | None] = Counter()
    result = dict(found)
    for name, one in found.items():
        label, text = one.described.label, text_of_name(name)
        if counts[label] == 1:
            continue
        options = [label if stated[name].label else text, f"{label} ({text})"]
        new = next((option for option in options if option and option not in taken), None)
        while new is None or new in taken:
            numbered[label] += 1
            new = f"{label} ({numbered[label] + 1})"
        taken.add(new)
        result[name] = replace(one, described=replace(one.described, label=new))
    return result
