"""A label's facts held against those that the data give, in sentences."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...core.blocks import Block
from ...core.errors import counted, listing, titled
from ...core.evaluations import Column
from ...core.rule_words import StatedFilter, exactly
from ...core.schema import is_number
from ...core.units import Display, display_of, significant
from ...label.digest import digest_of, height_in_version_1
from ...label.facts import REPORTED, best_of, common_of, facts_of
from ...label.template import TEMPLATE, word
from ...label.terms import worded
from .label_file import LabelFile
from .rounding import CLOSE, NINTH_DECIMAL, allow_for_rounding, doubt

_FIGURES = {
    "score": "The score",
    "rating": "The rating",
    "rank": "The rank",
    "ranked": "The number of ranked methods",
    "compared": "The number of methods",
    "aggregate": "The aggregate",
    "cuts": "The list of boundaries",
    "dataset": "The dataset",
    "task": "The task",
    "environment": "The environment",
}
_OF_GROUP = {"rating": "The rating", "share": "The share of the weight"}
_OF_PROPERTY = _OF_GROUP | {
    "label": "The name",
    "group": "The group",
    "higher": "'Higher is better'",
    "icon": "The icon",
    "unit": "The unit",
    "factor": "The unit's factor",
    "under": "'Under 1 MB', for the value and the best,",
}

Entries = Mapping[str, Mapping[str, Any]]


class Comparer:
    """A label, and the comparison in the data that it claims to be of."""

    def __init__(
        self, label: LabelFile, block: Block, filters: Sequence[StatedFilter], removed: int
    ) -> None:
        self.label, self.block, self.said = label, block, label.facts
        self.stated: Entries = {str(p["column"]): p for p in self.said["properties"]}
        rules, properties = label.record["rules"], block.outcome.whole.table.schema.properties
        origins = {c: self.stated[str(c)]["origin"] for c in properties if str(c) in self.stated}
        # What is the label's to choose, or what these data may not know, is taken from it.
        self.common = replace(
            common_of(block),
            shown={c.name: self._shown(c, block.displays[j]) for j, c in enumerate(block.columns)},
            filters=[*rules["told"], *(one.text(properties, label.old) for one in filters)],
            # The data may have been filtered before. Version 1 counts no methods.
            removed=0 if label.old else max(removed, rules["removed"]),
            origins={} if label.old else origins,
            digest=digest_of(block, ladder=height_in_version_1)
            if label.old
            else digest_of(block, label.record["hints"]["odd"]),
        )

    def _shown(self, column: Column, usual: Display) -> tuple[str, Display]:
        """In the label's own unit where that is a true one, since other rows may suggest others."""
        unit = self.stated.get(str(column.name), {}).get("unit")
        others = (display_of(column.described.unit, np.array([10.0**n])) for n in range(-15, 25))
        displays = (usual, *others)
        ways = [(column.label, own) if self.label.old else worded(column, own) for own in displays]
        return next((way for way in ways if way[1].unit == unit), ways[0])

    def differences(self, position: int) -> list[str]:
        """From one row. Causes first: measurements and rivals, then what follows from them."""
        said, block = self.said, self.block
        due = facts_of(self.common, position, badges=[column.name for column in block.columns])
        if self.label.old:  # It states neither failed runs nor the ratio scale.
            due["failure"] = ""
            due["terms"] = [term for term in due["terms"] if term["text"] != word("ratio")]
        causes = allow_for_rounding(said, due, block, position)
        found: Entries = {p["column"]: p for p in due["properties"]}
        own = dict(self._measurements(found))
        groups: list[Entries] = [{str(g["name"]): g for g in one["groups"]} for one in (said, due)]
        sentences = [
            *own.values(),
            *self._digest({column: p for column, p in found.items() if column not in own}),
            *_unlike(_FIGURES, said, due),
            *_entries(_OF_GROUP, groups[0], groups[1], "name"),
            *_entries(_OF_PROPERTY, self.stated, found, "label"),
            *self._bests(),
            *_statements(said, due),
            *self._origins(),
        ]
        return sentences and [*sentences, *causes]

    def _measurements(self, found: Entries) -> Iterator[tuple[str, str]]:
        for (column, p), values in zip(found.items(), self.block.values.T, strict=True):
            negligible = 1e-12 * float(np.nanmax(np.abs(values)))
            least = max(negligible, min(NINTH_DECIMAL, 5e-4 * abs(p["value"] or 0)))
            pair = self.stated.get(column, p)["value"], p["value"]
            if not _same(*pair, least):
                said, due = (
                    "not reported" if v is None else f"{_text(v * p['factor'])} {p['unit']}".strip()
                    for v in pair
                )
                title = titled(p["label"], column)
                what = f"The measurement of {title} for {self.said['method']!r}"
                yield column, f"{what} is {said} on the label, but {due} in the data."

    def _digest(self, rivals: Entries) -> Iterator[str]:
        now, hints = self.common.digest, self.label.record.get("hints")
        theirs, ours, digits = self.said["digest"], now["sha256"], TEMPLATE["digestDigits"]
        if theirs == ours:
            return
        if not (isinstance(hints, dict) and isinstance(hints.get("properties"), dict)):
            hints = now
        if (compared := self.said["compared"]) != len(self.block.rows):
            yield (
                f"The set of rivals differs: the label compares {counted(compared, 'method')}, "
                f"and the data have {len(self.block.rows):,}."
            )
        elif hints.get("methods") != now["methods"]:
            yield "The set of rivals differs: there are as many methods, but with other names."
        else:
            for column, p in rivals.items():
                if hints["properties"].get(column) not in (None, now["properties"][column]):
                    yield f"A rival's measurement of {titled(p['label'], column)} has changed."
        if theirs[:digits] != ours[:digits]:
            theirs, ours = theirs[:digits], ours[:digits]
        yield f"The digest of the measurements is {theirs} on the label, but {ours} from the data."

    def _bests(self) -> Iterator[str]:
        places = {str(column.name): j for j, column in enumerate(self.block.columns)}
        for p in (self.said["properties"][i] for i in self.said["badges"]):
            if (j := places.get(str(p["column"]))) is not None:
                _, display = self.common.shown[self.block.columns[j].name]
                best, share = best_of(self.block, j), doubt(self.block, j)
                # A mean that ends in 5 may be rounded either way.
                ends = [significant(best * display.factor * (1 + s * share)) for s in (-1, 1)]
                if p["best"] not in ends:
                    said, due = f"{p['best']} {p['unit']}".strip(), display.text(best)
                    yield f"The best {p['label']} is {said} on the label, but {due} in the data."

    def _origins(self) -> Iterator[str]:
        """A label may claim less than the data do, but not hide that a figure is an estimate."""
        measured, columns = self.block.outcome.whole.table.about.measured, self.block.columns
        for column in columns if any(c.name in measured for c in columns) else ():
            origin = measured.get(column.name, REPORTED)
            claimed = self.stated.get(str(column.name), {}).get("origin", origin)
            if claimed != origin and (claimed != REPORTED or origin == "estimated"):
                yield f"The label calls {column.label} {claimed}, but in the data it is {origin}."


def _same(said: Any, due: Any, least: float = 0) -> bool:
    if is_number(said) and is_number(due):
        return math.isclose(said, due, rel_tol=CLOSE, abs_tol=least)
    return bool(said == due)


def _text(value: Any) -> str:
    if is_number(value):
        return exactly(float(f"{value:.8g}"))
    return "none" if value is None else repr(value)


def _unlike(
    titles: Mapping[str, str], said: Mapping[str, Any], due: Mapping[str, Any], of: str = ""
) -> Iterator[str]:
    for key, title in titles.items():
        if not _same(said[key], due[key], 1e-9 * (key == "share")):
            theirs, ours = _text(said[key]), _text(due[key])
            yield f"{title}{of} is {theirs} on the label, but {ours} from the data."


def _entries(titles: Mapping[str, str], said: Entries, due: Entries, name: str) -> Iterator[str]:
    if extra := [key for key in said if key not in due]:
        yield f"The label has {listing(extra)}, which no method here reports in the data."
    for key, entry in due.items():
        if key in said:
            yield from _unlike(titles, said[key], entry, f" of {entry[name]}")
        else:
            yield f"The data report {key!r} in this comparison, and the label does not."


def _statements(said: Any, due: Any) -> Iterator[str]:
    theirs, ours = ([f"{t['kind']} {t['text']}" for t in one["terms"]] for one in (said, due))
    yield from (f"The label states {t!r}, and its rules do not." for t in theirs if t not in ours)
    yield from (f"The label's rules give {t!r}, which it omits." for t in ours if t not in theirs)
    names = [[p["column"] for p in said["properties"]], [g["name"] for g in said["groups"]]]
    if any(len(set(map(str, own))) < len(own) for own in names):
        yield "The label lists a property or a group twice."
    # Our own CSV and report keep that runs failed, if anything, and not how many.
    counts = due["failure"][:1].isdigit() and said["failure"] != due["failure"]
    if counts or (due["failure"] and not said["failure"]):
        yield f"The label omits what the data say: {due['failure']}."
    if due["caveat"] and said["caveat"] != due["caveat"]:
        yield f"The label omits the data's caveat: {due['caveat']}"
