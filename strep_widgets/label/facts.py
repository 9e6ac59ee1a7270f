"""Everything that a label says, before any layout. The twin of `js/src/card/facts.ts`."""

import datetime
import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from ..core.blocks import Block
from ..core.evaluations import Evaluations
from ..core.ranking import letter
from ..core.rule_words import StatedFilter, stated_filters
from ..core.rules import score_key
from ..core.units import significant
from .digest import Digest, digest_of
from .link import destination
from .options import checked_badges, checked_date, checked_issuer, checked_url
from .template import TEMPLATE
from .terms import Displays, Term, displays_of, terms_of
from .terms import limits_of as limits_of

REPORTED = "reported"
"""The origin of a figure that this library did not get by itself."""


class GroupFacts(TypedDict):
    name: str
    rating: str | None
    share: float


class PropertyFacts(TypedDict):
    column: str
    label: str
    group: str
    higher: bool
    icon: str
    origin: str
    factor: float
    unit: str
    value: float | None
    best: str | None
    """As it is printed, and only if it is, since it may be a rival's."""
    rating: str | None
    share: float


class LabelFacts(TypedDict):
    method: str
    dataset: str | None
    task: str | None
    environment: str | None
    score: float | None
    rating: str | None
    cuts: list[float] | None
    rank: int | None
    ranked: int
    compared: int
    aggregate: str
    terms: list[Term]
    groups: list[GroupFacts]
    properties: list[PropertyFacts]
    badges: list[int]
    url: str | None
    issuer: str | None
    date: str
    caveat: str
    digest: str


@dataclass(frozen=True)
class Common:
    """What all the labels of one whole comparison share."""

    block: Block
    displays: Displays
    filters: Sequence[StatedFilter]
    digest: Digest


def common_of(block: Block) -> Common:
    return Common(block, displays_of(block), stated_filters(block.outcome), digest_of(block))


def link_of(evaluations: Evaluations, row: int) -> str | None:
    """An evaluation's link: its own row's, or else the one known for its method."""
    table, run = evaluations.table, int(evaluations.first_run[row])
    own = table.links.name(run) if table.links else None
    known = table.about.methods.get(table.keys["method"].name(run), {}).get("url")
    links = (link.strip() for link in (own, known) if isinstance(link, str))
    return next((link for link in links if destination(link)), None)


def facts_of(
    comparison: Block | Common,
    position: int,
    *,
    url: str | None = None,
    issuer: str | None = None,
    date: datetime.date | str | None = None,
    badges: Sequence[Hashable] | None = None,
) -> LabelFacts:
    """The facts of a row of the comparison. The options are `Label`'s, and are checked."""
    common = comparison if isinstance(comparison, Common) else common_of(comparison)
    block = common.block
    outcome, evaluations = block.outcome, block.outcome.evaluations
    row, cuts = int(block.rows[position]), outcome.fixed_cuts(score_key(evaluations))
    shown = _default_badges(block) if badges is None else checked_badges(block, badges)
    properties = [_property(common, position, j, j in shown) for j in range(len(block.columns))]

    def setting(role: str) -> str | None:
        return block.setting(role) if getattr(evaluations.table.schema, role) else None

    return {
        "method": evaluations.keys["method"].name(row),
        "dataset": setting("dataset"),
        "task": setting("task"),
        "environment": setting("environment"),
        "score": _number(outcome.score().values[row]),
        "rating": letter(outcome.score().grades[row]),
        "cuts": list(cuts) if cuts else None,
        "rank": int(outcome.rank[row]) or None,
        "ranked": int(np.count_nonzero(outcome.rank[block.rows])),
        "compared": len(block.rows),
        "aggregate": outcome.rules.aggregate,
        "terms": terms_of(block, common.displays, common.filters),
        "groups": [
            {"name": g, "rating": letter(outcome.score(g).grades[row]), "share": sum(shares)}
            for g in evaluations.groups
            if (shares := [p["share"] for p in properties if p["group"] == g])
        ],
        "properties": properties,
        "badges": shown,
        "url": link_of(evaluations, row) if url is None else checked_url(url),
        "issuer": checked_issuer(issuer),
        "date": checked_date(date),
        "caveat": evaluations.table.about.caveat,
        "digest": common.digest["sha256"],
    }


def _number(value: float) -> float | None:
    return None if math.isnan(value) else float(value)


def best_of(block: Block, j: int) -> float:
    values = block.values[:, j]
    return float(np.nanmax(values) if block.columns[j].higher else np.nanmin(values))


def _property(common: Common, position: int, j: int, shown: bool) -> PropertyFacts:
    block = common.block
    column = block.columns[j]
    display = common.displays[column.name]
    return {
        "column": str(column.name),
        "label": column.label,
        "group": column.group,
        "higher": column.higher,
        "icon": column.described.icon or "",
        "origin": block.outcome.whole.table.about.measured.get(column.name, REPORTED),
        "factor": display.factor,
        "unit": display.unit,
        "value": _number(block.values[position, j]),
        "best": significant(best_of(block, j) * display.factor) if shown else None,
        "rating": letter(block.grades[position, j]),
        "share": float(block.shares[j]),
    }


def _default_badges(block: Block) -> list[int]:
    """The groups take turns to give their weightiest property; those with no weight come last."""
    groups = [block.outcome.evaluations.groups.index(column.group) for column in block.columns]
    shares = [math.floor(share * 1e9 + 0.5) for share in block.shares]
    order = sorted(range(len(shares)), key=lambda j: -shares[j])
    turn, taken = {}, dict.fromkeys(groups, 0)
    for j in order:
        turn[j] = taken[groups[j]]
        taken[groups[j]] += 1
    chosen = sorted(order, key=lambda j: (shares[j] == 0, turn[j]))[: TEMPLATE["badges"]]
    return sorted(chosen, key=lambda j: (groups[j], j))
