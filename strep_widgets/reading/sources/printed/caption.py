"""What a caption says about columns that are named after datasets, and not for what they hold."""

import re
from collections.abc import Hashable
from dataclasses import replace

from ....core.schema import QUALITY, Property, Schema
from ...headers.header import read_header
from ...headers.vocabulary import FIRM
from ...headers.words import plain, words_of
from ...raw_table import RawTable
from ..heading import is_number

_REASON = "by the caption"


def with_caption(table: RawTable, caption: str) -> RawTable:
    """A caption is prose, so the direction stays a guess. Higher is guessed anyway."""
    headers = {name: read_header(str(name)) for name in table.frame.columns}
    kinds = {header.kind for header in headers.values()}
    meant = _meant(caption, by_name="measure" not in kinds)
    if meant is None or "method" not in kinds:
        return table
    properties: dict[Hashable, Property] = {
        name: meant
        for name, header in headers.items()
        if header.kind == "unknown" and not header.meaning.stated and _has_decimals(table, name)
    }
    schema = Schema(properties=properties, reasons=dict.fromkeys(properties, _REASON))
    return replace(table, schema=schema) if properties else table


def _meant(caption: str, by_name: bool) -> Property | None:
    """Its words for a direction, or else the one kind of measurement in its first sentence."""
    if stated := plain(caption)[1]:
        return Property(better="lower", guessed=True) if stated == "lower" else None
    sentence = re.split(r"\.\s", caption[:300])[0] if by_name else ""
    measures = (read_header(word.text).meaning.measure for word in words_of(sentence))
    found = {(m.group, m.better) for m in measures if m and m.strength == FIRM}
    if len(found) != 1 or found == {(QUALITY, "higher")}:
        return None
    group, better = found.pop()
    return Property(group=group, better=better, guessed=True)


def _has_decimals(table: RawTable, name: Hashable) -> bool:
    cells = table.frame[name].dropna().iloc[:50].tolist()
    return sum(is_number(cell) and "." in str(cell) for cell in cells) * 2 > len(cells)
