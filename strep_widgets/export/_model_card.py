"""One method's results, set into a Hugging Face model card whose other text stays as it is."""

import json
import math
import re
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
import yaml

from ..core.blocks import Block, Where, comparisons, matching
from ..core.errors import StrepError, listing
from ..core.figure_names import name_and_unit
from ..core.findings import SETTING
from ..core.keys import text_of
from ..core.outcome import Outcome
from ..core.schema import QUALITY
from ..core.units import decimals
from ..files import PathLike, as_path
from ..label.content import figures_of, meaning_of, percent, rank_of
from ..label.facts import REPORTED, LabelFacts, common_of, facts_of
from ..label.label import inert_json, rows_named
from ..label.template import TEMPLATE, word
from ._markdown import escaped, table
from ._source import delivered, outcome_in

_INDEX = "model-index"
_FRONT = re.compile(r"\A(\s*---[ \t]*\n)(.*?)^---[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_START, _END = "<!-- strep-widgets rewrites this part: ", "<!-- strep-widgets: end -->"
_MARKED = re.compile(rf"^{_START}([^\n]*) -->$(?:(?!{_START}).)*?{_END}", re.DOTALL | re.MULTILINE)


def to_model_card(
    scores: object, name: Hashable, path: PathLike | None = None, *, where: Where | None = None
) -> str:
    """A method's results, resources and environment as Markdown with `model-index` front matter.

    Args:
        scores: `Scores`, a `StrepModel` or a `StrepExplorer`.
        name: The method, as `scores.table` names it.
        path: A README to write it into. Its other text and front matter stay, and come back too.
        where: Only these comparisons, as in `{"dataset": "cifar10"}`. The default is all.
    """
    method = text_of(name)
    found = list(_evaluations(outcome_in(scores), method, where))
    parts = [
        f"## Evaluation of {escaped(method)}",
        *(_section(block, position) for block, position in found),
        "Self-reported, not certified. Scored by STREP (Fischer, Liebig and Morik, 2024).",
    ]
    results, section = [_result(*one) for one in found], "\n\n".join(parts)
    if path is None or not as_path(path).is_file():
        return delivered(_with_results("", method, results, section), path)
    try:
        old = as_path(path).read_bytes().decode("utf-8-sig")
        text = _with_results(old.replace("\r\n", "\n"), method, results, section)
    except (OSError, yaml.YAMLError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise StrepError(
            f"{str(path)!r} is left as it is, since it does not read as a model card in UTF-8 "
            f"({' '.join(str(error).split())}). Mend its front matter, or give another path."
        ) from error
    return delivered(text.replace("\n", "\r\n") if "\r\n" in old else text, path)


def _evaluations(outcome: Outcome, name: str, where: Where | None) -> Iterator[tuple[Block, int]]:
    evaluations = outcome.evaluations
    inside = matching(evaluations, where)
    own = rows_named(outcome, name, inside) & inside
    variants = evaluations.keys["method"].take(np.flatnonzero(own)).used()
    if not variants:
        raise StrepError(f"{name!r} has no evaluation in {where!r}. Leave out where=.")
    if len(variants) > 1:
        raise StrepError(f"{name!r} has several variants. Name one: {listing(variants)}.")
    for block in comparisons(outcome, np.isin(evaluations.comparison, evaluations.comparison[own])):
        yield block, int(own[block.rows].argmax())


def _result(block: Block, position: int) -> dict[str, Any]:
    """Measurements are unrounded and in their own units, which their names give."""
    table = block.outcome.evaluations.table
    setting = {"config": block.setting("environment")} if table.schema.environment else {}
    metrics = []
    for column, value in zip(block.columns, block.values[position].tolist(), strict=True):
        estimated = table.about.measured.get(column.name) == "estimated"
        name, unit = name_and_unit(column.label, column.described.unit or "")
        notes = ", ".join(filter(None, (unit, "estimated" if estimated else "")))
        title = f"{name} ({notes})" if notes else name
        if not math.isnan(value):
            metrics.append({"type": str(column.name), "name": title, "value": value, **setting})
    dataset = block.setting("dataset")
    return {
        "task": {"type": block.setting("task")},
        "dataset": {"name": dataset, "type": dataset},
        "metrics": metrics,
    }


def _section(block: Block, position: int) -> str:
    names = [column.name for column in block.columns]
    facts = facts_of(common_of(block), position, badges=names)
    setting = [f"{role.capitalize()}: {value}" for role in SETTING if (value := facts.get(role))]
    rating = f"Rating {facts['rating']}" if facts["rating"] else "Not rated"
    score = "" if facts["score"] is None else f", score {decimals(facts['score'])}"
    weights = ", ".join(f"{group['name']} {percent(group['share'])}" for group in facts["groups"])
    notes = [
        f"Score: {word(facts['aggregate'])} ({weights}).",
        *(f"{term['kind'].capitalize()}: {term['text']}." for term in facts["terms"]),
        facts["failure"] and f"{facts['failure']}.",
        facts["caveat"],
        word("digest", digest=facts["digest"][: TEMPLATE["digestDigits"]]) + ".",
    ]
    parts = [
        f"### {escaped(', '.join(setting))}" if setting else "",
        f"**{rating}**{score}. {rank_of(facts)}. {meaning_of(facts)}",
        _figures(facts, "Result", True),
        _figures(facts, "Resource", False),
        escaped(" ".join(filter(None, notes))),
    ]
    return "\n\n".join(filter(None, parts))


def _figures(facts: LabelFacts, title: str, quality: bool) -> str:
    own = [p for p in facts["properties"] if (p["group"] == QUALITY) == quality]
    if not own:
        return f"No {title.lower()}s are reported."
    measured = any(p["origin"] != REPORTED for p in facts["properties"])
    head = [title, "Value", "Best compared", "Rating", "Source"][: 5 if measured else 4]
    rows = [
        [
            f"{p['label']} {'↑' if p['higher'] else '↓'}",
            "not reported" if p["value"] is None else "{value} {unit}".format(**shown).strip(),
            "{best} {bestUnit}".format(**shown).strip(),
            p["rating"] or "–",
            p["origin"],
        ][: len(head)]
        for p, shown in zip(own, map(figures_of, own), strict=True)
    ]
    return table(head, rows, numeric=(1, 2))


class _Dumper(yaml.SafeDumper):
    """Quotes any text that is not one printable line, so that none can end the front matter."""

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = None if text.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def _with_results(readme: str, method: str, results: list[Any], section: str) -> str:
    """The mark before the section lists what was written, which the next call then replaces."""
    found = _FRONT.match(readme)
    opening, front, body = (*found.groups(), readme[found.end() :]) if found else ("", "", readme)
    own: dict[str, Any] = {
        "model": method,
        "datasets": sorted({result["dataset"]["name"] for result in results}),
        "metrics": sorted({metric["type"] for result in results for metric in result["metrics"]}),
    }
    marked = f"{_START}{inert_json(own)} -->\n\n{section}\n\n{_END}"
    for old in _MARKED.finditer(body):
        if (before := json.loads(old[1]))["model"] == method:
            body = body[: old.start()] + marked + body[old.end() :]
            own = {key: own[key] + before[key] for key in ("datasets", "metrics")}
            break
    else:
        body += ("\n" if body[-1:] in ("", "\n") else "\n\n") + marked + "\n"
    index = (yaml.safe_load(front) or {}).get(_INDEX) or []
    entry = next((entry for entry in index if entry.get("name") == method), None)
    if entry is None:
        index.append(entry := {"name": method})
    entry["results"] = _merged(entry.get("results") or [], results, own)
    return (opening or "---\n") + _with_index(front, index) + "---\n" + body


def _merged(old: list[Any], new: list[Any], own: dict[str, Any]) -> list[Any]:
    """Other metrics stay, and so do the ids that an author gave to a dataset and its one task."""
    for result in old:
        name = result["dataset"].get("name") if "dataset" in result else None
        if name in own["datasets"]:
            alike = [one for one in new if one["dataset"]["name"] == name]
            same = [one for one in alike if len(alike) == 1 or one["task"] == result.get("task")]
            kept = [m for m in result.get("metrics", ()) if m.get("type") not in own["metrics"]]
            result["metrics"] = kept + [metric for one in same for metric in one["metrics"]]
            new = [one for one in new if one not in same]
    return [result for result in old if result.get("metrics") != []] + new


def _with_index(front: str, index: list[Any]) -> str:
    """Only the lines of that one key are written anew, so that comments and quotes stay."""
    text = yaml.dump({_INDEX: index}, Dumper=_Dumper, sort_keys=False, width=math.inf)
    root, lines = yaml.compose(front, yaml.SafeLoader), front.splitlines(keepends=True)
    keys = [key for key, _ in root.value] if root else []
    if isinstance(root, yaml.MappingNode) and (root.flow_style or root.start_mark.column):
        return yaml.dump(yaml.safe_load(front) | {_INDEX: index}, Dumper=_Dumper, sort_keys=False)
    start = next((key.start_mark.line for key in keys if key.value == _INDEX), len(lines))
    end = next((key.start_mark.line for key in keys if key.start_mark.line > start), len(lines))
    while end > start and lines[end - 1].strip()[:1] in ("", "#"):
        end -= 1
    return "".join([*lines[:start], text, *lines[end:]])
