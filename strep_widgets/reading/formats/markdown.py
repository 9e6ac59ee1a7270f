"""The tables of a Markdown file, those written in HTML included."""

import re
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ...core.errors import StrepError
from .. import limits
from ..headers.words import plain
from ..raw_table import RawTable
from . import grid, lm_eval
from .choices import Candidate, Choices
from .heading import HEAD_ROWS, find_heading
from .printed.lines import LEVEL, LOWERED, RAISED, Cell, Line, settled
from .printed.table import read_body

_RULE = re.compile(r"\|? *+:?-++:? *+(?:[|+] *+:?-++:? *+)++\|?")
_MARKUP = re.compile(r"[*_<&\\!`]")
_TAG = re.compile(r"<(/?)(\w+)")
_TAGS = {"<sup": RAISED, "<sub": LOWERED, "</sup": LEVEL, "</sub": LEVEL, "<br": " ", "</br": " "}
_FORMATTING = re.compile(r"b|i|u|em|strong|span|font|small|code|div|p|ins|img|center|nobr|mark")
_EMPHASIS = ("<b>", "<i>", "<strong>", "<em>")
_LONGEST_CAPTION = 100
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)


@dataclass(frozen=True)
class _Table:
    lines: list[Line]
    heading: str
    before: str
    """The last line of text above it."""


def markdown_tables(text: str, stem: str, choices: Choices) -> list[Candidate]:
    limits.check_shape(text.count("\n") - HEAD_ROWS, 0)
    tables = _tables(_COMMENT.sub("", text)) or _tables(text)
    printouts = [table for table in tables if lm_eval.is_printout(table.lines[0].texts)]
    if printouts:
        parts = [([line.texts for line in t.lines], t.before, t.heading) for t in printouts]
        read = partial(lm_eval.of_printouts, parts, stem)
    found = [
        Candidate(at, read if table in printouts else partial(_read, table, choices), table.heading)
        for at, table in enumerate(t for t in tables if t not in printouts[1:])
    ]
    if re.search("<table", text, re.I):
        from .html_page import html_tables

        found += html_tables(text, choices, first=len(found))
    if not found:
        raise StrepError(
            "It holds no Markdown table. Put a line such as |---|---| below the header."
        )
    return found


def _read(table: _Table, choices: Choices) -> RawTable:
    heading = find_heading([line.texts for line in table.lines])
    if heading is None:
        return grid.of_rows([], None)
    body = read_body([str(name) for name in heading.names], table.lines[heading.end :], choices)
    # A longer line is running text, which may be about anything.
    above = table.before if len(table.before) <= _LONGEST_CAPTION else ""
    return replace(body, caption=". ".join(filter(None, (above.rstrip(".:"), table.heading))))


@cache
def _parser() -> MarkdownIt:
    """It finds tables anywhere, even in code blocks, where tools print them."""
    inline = ["backticks", "emphasis", "entity", "escape", "html_inline", "image", "link"]
    return MarkdownIt("zero", {"html": True}).enable(["table", "heading", *inline])


def _tables(text: str) -> list[_Table]:
    lines = _as_github_has_them([line.strip().lstrip("> ") for line in text.split("\n")])
    tokens: list[Token] = []
    _parser().block.parse("\n".join(lines), _parser(), {}, tokens)
    tables, heading, before = list[_Table](), "", ""
    for opening, token in pairwise(tokens):
        if token.type == "thead_open":
            tables.append(_Table([], heading, before))
            before = ""
        elif token.type == "tr_open":
            tables[-1].lines.append(Line([]))
        elif opening.type in ("th_open", "td_open"):
            read = _header if opening.type == "th_open" else _cell
            tables[-1].lines[-1].cells.append(read(token.content))
        elif opening.type == "heading_open":
            heading = plain(token.content)[0]
        elif opening.type == "paragraph_open":
            before = token.content.rpartition("\n")[2]
    return tables


def _as_github_has_them(lines: list[str]) -> list[str]:
    """One rule per table, as wide as its header, and a blank line below the table."""
    kept, inside = [""], False
    for line in lines:
        if not _RULE.fullmatch(line.replace("\t", " ")):
            kept += ["", line] if inside and "|" not in line else [line]
            inside = inside and "|" in line
        elif not inside and "|" in kept[-1]:
            header = kept.pop().removeprefix("|").removesuffix("|")
            width = header.count("|") - header.count("\\|") + 1
            kept += ["", f"|{header}|", "|" + "-|" * width]
            inside = True
        if inside and line[:1] == "#":  # a row, and no heading
            kept[-1] = f"|{line}"
    return kept


def _cell(source: str) -> Cell:
    limits.check_length(len(source), "the table")
    if not _MARKUP.search(source):
        return Cell(" ".join(source.split()))
    tokens = [t for t in _parser().parseInline(source)[0].children or () if t.content or t.tag]
    links = [str(token.attrGet("href")) for token in tokens if token.type == "link_open"]
    text = settled("".join(_piece(token, links) for token in tokens))
    first = tokens[0] if tokens else Token("text", "", 0)
    bold = any(token.tag == "strong" or token.content in ("<b>", "<strong>") for token in tokens)
    return Cell(text, first.tag in ("strong", "em") or first.content in _EMPHASIS, bold)


def _piece(token: Token, links: list[str]) -> str:
    """Its text. Links stay as they are written, since a label shows a method's."""
    if token.type == "html_inline" and (tag := _TAG.match(token.content.lower())):
        return _TAGS.get(tag[0], "" if _FORMATTING.fullmatch(tag[2]) else token.content)
    if token.type == "link_close":
        return f"]({links.pop(0)})"
    if token.type == "code_inline":
        return f"`{token.content}`"
    if token.markup == "__":  # more often a name from code than bold type
        return token.markup
    return {"link_open": "[", "image": ""}.get(token.type, token.content)


def _header(source: str) -> Cell:
    """A header as the page shows it, arrows included."""
    text = _cell(source).text
    shown, arrow = plain(text)
    return Cell(text.replace("**", "") if arrow or "](" not in text + shown else shown)
