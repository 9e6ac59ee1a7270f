"""A label's facts held against those that the data give, in sentences."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...core.blocks import Block
from ...core.errors import counted, listing
from ...core.rule_words import StatedFilter, exactly
from ...core.schema import QUALITY, is_number
from ...core.units import Display, display_of, significant
from ...label.digest import digest_of
from ...label.facts import REPORTED, Common, LabelFacts, best_of, common_of, facts_of
from ...label.template import TEMPLATE
from . import version_1
from .label_file import LabelFile
from .rescoring import Recipe

_CLOSE = 2e-7
_NINTH_DECIMAL = 5.001e-10
_ROUNDED = (
    "Rounding is a likely cause: {} has too few digits left in the data. Save the table again "
    "with all its digits, as to_csv does."
)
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


def as_stated(
    label: LabelFile, block: Block, filters: Sequence[StatedFilter], removed: int
) -> Common:
    """The comparison, with what is the label's to choose or what these data may not know."""
    rules, properties = label.record["rules"], block.outcome.whole.table.schema.properties
    stated: Entries = {str(p["column"]): p for p in label.facts["properties"]}
    common, old = common_of(block), label.record["version"] == 1
    return replace(
        common,
        displays=dict(_displays(common, stated)),
        filters=[*rules["told"], *(one.text(properties) for one in filters)],
        # The data may have been filtered before.
        removed=max(removed, rules["removed"]),
        origins={c: stated[str(c)]["origin"] for c in properties if str(c) in stated and not old},
        digest=digest_of(block, ladder=version_1.ladder)
        if old
        else digest_of(block, label.record["hints"]["odd"]),
    )


def differences(label: LabelFile, common: Common, position: int, recipe: Recipe) -> list[str]:
    """Causes first: measurements and rivals, then what follows from them."""
    said, block = label.facts, common.block
    stated: Entries = {str(p["column"]): p for p in said["properties"]}
    due = facts_of(common, position, badges=[column.name for column in block.columns])
    if label.record["version"] == 1:
        due["terms"] = version_1.terms(due["terms"], recipe.filters, recipe.schema.properties)
        due["failure"] = ""
    _allow_for_rounding(said, due, block)
    found: Entries = {p["column"]: p for p in due["properties"]}
    own = dict(_measurements(said["method"], stated, found, common))
    groups: list[Entries] = [{str(g["name"]): g for g in one["groups"]} for one in (said, due)]
    sentences = [
        *own.values(),
        *_digest(label, common, due, {c: p for c, p in found.items() if c not in own}),
        *_unlike(_FIGURES, said, due),
        *_entries(_OF_GROUP, groups[0], groups[1], "name"),
        *_entries(_OF_PROPERTY, stated, found, "label"),
        *_bests(common, said),
        *_statements(said, due),
        *_origins(stated, block),
    ]
    rounded = listing(_rounded(stated, block, position))
    return [*sentences, _ROUNDED.format(rounded)] if sentences and rounded else sentences


def _doubt(block: Block, j: int) -> float:
    """By what share rounding may have moved a property's values, and left the digest as it was."""
    values = block.values[:, j]
    if block.columns[j].cells.count is None and np.nansum(abs(values - values.round(10))) > 1e-14:
        return _CLOSE
    least = np.abs(values[np.abs(values) > 0]).min(initial=np.inf)
    return float(np.clip(_NINTH_DECIMAL / least, _CLOSE, 5e-4))


def _allow_for_rounding(said: LabelFacts, due: LabelFacts, block: Block) -> None:
    """Accept the label's score and rank where the doubt about the measurements reaches them."""
    if said["score"] is None or due["score"] is None:
        return
    # A quality's index may be its ratio to the 20th power.
    gains = np.array([40 if column.group == QUALITY else 2 for column in block.columns])
    slack = (gains * [_doubt(block, j) for j in range(len(gains))]).max()
    if abs(said["score"] - due["score"]) <= slack:
        leads = block.outcome.score().values[block.rows][block.ranked] - due["score"]
        due["score"] = said["score"]
        if due["rank"] and (leads > slack).sum() < (said["rank"] or 0) <= (leads >= -slack).sum():
            due["rank"] = said["rank"]


def _rounded(stated: Entries, block: Block, position: int) -> list[str]:
    """The properties whose value in the data is the label's with fewer decimals."""
    names = []
    for column, values in zip(block.columns, block.values.T, strict=True):
        said, due = stated.get(str(column.name), {}).get("value"), float(values[position])
        if said is not None and not math.isclose(said, due, rel_tol=1e-12):
            shorter = any(round(said, places) == due for places in range(1, 12))
            names += [column.label] * (shorter or abs(said - due) <= _NINTH_DECIMAL)
    return names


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
        least = max(negligible, min(_NINTH_DECIMAL, 5e-4 * abs(p["value"] or 0)))
        if column in stated and not _same(stated[column]["value"], p["value"], least):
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
        if not _same(said[key], due[key], 1e-9 * (key == "share")):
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
            doubt = _doubt(block, j)
            if p["best"] not in [significant(best * (1 + s * doubt)) for s in (-1, 1)]:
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
    # Our own CSV and report keep that runs failed, if anything, and not how many.
    counts = due["failure"][:1].isdigit() and said["failure"] != due["failure"]
    if counts or (due["failure"] and not said["failure"]):
        yield f"The label omits what the data say: {due['failure']}."
    if due["caveat"] and said["caveat"] != due["caveat"]:
        yield f"The label omits the data's caveat: {due['caveat']}"


def _origins(said: Entries, block: Block) -> Iterator[str]:
    """A label may claim less than the data do, but may not hide that a figure is an estimate."""
    measured = block.outcome.whole.table.about.measured
    for column in block.columns if any(c.name in measured for c in block.columns) else ():
        origin = measured.get(column.name, REPORTED)
        claimed = said.get(str(column.name), {}).get("origin", origin)
        if claimed != origin and (claimed != REPORTED or origin == "estimated"):
            yield f"The label calls {column.label} {claimed}, but in the data it is {origin}."
