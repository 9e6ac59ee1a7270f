"""The tables of a Markdown file."""

import html
import re
from functools import partial

from ...core.errors import StrepError
from .. import limits
from ..headers.words import plain
from ..raw_table import RawTable
from . import grid
from .choices import Choices, one_table
from .heading import HEAD_ROWS

_RULE = re.compile(r"[ \t>]*\|?[ \t]*:?-+:?[ \t]*(?:[|+][ \t]*:?-+:?[ \t]*)+\|?[ \t]*")
_BORDER = re.compile(r"(?<!\\)\|")
_FORMATTING = re.compile(r"</?(?:sub|sup|b|i|u|em|strong|span|font|small|code|div|p|ins)\b[^<>]*>")
_FOOTNOTE = re.compile(r"(?<=[\d%*])<sup>.*?</sup>")
_BOLD = re.compile(r"^\*\*([^*]+)\*\*$")
_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)")


def has_table(text: str) -> bool:
    return any(_RULE.fullmatch(line) for line in text.splitlines())


def read_markdown(text: str, choices: Choices) -> RawTable:
    lines = text.splitlines()
    limits.check_shape(len(lines) - HEAD_ROWS, 0)
    tables: list[list[list[str]]] = []
    inside = False
    for before, line in zip(["", *lines], lines, strict=False):
        if _RULE.fullmatch(line):
            if not inside and "|" in before:
                tables.append([[_header(cell) for cell in _cells(before)]])
                inside = True
        elif inside := inside and "|" in line:
            tables[-1].append(_cells(line)[: len(tables[-1][0])])
    if not tables:
        raise StrepError(
            "It holds no Markdown table. Put a line such as |---|---| below the header."
        )
    return one_table(
        {at: partial(_table, rows, choices) for at, rows in enumerate(tables)}, choices
    )


def _table(rows: list[list[str]], choices: Choices) -> RawTable:
    return grid.of_rows(rows, choices.decimal or grid.decimal_of(rows[:HEAD_ROWS]))


def _cells(line: str) -> list[str]:
    line = line.strip().lstrip("> ").removeprefix("|")
    cells = _BORDER.split(line)
    return [_cell(cell) for cell in (cells[:-1] if not cells[-1].strip() else cells)]


def _cell(text: str) -> str:
    limits.check_length(len(text), "the table")
    text = _IMAGE.sub("", re.sub(r"<br\s*/?>", " ", _FOOTNOTE.sub("*", text)))
    text = re.sub(
        r"\\([|_*#\[\]<>])", r"\1", _FORMATTING.sub("", re.sub(r"<su[bp]>(?=\w{2})", " ", text))
    )
    return _BOLD.sub(r"\1", " ".join(html.unescape(text).split()))


def _header(text: str) -> str:
    """A header as the page shows it, arrows included."""
    shown, arrow = plain(text)
    return text.replace("**", "") if arrow or "](" not in text + shown else shown
