"""Which parts a label has, and what fills their slots. The twin of `js/src/label/content.ts`."""

import json
import math
from functools import cache

from ..core.rule_words import exactly
from ..core.schema import QUALITY, RESOURCES
from ..core.units import significant
from ..style import STYLE, built
from ..wording import capitalised
from .facts import REPORTED, LabelFacts, PropertyFacts
from .link import code_of, destination
from .template import TEMPLATE, Slots, word

Row = list[tuple[str, Slots]]
"""Parts side by side, each by its name in the template and with its slots."""

_GAP: Row = [("gap", {})]
_SLIVER: Row = [("sliver", {})]
_RULE: Row = [("rule", {})]


def title_of(facts: LabelFacts) -> str:
    rating = word("rated", letter=facts["rating"]) if facts["rating"] else word("unrated")
    return word("title", method=facts["method"], rating=rating, rank=rank_of(facts))


def rows_of(facts: LabelFacts) -> list[Row]:
    """Everything below the header."""
    measured = any(p["origin"] != REPORTED for p in facts["properties"])
    place = "hardware" if measured else "environment"
    named = [("dataset", facts["dataset"]), ("task", facts["task"]), (place, facts["environment"])]
    named += [(term["kind"], term["text"]) for term in facts["terms"]]
    setting = [_captioned("setting", key, name) for key, name in named if name is not None]
    return [
        _GAP,
        *([*setting, _GAP, _RULE] if setting else []),
        *_boxed(facts["failure"]),
        *_scale(facts),
        [("meaning", {"meaning": meaning_of(facts)})],
        *_groups(facts),
        _RULE,
        *_badges(facts),
        *_origins(facts),
        *_boxed(facts["caveat"]),
        _RULE,
        *_footer(facts),
    ]


def _captioned(part: str, caption: str, name: str) -> Row:
    return [(part, {"caption": word(caption), "name": name})]


def _boxed(caveat: str) -> list[Row]:
    return [[("caveat", {"caveat": caveat})], _GAP] if caveat else []


def percent(share: float) -> str:
    """A share as a whole percentage that never rounds to all or nothing."""
    whole = math.floor(share * 100 + 0.5)
    if whole == 0 and share > 1e-9:
        return "<1 %"
    return ">99 %" if whole == 100 and share < 1 - 1e-9 else f"{whole} %"


def _rated(rating: str | None) -> dict[str, str]:
    if rating is None:
        return {"letter": "–", **STYLE["unrated"]}
    grade = STYLE["letters"].index(rating)
    return {name: STYLE[f"{name}s"][grade] for name in ("letter", "fill", "ink")}


def _weighted(share: float) -> dict[str, str]:
    return {"share": percent(share), "weight": word("weight", share=percent(share))}


def rank_of(facts: LabelFacts) -> str:
    if facts["score"] is None:
        return word("unscored")
    if facts["rank"] is None:
        return word("outside" if facts["ranked"] else "unranked")
    key = "rank" if facts["ranked"] == facts["compared"] else "rankOfSome"
    return word(key, rank=f"{facts['rank']:,}", ranked=f"{facts['ranked']:,}")


def _scale(facts: LabelFacts) -> list[Row]:
    score = significant(math.nan if facts["score"] is None else facts["score"])
    rows: list[Row] = [[("overall", {"rank": rank_of(facts)})]]
    for grade, arrow in enumerate(TEMPLATE["arrows"]):
        letter = STYLE["letters"][grade]
        slots = {**arrow, **_rated(letter), "score": score}
        if letter == facts["rating"]:
            rows.append([("pointer", slots)])
        elif facts["rating"] is None and grade == len(TEMPLATE["arrows"]) // 2:
            rows.append([("noPointer", slots)])
        rows.append([("arrow", slots)])
    return rows


def meaning_of(facts: LabelFacts) -> str:
    """What an A is."""
    if facts["compared"] == 1:
        return word("alone")
    if cuts := facts["cuts"]:
        return word("fixed", best=exactly(cuts[0]), worst=exactly(cuts[-1]))
    few = facts["compared"] < len(STYLE["letters"])
    return word("few" if few else "relative", compared=f"{facts['compared']:,}")


def _groups(facts: LabelFacts) -> list[Row]:
    """Every group; and quality or resources, where the comparison has none, as having no data."""

    def cell(name: str, rating: str | None, weight: Slots) -> tuple[str, Slots]:
        return "group", {"name": capitalised(name), **_rated(rating), **weight}

    absent = {"weight": word("absent"), "share": ""}
    cells = [cell(g["name"], g["rating"], _weighted(g["share"])) for g in facts["groups"]]
    if all(group["name"] != QUALITY for group in facts["groups"]):
        cells.insert(0, cell(QUALITY, None, absent))
    if all(group["name"] == QUALITY for group in facts["groups"]):
        cells.append(cell(RESOURCES, None, absent))
    columns = math.ceil(len(cells) / math.ceil(len(cells) / TEMPLATE["groupColumns"]))
    cells += _GAP * (-len(cells) % columns)
    return [cells[start : start + columns] for start in range(0, len(cells), columns)]


def _badges(facts: LabelFacts) -> list[Row]:
    properties, chosen = facts["properties"], facts["badges"]
    counts = {
        "notShown": len(properties) - len(chosen),
        "notReported": sum(p["value"] is None for p in properties),
    }
    omitted = word("separator").join(word(k, count=f"{n:,}") for k, n in counts.items() if n)
    badges: list[Row] = [[("badge", _badge(properties[i]))] for i in chosen]
    return [[("properties", {"omitted": omitted})], *badges, _SLIVER]


def _origins(facts: LabelFacts) -> list[Row]:
    """Who got which figure, where this library got any."""
    properties = facts["properties"]
    reported = {i: p["origin"] for i, p in enumerate(properties) if p["value"] is not None}
    if set(reported.values()) <= {REPORTED}:
        return []
    rows = []
    for origin in TEMPLATE["origins"]:
        shown = [properties[i]["label"] for i in facts["badges"] if reported.get(i) == origin]
        if count := list(reported.values()).count(origin):
            names = word("all") if count == len(reported) else _listed(shown, count)
            rows.append(_captioned("origin", origin, word(f"{origin}How", names=names)))
    return [_RULE, *rows, _SLIVER]


def _listed(shown: list[str], count: int) -> str:
    names, rest = ", ".join(shown), count - len(shown)
    return word("more" if shown else "notShown", names=names, count=f"{rest:,}") if rest else names


@cache
def _icons() -> dict[str, str]:
    return dict(json.loads(built("icons.json")))


def figures_of(facts: PropertyFacts) -> dict[str, str]:
    """The value and the best as they are printed, each with its unit."""
    value = "" if facts["value"] is None else significant(facts["value"] * facts["factor"])
    value = f"≈ {value}" if value and facts["origin"] == "estimated" else value
    (value, unit), (best, best_unit) = (
        (word("under"), "MB") if under else (text, facts["unit"])
        for text, under in zip((value, facts["best"] or ""), facts["under"], strict=True)
    )
    return {"value": value, "unit": unit, "best": best, "bestUnit": best_unit}


def _badge(facts: PropertyFacts) -> Slots:
    plain = _icons()["quality" if facts["group"] == QUALITY else "resource"]
    return {
        **_rated(facts["rating"]),
        **_weighted(facts["share"]),
        "icon": _icons().get(facts["icon"], plain),
        "label": facts["label"],
        "direction": word("higher" if facts["higher"] else "lower"),
        **figures_of(facts),
    }


def _footer(facts: LabelFacts) -> list[Row]:
    host, path = destination(facts["url"]) or ("", "")
    slots = {
        "issuer": word("issuer", issuer=facts["issuer"]) if facts["issuer"] else word("noIssuer"),
        "date": facts["date"],
        "aggregate": word(facts["aggregate"]),
        "digest": word("digest", digest=facts["digest"][: TEMPLATE["digestDigits"]]),
        "host": host,
        "path": path,
    }
    if not host:
        return [[("footer", slots)]]
    modules, side = code_of(facts["url"])
    code = {"modules": modules, "module": TEMPLATE["parts"]["code"]["size"] / side}
    return [[("code", code)], [("footer", slots)]]
