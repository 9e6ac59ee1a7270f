"""A model card's results, set into a README whose other text and front matter stay as they are."""

import json
import math
import re
from typing import Any

import yaml

from ..label.label import inert_json

_INDEX = "model-index"
_FRONT = re.compile(r"\A(\s*---[ \t]*\n)(.*?)^---[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_START, _END = "<!-- strep-widgets rewrites this part: ", "<!-- strep-widgets: end -->"
_MARKED = re.compile(rf"^{_START}([^\n]*) -->$(?:(?!{_START}).)*?{_END}", re.DOTALL | re.MULTILINE)


class _Dumper(yaml.SafeDumper):
    """Quotes any text that is not one printable line, so that none can end the front matter."""

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = None if text.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def with_results(readme: str, method: str, results: list[Any], section: str) -> str:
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
