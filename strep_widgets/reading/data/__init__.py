"""The word lists and notices in this folder, and the spelling under which names are looked up."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

from ...core.errors import listing
from ...core.notices import Notice

_SEPARATOR = re.compile(r"[\s_\-./]")


def folded(name: str) -> str:
    """One spelling for every case and Unicode form of a name."""
    return unicodedata.normalize("NFKC", name).casefold()


def key_of_name(name: str) -> str:
    if name.isascii() and (joined := name.replace(" ", "")).isalnum():
        return joined.lower()
    return _SEPARATOR.sub("", folded(name))


@cache
def load(name: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text("utf-8"))


def names_in(text: str) -> list[str]:
    return [name for part in text.split(",") if (name := part.strip())]


@cache
def keys_in(text: str) -> frozenset[str]:
    return frozenset(map(key_of_name, names_in(text)))


@cache
def listed(*names: str) -> frozenset[str]:
    """The keys of some lists in `words.toml` or `kinds.toml`, or of the words of some kinds."""
    lists = load("kinds")["kinds"] | load("kinds")["lists"] | load("words")["lists"]
    return frozenset().union(*(keys_in(lists[name]) for name in names))


def worded(
    key: str, columns: Iterable[Hashable] = (), rows: tuple[Hashable, ...] = (), **parts: object
) -> Notice:
    """The notice that `notices.toml` words under this key."""
    entry, names = load("notices")[key], tuple(columns)
    parts = {"names": listing(names), "first": repr(names[0]) if names else "", **parts}
    finding, fix = (entry.get(part, "").format(**parts) for part in ("finding", "fix"))
    warns = bool(parts.get("warns", entry.get("warns")))
    return Notice(entry.get("kind", key), finding, names, rows, warns, fix=fix)
