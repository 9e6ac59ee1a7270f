"""Everything that a label says, before any layout. The twin of `js/src/label/facts.ts`."""

import datetime
import math
from collections.abc import Hashable, Iterable, Sequence
from typing import TypedDict

import numpy as np

from ..core.blocks import Block
from ..core.errors import StrepError, shorten
from ..core.evaluations import Evaluations
from ..core.units import display_of
from .link import destination


class GroupFacts(TypedDict):
    name: str
    grade: int
    share: float


class PropertyFacts(TypedDict):
    label: str
    group: str
    higher: bool
    icon: str
    factor: float
    unit: str
    value: float | None
    best: float
    grade: int
    share: float


class LabelFacts(TypedDict):
    method: str
    dataset: str | None
    task: str | None
    environment: str | None
    score: float | None
    grade: int
    rank: int | None
    ranked: int
    compared: int
    aggregate: str
    limits: list[str]
    groups: list[GroupFacts]
    properties: list[PropertyFacts]
    badges: list[int] | None
    url: str | None
    issuer: str | None
    date: str
    caveat: str


def link_of(evaluations: Evaluations, row: int) -> str | None:
    """An evaluation's link: its own row's, or else the one known for its method."""
    table, run = evaluations.table, int(evaluations.first_run[row])
    own = table.links.name(run) if table.links else None
    known = table.about.methods.get(table.keys["method"].name(run), {}).get("url")
    links = (link.strip() for link in (own, known) if isinstance(link, str))
    return next((link for link in links if destination(link)), None)


def limits_of(block: Block) -> list[str]:
    """Each end of a limit on the comparison's properties, as in "Latency ≤ 50.0 ms"."""
    limits = block.outcome.rules.limits
    return [
        f"{column.label} {sign} {display_of(column.described.unit, block.values[:, j]).text(end)}"
        for j, column in enumerate(block.columns)
        for sign, end in zip("≥≤", limits.get(column.name, (None, None)), strict=True)
        if end is not None
    ]


def facts_of(
    block: Block,
    position: int,
    *,
    url: str | None = None,
    issuer: str | None = None,
    date: datetime.date | str | None = None,
    badges: Sequence[Hashable] | None = None,
) -> LabelFacts:
    """The facts of a row of one whole comparison. The options are `Label`'s, and are checked."""
    outcome, evaluations = block.outcome, block.outcome.evaluations
    row = int(block.rows[position])
    properties = [_property(block, position, j) for j in range(len(block.columns))]

    def setting(role: str) -> str | None:
        return block.setting(role) if getattr(evaluations.table.schema, role) else None

    return {
        "method": evaluations.keys["method"].name(row),
        "dataset": setting("dataset"),
        "task": setting("task"),
        "environment": setting("environment"),
        "score": _number(outcome.score().values[row]),
        "grade": int(outcome.score().grades[row]),
        "rank": int(outcome.rank[row]) or None,
        "ranked": int(np.count_nonzero(outcome.rank[block.rows])),
        "compared": len(block.rows),
        "aggregate": outcome.rules.aggregate,
        "limits": limits_of(block),
        "groups": [
            {"name": group, "grade": int(outcome.score(group).grades[row]), "share": sum(shares)}
            for group in evaluations.groups
            if (shares := [p["share"] for p in properties if p["group"] == group])
        ],
        "properties": properties,
        "badges": None if badges is None else _badges(block, badges),
        "url": link_of(evaluations, row) if url is None else _url(url),
        "issuer": _issuer(issuer),
        "date": _date(date),
        "caveat": evaluations.table.about.caveat,
    }


def _number(value: float) -> float | None:
    return None if math.isnan(value) else float(value)


def _property(block: Block, position: int, j: int) -> PropertyFacts:
    column, values = block.columns[j], block.values[:, j]
    display = display_of(column.described.unit, values)
    return {
        "label": column.label,
        "group": column.group,
        "higher": column.higher,
        "icon": column.described.icon or "",
        "factor": display.factor,
        "unit": display.unit,
        "value": _number(values[position]),
        "best": float(np.nanmax(values) if column.higher else np.nanmin(values)),
        "grade": int(block.grades[position, j]),
        "share": float(block.shares[j]),
    }


def _badges(block: Block, badges: object) -> list[int]:
    if isinstance(badges, str) or not isinstance(badges, Iterable):
        example = [badges if isinstance(badges, str) else block.columns[0].name]
        raise StrepError(f"badges is a list of properties, not {badges!r}. Write badges={example}.")
    return list(dict.fromkeys(block.position(name) for name in badges))


def _url(url: object) -> str | None:
    if isinstance(url, str) and (not url or destination(url.strip())):
        return url.strip() or None
    raise StrepError(
        f"url={shorten(repr(url))} cannot go in the QR code. Give an http or https link with no "
        "spaces and at most 500 characters, as in url='https://example.org/model', or url='' for "
        "no code."
    )


def _issuer(issuer: object) -> str | None:
    if issuer is not None and not isinstance(issuer, str):
        raise StrepError(f"issuer is text, not {issuer!r}. Write issuer='Our lab', say.")
    return (issuer or "").strip() or None


def _date(date: object) -> str:
    given = datetime.date.today() if date is None else date
    text = given.isoformat()[:10] if isinstance(given, datetime.date) else str(given)
    try:
        return datetime.date.fromisoformat(text).isoformat()
    except ValueError:
        raise StrepError(
            f"date={date!r} is not a date. Give a datetime.date, or text as in date='2025-03-31'."
        ) from None
