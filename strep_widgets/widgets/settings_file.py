"""Settings files: a model's schema, rules and view as JSON with a format version.

Every released format must open, whole. Each only adds to the one before, and an absent entry has
the default of its time. The page writes the same file in `js/src/store/settings-file.ts`.
"""

import hashlib
import json
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from ..core.errors import StrepError
from ..core.schema import ROLES
from ..core.table import Table
from ..files import PathLike, as_path, write_atomically
from .settings import RULES, SETTINGS
from .state import State
from .table_change import SHARES, typical

FORMAT, VERSION = "strep-widgets settings", 3


def plain(name: Hashable) -> Any:
    """A column's name in JSON: a tuple becomes a list."""
    if isinstance(name, tuple):
        return [plain(part) for part in name]
    name = name.item() if isinstance(name, np.generic) else name
    return name if isinstance(name, str | int | float) else str(name)


def stated(described: Any) -> dict[str, Any]:
    """The fields of a dataclass that are not at their defaults."""
    values = ((field, getattr(described, field.name)) for field in fields(described))
    return {field.name: value for field, value in values if value != field.default}


def unscored_roles(table: Table) -> dict[Hashable, str]:
    """Each column that is not scored and names no row, and what it is instead."""
    roles = dict.fromkeys(table.schema.ignored, "unused")
    for role, names in (
        ("attribute", table.attributes.columns),
        ("repeat", table.schema.repeat),
        ("ignored", table.left_out),
    ):
        roles |= {name: role for name in names if name in roles}
    return roles


def digest(name: Hashable) -> str:
    return hashlib.sha256(str(name).encode(errors="replace")).hexdigest()[:8]


def reading_part(state: State, private: bool = False) -> dict[str, Any]:
    """The part that no slider changes. If `private`, unscored columns go by a digest of their
    names, which is enough to know them again. "typical" tells fractions from percentages."""
    schema, roles = state.whole.table.schema, unscored_roles(state.whole.table)
    ignored = [
        {"column": plain(c), "role": roles[c], "reason": why} for c, why in schema.ignored.items()
    ]
    return {
        "format": FORMAT,
        "version": VERSION,
        "schema": {
            **{role: [plain(column) for column in getattr(schema, role)] for role in ROLES},
            "properties": [{"column": plain(c), **stated(p)} for c, p in schema.properties.items()],
            "ignored": [] if private else ignored,
        },
        **(
            {"unnamed": {digest(c): role for c, role in roles.items()}} if private and roles else {}
        ),
        "typical": {
            str(column.name): float(f"{typical(column.cells.values):.2g}")
            for column in state.whole.columns
            if column.described.unit in SHARES
        },
        "repeats": state.whole.repeat_mode,
        "keep_failed": state.whole.keep_failed,
    }


def save(state: State, path: PathLike) -> Path:
    values = state.settings
    saved = {name: own.to_json(values[name]) for name, own in SETTINGS.items() if own.saved}
    document = reading_part(state) | {name: saved.pop(name) for name in RULES} | {"view": saved}
    return write_atomically(path, json.dumps(document, indent=2, ensure_ascii=False) + "\n")


@dataclass(frozen=True)
class SettingsFile:
    path: Path
    document: Mapping[str, Any]

    def refusal(self, why: str) -> StrepError:
        return StrepError(f"The settings {str(self.path)!r} {why}")


def load(given: PathLike) -> SettingsFile:
    path, mend = as_path(given), "Write one with model.save_settings(path)."
    try:
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise StrepError(
            f"Cannot read the settings {str(path)!r}: {error.strerror}. {mend}"
        ) from error
    except (ValueError, RecursionError) as error:
        raise StrepError(f"The settings {str(path)!r} are not JSON: {error}. {mend}") from error
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise StrepError(
            f"The settings {str(path)!r} have format version {version}, from a newer "
            f"strep-widgets; this one reads up to version {VERSION}. Upgrade strep-widgets."
        )
    if version not in range(1, VERSION + 1) or document.get("format") != FORMAT:
        raise StrepError(f"{str(path)!r} is not a strep-widgets settings file. {mend}")
    return SettingsFile(path, document)
