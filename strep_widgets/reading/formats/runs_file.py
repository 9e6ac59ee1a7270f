"""The runs file of `measure.Runs`: a line of JSON per run.

Every version must open, whole, in every later release. Version 2 adds fields that have defaults.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import TypeAlias

from ...core.errors import StrepError, counted, listing
from ...core.notices import Notice

FORMAT, VERSION = "strep-widgets run", 2
_OPENING = json.dumps({"format": FORMAT})[:-1].encode()
_START = re.compile(b'(?<=.)(?=%b, "version")' % re.escape(_OPENING))
"""Of a run in the middle of a line, where `cat` joined a file whose last line was torn."""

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
    once: bool | None = None
    """Whether one measurement stands in all repeats."""
    unscored: bool | None = None
    """Whether it is only shown."""


@dataclass(frozen=True, kw_only=True)
class Record:
    method: str
    settings: Mapping[str, Plain]
    environment: str
    status: str
    figures: Mapping[str, Figure]
    machine: Mapping[str, Plain] = field(default_factory=dict)
    details: Mapping[str, Plain] = field(default_factory=dict)
    """What else tells configurations apart: parameters, or a setting's longer form."""
    reason: str | None = None
    """Why it failed."""
    test_ratio: float | None = None
    """The test size over the training size of the splits that its fold is one of."""
    id: str | None = None
    """Random, so that a line which was written twice is known for one run."""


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
    numbered = enumerate(map(bytes.strip, data.split(b"\n")), 1)
    lines = [(number, part) for number, line in numbered if line for part in _START.split(line)]
    found = [(number, _record(line, name)) for number, line in lines]
    distinct = {repr(one) if one.id else n: one for n, (_, one) in enumerate(found) if one}
    records = [*distinct.values()]
    if not records and any(line[: len(_OPENING)] != _OPENING[: len(line)] for _, line in lines):
        raise StrepError(
            f"{name!r} is not a runs file, so nothing is added to it. Choose a new file name, "
            "such as 'runs.jsonl'."
        )
    torn = [number for number, record in found if not record]
    finding = (
        f"Skipped {counted(len(torn), 'torn line')} in {name!r} (number {listing(torn)}), as a "
        "killed process leaves one."
    )
    fix = "Measure that run again, and delete the torn text."
    return records, (Notice("torn_line", finding, warns=True, fix=fix),) if torn else ()


def _record(line: bytes, name: str) -> Record | None:
    try:
        document = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        return None
    if (version := document.pop("version", None)) not in range(1, VERSION + 1):
        raise StrepError(
            f"{name!r} holds a run of format version {version!r}, from a newer strep-widgets; "
            f"this one reads up to version {VERSION}. Upgrade strep-widgets."
        )
    try:
        document["figures"] = {name: Figure(**own) for name, own in document["figures"].items()}
        document |= {key: dict(document[key]) for key in ("settings", "machine")}
        document["details"] = dict(document.get("details", {}))
        return Record(**document)
    except (KeyError, TypeError, ValueError, AttributeError):
        return None
