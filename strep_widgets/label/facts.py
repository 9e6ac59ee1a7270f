"""Everything that a label says, before any layout. The twin of `js/src/label/facts.ts`."""

import datetime
import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from ..core.blocks import Block
from ..core.errors import StrepError, shorten
from ..core.evaluations import Evaluations
from ..core.failures import failure_notes
from ..core.keys import Key
from ..core.ranking import letter
from ..core.rule_words import stated_filters
from ..core.rules import score_key
from ..core.units import significant
from .digest import Digest, digest_of
from .link import destination
from .template import TEMPLATE
from .terms import Shown, Term, shown_of, terms_of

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
    under: list[bool]
    """Whether the value, and the best, is a peak of memory too small to be measured."""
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
    failure: str
    """Such as "1 of 3 runs failed"."""
    caveat: str
    digest: str


@dataclass(frozen=True)
class Common:
    """What all the labels of one whole comparison share."""

    block: Block
    shown: Shown
    filters: Sequence[str]
    """In words, but for those that list methods."""
    removed: int
    """How many methods all the filters took out of it."""
    origins: Mapping[Hashable, str]
    failures: Key
    digest: Digest


def common_of(block: Block) -> Common:
    outcome, whole = block.outcome, block.outcome.whole
    schema, first = whole.table.schema, outcome.kept[block.rows[0]]
    return Common(
        block,
        shown_of(block),
        [f.text(schema.properties) for f in stated_filters(outcome) if not f.tells_who(schema)],
        int(whole.sizes[whole.comparison[first]]) - len(block.rows),
        whole.table.about.measured,
        failure_notes(outcome.evaluations),
        digest_of(block),
    )


def _link_of(evaluations: Evaluations, row: int) -> str | None:
    """An evaluation's link: its own row's, or else the one known for its method."""
    table, run = evaluations.table, int(evaluations.first_run[row])
    own = table.links.name(run) if table.links else None
    known = table.about.methods.get(table.keys["method"].name(run), {}).get("url")
    links = (link.strip() for link in (own, known) if isinstance(link, str))
    return next((link for link in links if destination(link)), None)


def facts_of(
    common: Common,
    position: int,
    *,
    url: str | None = None,
    issuer: str | None = None,
    date: datetime.date | str | None = None,
    badges: Sequence[Hashable] | None = None,
) -> LabelFacts:
    """The facts of a row of the comparison. The options are `Label`'s, and are checked."""
    block, outcome = common.block, common.block.outcome
    evaluations = outcome.evaluations
    row, cuts = int(block.rows[position]), outcome.fixed_cuts(score_key(evaluations))
    shown = _default_badges(block) if badges is None else _checked_badges(block, badges)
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
        "terms": terms_of(block, common.shown, common.filters, common.removed),
        "groups": [
            {"name": g, "rating": letter(outcome.score(g).grades[row]), "share": sum(shares)}
            for g in evaluations.groups
            if (shares := [p["share"] for p in properties if p["group"] == g])
        ],
        "properties": properties,
        "badges": shown,
        "url": _link_of(evaluations, row) if url is None else _checked_url(url),
        "issuer": _checked_issuer(issuer),
        "date": _checked_date(date),
        "failure": common.failures.name(row),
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
    (label, display), origin = common.shown[column.name], common.origins.get(column.name, REPORTED)
    value, best = block.values[position, j], best_of(block, j)
    peak = origin != REPORTED and (column.described.icon, column.described.unit) == ("memory", "B")
    return {
        "column": str(column.name),
        "label": label,
        "group": column.group,
        "higher": column.higher,
        "icon": column.described.icon or "",
        "origin": origin,
        "factor": display.factor,
        "unit": display.unit,
        "value": _number(value),
        "best": significant(best * display.factor) if shown else None,
        "under": [peak and bool(own <= 1e6) for own in (value, best)],
        "rating": letter(block.grades[position, j]),
        "share": float(block.shares[j]),
    }


def _default_badges(block: Block) -> list[int]:
    """The groups take turns to give their weightiest property; those with no weight come last."""
    groups = [block.outcome.evaluations.groups.index(column.group) for column in block.columns]
    shares = [math.floor(share * 1e9 + 0.5) for share in block.shares]
    order = sorted(range(len(shares)), key=lambda j: -shares[j])
    turn = {j: [groups[k] for k in order[:at]].count(groups[j]) for at, j in enumerate(order)}
    chosen = sorted(order, key=lambda j: (shares[j] == 0, turn[j]))[: TEMPLATE["badges"]]
    return sorted(chosen, key=lambda j: (groups[j], j))


def _checked_badges(block: Block, badges: object) -> list[int]:
    if isinstance(badges, str) or not isinstance(badges, Iterable):
        example = [badges if isinstance(badges, str) else block.columns[0].name]
        raise StrepError(f"badges is a list of properties, not {badges!r}. Write badges={example}.")
    return list(dict.fromkeys(block.position(name) for name in badges))


def _checked_url(url: object) -> str | None:
    if isinstance(url, str) and (not url or destination(url.strip())):
        return url.strip() or None
    raise StrepError(
        f"url={shorten(repr(url))} cannot go in the QR code. Give an http or https link with no "
        "spaces and at most 500 characters, as in url='https://example.org/model', or url='' for "
        "no code."
    )


def _checked_issuer(issuer: object) -> str | None:
    if issuer is not None and not isinstance(issuer, str):
        raise StrepError(f"issuer is text, not {issuer!r}. Write issuer='Our lab', say.")
    return (issuer or "").strip() or None


def _checked_date(date: object) -> str:
    given = datetime.date.today() if date is None else date
    text = given.isoformat()[:10] if isinstance(given, datetime.date) else str(given)
    try:
        return datetime.date.fromisoformat(text).isoformat()
    except ValueError:
        raise StrepError(
            f"date={date!r} is not a date. Give a datetime.date, or text as in date='2025-03-31'."
        ) from None
