"""Which parts a label has, and what fills their slots. The twin of `js/src/label/content.ts`."""

import json
import math
from functools import cache

from ..core.schema import QUALITY, RESOURCES
from ..core.units import significant
from ..style import STYLE, built
from .facts import LabelFacts, PropertyFacts
from .link import code_of, destination
from .template import TEMPLATE, Slots, word

Row = list[tuple[str, Slots]]
"""Parts side by side, each by its name in the template and with its slots."""

_GAP: Row = [("gap", {})]
_SLIVER: Row = [("sliver", {})]
_RULE: Row = [("rule", {})]


def title_of(facts: LabelFacts) -> str:
    grade = facts["grade"]
    rating = word("rated", letter=STYLE["letters"][grade]) if grade >= 0 else word("unrated")
    return word("title", method=facts["method"], rating=rating, rank=_rank(facts))


def rows_of(facts: LabelFacts) -> list[Row]:
    """Everything below the header."""
    named = {
        "dataset": facts["dataset"],
        "task": facts["task"],
        "environment": facts["environment"],
    }
    setting: list[Row] = [
        [("setting", {"caption": word(role), "name": name})]
        for role, name in named.items()
        if name is not None
    ]
    setting += [[("setting", {"caption": word("limit"), "name": text})] for text in facts["limits"]]
    caveat: list[Row] = [[("caveat", {"caveat": facts["caveat"]})], _GAP]
    return [
        _GAP,
        *([*setting, _GAP, _RULE] if setting else []),
        *_scale(facts),
        _GAP,
        _SLIVER,
        *_groups(facts),
        _RULE,
        *_badges(facts),
        *(caveat if facts["caveat"] else []),
        _RULE,
        *_footer(facts),
    ]


def percent(share: float) -> str:
    """A share as a whole percentage that never rounds to all or nothing."""
    whole = math.floor(share * 100 + 0.5)
    if whole == 0 and share > 1e-9:
        return "<1 %"
    return ">99 %" if whole == 100 and share < 1 - 1e-9 else f"{whole} %"


def _rated(grade: int) -> dict[str, str]:
    if grade < 0:
        return {"letter": "–", **STYLE["unrated"]}
    return {name: STYLE[f"{name}s"][grade] for name in ("letter", "fill", "ink")}


def _weighted(share: float) -> dict[str, str]:
    return {"share": percent(share), "weight": word("weight", share=percent(share))}


def _rank(facts: LabelFacts) -> str:
    if facts["rank"] is None:
        return word("unscored" if facts["score"] is None else "outside")
    key = "rank" if facts["ranked"] == facts["compared"] else "rankOfSome"
    return word(key, rank=f"{facts['rank']:,}", ranked=f"{facts['ranked']:,}")


def _scale(facts: LabelFacts) -> list[Row]:
    score = significant(math.nan if facts["score"] is None else facts["score"])
    rows: list[Row] = [[("overall", {"rank": _rank(facts)})]]
    for grade, arrow in enumerate(TEMPLATE["arrows"]):
        slots = {**arrow, **_rated(grade), "score": score}
        if grade == facts["grade"]:
            rows.append([("pointer", slots)])
        elif facts["grade"] < 0 and grade == len(TEMPLATE["arrows"]) // 2:
            rows.append([("noPointer", slots)])
        rows.append([("arrow", slots)])
    return rows


def _groups(facts: LabelFacts) -> list[Row]:
    """Every group; and quality or resources, where the comparison has none, as having no data."""

    def cell(name: str, grade: int, weight: Slots) -> tuple[str, Slots]:
        return "group", {"name": name[:1].upper() + name[1:], **_rated(grade), **weight}

    absent = {"weight": word("absent"), "share": ""}
    cells = [cell(g["name"], g["grade"], _weighted(g["share"])) for g in facts["groups"]]
    if all(group["name"] != QUALITY for group in facts["groups"]):
        cells.insert(0, cell(QUALITY, -1, absent))
    if all(group["name"] == QUALITY for group in facts["groups"]):
        cells.append(cell(RESOURCES, -1, absent))
    columns = math.ceil(len(cells) / math.ceil(len(cells) / TEMPLATE["groupColumns"]))
    cells += _GAP * (-len(cells) % columns)
    return [cells[start : start + columns] for start in range(0, len(cells), columns)]


def default_badges(facts: LabelFacts) -> list[int]:
    """The groups take turns to give their weightiest property; those with no weight come last."""
    properties, groups = facts["properties"], [group["name"] for group in facts["groups"]]
    shares = [math.floor(p["share"] * 1e9 + 0.5) for p in properties]
    order = sorted(range(len(properties)), key=lambda i: -shares[i])
    turn, taken = {}, dict.fromkeys(groups, 0)
    for i in order:
        turn[i] = taken[properties[i]["group"]]
        taken[properties[i]["group"]] += 1
    chosen = sorted(order, key=lambda i: (shares[i] == 0, turn[i]))[: TEMPLATE["badges"]]
    return sorted(chosen, key=lambda i: (groups.index(properties[i]["group"]), i))


def _badges(facts: LabelFacts) -> list[Row]:
    properties = facts["properties"]
    chosen = default_badges(facts) if facts["badges"] is None else facts["badges"]
    counts = {
        "notShown": len(properties) - len(chosen),
        "notReported": sum(p["value"] is None for p in properties),
    }
    omitted = word("separator").join(word(k, count=f"{n:,}") for k, n in counts.items() if n)
    badges: list[Row] = [[("badge", _badge(properties[i]))] for i in chosen]
    return [[("properties", {"omitted": omitted})], *badges, _SLIVER]


@cache
def _icons() -> dict[str, str]:
    return dict(json.loads(built("icons.json")))


def _badge(facts: PropertyFacts) -> Slots:
    plain = _icons()["quality" if facts["group"] == QUALITY else "resource"]
    return {
        **_rated(facts["grade"]),
        **_weighted(facts["share"]),
        "icon": _icons().get(facts["icon"], plain),
        "label": facts["label"],
        "direction": word("higher" if facts["higher"] else "lower"),
        "value": "" if facts["value"] is None else significant(facts["value"] * facts["factor"]),
        "best": significant(facts["best"] * facts["factor"]),
        "unit": facts["unit"],
    }


def _footer(facts: LabelFacts) -> list[Row]:
    host, path = destination(facts["url"]) or ("", "")
    slots = {
        "issuer": word("issuer", issuer=facts["issuer"]) if facts["issuer"] else word("noIssuer"),
        "date": facts["date"],
        "aggregate": word(facts["aggregate"]),
        "host": host,
        "path": path,
    }
    if not host:
        return [[("footer", slots)]]
    modules, side = code_of(facts["url"])
    code = {"modules": modules, "module": TEMPLATE["parts"]["code"]["size"] / side}
    return [[("code", code)], [("footer", slots)]]
