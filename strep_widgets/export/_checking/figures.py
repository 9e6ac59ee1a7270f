"""A label's facts held against those that the data give, in sentences."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ...core.errors import counted, listing
from ...core.rule_words import exactly
from ...core.schema import is_number
from ...core.units import Display, display_of, significant
from ...label.facts import REPORTED, Common, LabelFacts, best_of, facts_of
from ...label.template import TEMPLATE
from .label_file import LabelFile

_CLOSE = 2e-7
"""The precision of the digest, relatively."""
_SCORES_CLOSE = 1e-6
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
}

Entries = Mapping[str, Mapping[str, Any]]


def differences(label: LabelFile, common: Common, position: int) -> list[str]:
    """Causes first: measurements and rivals, then what follows from them."""
    said = label.facts
    stated: Entries = {str(p["column"]): p for p in said["properties"]}
    common = replace(common, displays=dict(_displays(common, stated)))
    names = [column.name for column in common.block.columns]
    due = facts_of(common, position, badges=names)
    found: Entries = {p["column"]: p for p in due["properties"]}
    own = dict(_measurements(said["method"], stated, found, common))
    groups: list[Entries] = [{str(g["name"]): g for g in one["groups"]} for one in (said, due)]
    return [
        *own.values(),
        *_digest(label, common, due, {c: p for c, p in found.items() if c not in own}),
        *_unlike(_FIGURES, said, due),
        *_entries(_OF_GROUP, groups[0], groups[1], "name"),
        *_entries(_OF_PROPERTY, stated, found, "label"),
        *_bests(common, said),
        *_statements(said, due),
        *_origins(stated, found),
    ]


def _displays(common: Common, stated: Entries) -> Iterator[tuple[Any, Display]]:
    """The label's own units where they are true ones, since other rows may suggest others."""
    for column in common.block.columns:
        display, own = common.displays[column.name], stated.get(str(column.name))
        if own and own["unit"] != display.unit:
            sizes = 10.0 ** np.arange(-15, 25)
            others = (display_of(column.described.unit, size) for size in sizes[:, None])
            display = next((other for other in others if other.unit == own["unit"]), display)
        yield column.name, display


def _same(said: Any, due: Any, least: float = 0) -> bool:
    if is_number(said) and is_number(due):
        return math.isclose(said, due, rel_tol=_CLOSE, abs_tol=least)
    return bool(said == due)


def _shown(value: Any) -> str:
    if is_number(value):
        return exactly(float(f"{value:.8g}"))
    return "none" if value is None else repr(value)


def _digest(label: LabelFile, common: Common, due: LabelFacts, rivals: Entries) -> Iterator[str]:
    said, now = label.facts, common.digest
    if said["digest"] == now["sha256"]:
        return
    hints = label.record.get("hints")
    hints = hints if isinstance(hints, dict) and isinstance(hints.get("properties"), dict) else now
    if said["compared"] != due["compared"]:
        yield (
            f"The set of rivals differs: the label compares {counted(said['compared'], 'method')}, "
            f"and the data have {due['compared']:,}."
        )
    elif hints.get("methods") != now["methods"]:
        yield "The set of rivals differs: there are as many methods, but with other names."
    else:
        for column, p in rivals.items():
            if hints["properties"].get(column) not in (None, now["properties"][column]):
                yield f"A rival's measurement of {titled(p['label'], column)} has changed."
    digits = TEMPLATE["digestDigits"]
    short = said["digest"][:digits] != now["sha256"][:digits]
    theirs, ours = (
        digest[: digits if short else None] for digest in (said["digest"], now["sha256"])
    )
    yield f"The digest of the measurements is {theirs} on the label, but {ours} from the data."


def titled(label: str, column: str) -> str:
    """A property by its label, and by its column too where that reads otherwise."""
    return label if label.lower() == column.lower() else f"{label} ({column})"


def _measurements(
    method: str, stated: Entries, found: Entries, common: Common
) -> Iterator[tuple[str, str]]:
    for j, (column, p) in enumerate(found.items()):
        negligible = 1e-12 * float(np.nanmax(np.abs(common.block.values[:, j])))
        if column in stated and not _same(stated[column]["value"], p["value"], negligible):
            said, due = (
                "not reported" if v is None else f"{_shown(v * p['factor'])} {p['unit']}".strip()
                for v in (stated[column]["value"], p["value"])
            )
            what = f"The measurement of {titled(p['label'], column)} for {method!r}"
            yield column, f"{what} is {said} on the label, but {due} in the data."


def _unlike(
    titles: Mapping[str, str], said: Mapping[str, Any], due: Mapping[str, Any], of: str = ""
) -> Iterator[str]:
    for key, title in titles.items():
        least = _SCORES_CLOSE if key in ("score", "share") else 0
        if not _same(said[key], due[key], least):
            theirs, ours = _shown(said[key]), _shown(due[key])
            yield f"{title}{of} is {theirs} on the label, but {ours} from the data."


def _entries(titles: Mapping[str, str], said: Entries, due: Entries, name: str) -> Iterator[str]:
    if extra := [key for key in said if key not in due]:
        yield f"The label has {listing(extra)}, which no method here reports in the data."
    for key, entry in due.items():
        if key in said:
            yield from _unlike(titles, said[key], entry, f" of {entry[name]}")
        else:
            yield f"The data report {key!r} in this comparison, and the label does not."


def _bests(common: Common, said: LabelFacts) -> Iterator[str]:
    block = common.block
    places = {str(column.name): j for j, column in enumerate(block.columns)}
    for p in (said["properties"][i] for i in said["badges"]):
        if (j := places.get(str(p["column"]))) is not None:
            display = common.displays[block.columns[j].name]
            best = best_of(block, j) * display.factor
            # A mean that ends in 5 may be rounded either way.
            if p["best"] not in [significant(best * (1 + s * _CLOSE)) for s in (-1, 1)]:
                shown = f"{p['best']} {p['unit']}".strip()
                yield (
                    f"The best {p['label']} is {shown} on the label, "
                    f"but {display.text(best_of(block, j))} in the data."
                )


def _statements(said: LabelFacts, due: LabelFacts) -> Iterator[str]:
    theirs, ours = ([f"{t['kind']} {t['text']}" for t in one["terms"]] for one in (said, due))
    yield from (f"The label states {t!r}, and its rules do not." for t in theirs if t not in ours)
    yield from (f"The label's rules give {t!r}, which it omits." for t in ours if t not in theirs)
    names = [[p["column"] for p in said["properties"]], [g["name"] for g in said["groups"]]]
    if any(len(set(map(str, own))) < len(own) for own in names):
        yield "The label lists a property or a group twice."
    if due["caveat"] and said["caveat"] != due["caveat"]:
        yield f"The label omits the data's caveat: {due['caveat']}"


def _origins(said: Entries, due: Entries) -> Iterator[str]:
    """A label may claim less than the data do, but may not hide that a figure is an estimate."""
    if all(p["origin"] == REPORTED for p in due.values()):
        return
    for column, p in due.items():
        origin, claimed = p["origin"], said.get(column, p)["origin"]
        if claimed != origin and (claimed != REPORTED or origin == "estimated"):
            yield f"The label calls {p['label']} {claimed}, but in the data it is {origin}."
