"""The runs file of `measure.Runs`: a line of JSON per run.

Version 1 must open, whole, in every later release.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, TypeAlias

from ...core.errors import StrepError, counted, listing
from ...core.notices import Notice

FORMAT, VERSION = "strep-widgets run", 1
_OPENING = json.dumps({"format": FORMAT})[:-1].encode()

Plain: TypeAlias = str | float | bool | None


@dataclass(frozen=True)
class Figure:
    """One measurement. Whatever is not stated is read from its name."""

    value: Plain
    unit: str | None = None
    how: str | None = None
    """"measured", "sampled", "counted" or "estimated"; None for one that was only logged."""
    spread: float | None = None
    lacking: str | None = None
    """Why there is no value."""


@dataclass(frozen=True, kw_only=True)
class Record:
    method: str
    settings: Mapping[str, Plain]
    environment: str
    status: str
    figures: Mapping[str, Figure]
    machine: Mapping[str, Plain] = field(default_factory=dict)


def line_of(record: Record) -> bytes:
    fields = asdict(record)
    fields["figures"] = {
        name: {key: value for key, value in figure.items() if value is not None or key == "value"}
        for name, figure in fields["figures"].items()
    }
    document = {"format": FORMAT, "version": VERSION, **fields}
    return json.dumps(document, allow_nan=False).encode() + b"\n"


def is_runs_file(data: bytes) -> bool:
    return _OPENING in data[:10_000]


def records_in(data: bytes, name: str) -> tuple[list[Record], tuple[Notice, ...]]:
    """The runs, and a warning of any line that a killed process left torn."""
    lines = [(n, line.strip()) for n, line in enumerate(data.split(b"\n"), 1) if line.strip()]
    found = {number: _record(line, name) for number, line in lines}
    records = [record for record in found.values() if record]
    if not records and any(line[: len(_OPENING)] != _OPENING[: len(line)] for _, line in lines):
        raise StrepError(
            f"{name!r} is not a runs file, so nothing is added to it. Choose a new file name, "
            "such as 'runs.jsonl'."
        )
    torn = [number for number, record in found.items() if not record]
    message = (
        f"Skipped {counted(len(torn), 'torn line')} in {name!r} (number {listing(torn)}), as a "
        "killed process leaves one. Measure that run again, and delete the line."
    )
    return records, (Notice("torn_line", message, warns=True),) if torn else ()


def _record(line: bytes, name: str) -> Record | None:
    try:
        document = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        return None
    if (version := document.pop("version", None)) != VERSION:
        raise StrepError(
            f"{name!r} holds a run of format version {version!r}, from a newer strep-widgets; "
            f"this one reads up to version {VERSION}. Upgrade strep-widgets."
        )
    return _checked(document)


def _checked(document: dict[str, Any]) -> Record | None:
    try:
        figures = {name: Figure(**figure) for name, figure in document["figures"].items()}
        document |= {key: dict(document[key]) for key in ("settings", "machine")}
        document["figures"] = figures
        return Record(**document)
    except (KeyError, TypeError, ValueError, AttributeError):
        return None
