"""Users' text in Markdown, where it stays text."""

import re
from collections.abc import Collection, Iterable, Sequence

from ..label.text import printable

_SIGNS = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def escaped(text: str) -> str:
    return _SIGNS.sub(r"\\\g<0>", printable(text)).translate(_ENTITIES)


def table(head: Sequence[str], rows: Iterable[Sequence[str]], numeric: Collection[int] = ()) -> str:
    """The columns at the places in `numeric` are aligned right."""
    lines = [
        map(escaped, head),
        ("---:" if place in numeric else ":---" for place in range(len(head))),
        *(map(escaped, row) for row in rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
