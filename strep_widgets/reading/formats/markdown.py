"""The tables of a Markdown file, those written in HTML included."""

import re
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ...core.errors import StrepError
from .. import limits
from ..cells.text import LINK
from ..headers import plain
from ..raw_table import RawTable
from . import lm_eval, terminal
from .candidates import Candidate
from .captions import Outline, caption_of
from .file import File
from .heading import HEAD_ROWS, find_heading
from .lines import LEVEL, LOWERED, RAISED, Cell, Line, settled
from .printed import read_body

_RULE = re.compile(r"\|? *+:?-++:? *+(?:[|+] *+:?-++:? *+)++\|?")
_MARKUP = re.compile(r"[*_<&\\!`]")
_TAG = re.compile(r"<(/?)(\w+)")
_TAGS = {"<sup": RAISED, "<sub": LOWERED, "</sup": LEVEL, "</sub": LEVEL, "<br": " ", "</br": " "}
_FORMATTING = re.compile(
    r"[biusp]|em|strong|span|font|small|big|code|tt|kbd|div|ins|del|img|center|nobr|mark|abbr|[uo]l|li"
)
_ANCHOR = re.compile(r"""<a\b(?:[^<>]*?href=["']?([^\s"'<>]+))?[^<>]*>([^\0]{0,500}?)</a>""", re.I)
_MATHS = re.compile(r"\$`?(?=[^$`]{0,300}[\\^_{])([^$`]{1,300})`?\$")
_EMPHASIS = ("<b>", "<i>", "<strong>", "<em>")
_HEADING = re.compile(r"^ *(#{1,6}) (.*)", re.M)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)


@dataclass(frozen=True)
class _Table:
    number: int
    heading: str
    before: str
    """The last line of text above it."""
    lines: list[Line] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)


def tables(file: File) -> list[Candidate]:
    text, decimal = file.text, file.choices.decimal
    limits.check_shape(text.count("\n") - HEAD_ROWS, 0)
    blocks = text.split("```")
    drawn = [block for block in blocks[1::2] if terminal.candidates(block, decimal)]
    own, outline = _tables(_COMMENT.sub("", "```".join(b for b in blocks if b not in drawn)))
    own, outline = (own, outline) if own or drawn else _tables(text)
    printouts = [table for table in own if lm_eval.is_printout(table.lines[0].texts)]
    parts = [(table.sources, table.before, table.heading) for table in printouts]
    harness = lm_eval.read_printouts(parts, file.path.stem) if parts else []
    found: list[Candidate] = []
    for table in (table for table in own if table not in printouts[1:]):
        read = partial(_read, table, outline.caption(table.number), decimal)
        found.append(Candidate(harness[0].read if table in printouts else read, table.heading))
    if re.search("<table", text, re.I):
        from . import html_page

        page = _HEADING.sub(lambda h: f"<h{len(h[1])}>{h[2]}</h{len(h[1])}>", text)
        found += html_page.candidates(page, decimal)
    for block in drawn if drawn or found else [text]:
        found += terminal.candidates(block, decimal)
    if not found:
        raise StrepError(
            "It holds no Markdown table. Put a line such as |---|---| below the header."
        )
    return found + harness[1:]


def _read(table: _Table, caption: str, decimal: str | None) -> RawTable:
    heading = find_heading([line.texts for line in table.lines])
    names, caption = [*map(str, heading.names)], caption_of([caption], heading.titles)
    lines = table.lines[heading.end :]
    if heading.titles and any(line.is_lone() for line in lines[1:-1]) and not lines[0].is_lone():
        lines = [Line([Cell(heading.titles[0])] * len(names)), *lines]  # the first block's title
    return read_body(names, lines, caption, decimal)


@cache
def _parser() -> MarkdownIt:
    """It finds tables anywhere, even in code blocks, where tools print them."""
    inline = ["backticks", "emphasis", "entity", "escape", "html_inline", "image", "link"]
    return MarkdownIt("zero", {"html": True}).enable(["table", "heading", *inline])


def _tables(text: str) -> tuple[list[_Table], Outline]:
    lines = _as_github_has_them([line.strip().lstrip("> ") for line in text.split("\n")])
    tokens: list[Token] = []
    _parser().block.parse("\n".join(lines), _parser(), {}, tokens)
    found, outline, before = list[_Table](), Outline(), ""
    for opening, token in pairwise(tokens):
        if token.type == "thead_open":
            found.append(_Table(outline.table(), outline.title, before))
            before = ""
        elif token.type == "tr_open" and token.map:
            found[-1].lines.append(Line([]))
            found[-1].sources.append(lines[token.map[0]])
        elif opening.type in ("th_open", "td_open"):
            limits.check_length(len(source := token.content), "the table")
            cell = _header(source) if opening.tag == "th" else _cell(_MATHS.sub(_printed, source))
            found[-1].lines[-1].cells.append(cell)
        elif opening.type == "heading_open":
            outline.heading(int(opening.tag[1]), _header(token.content).text)
        elif opening.type == "paragraph_open":
            outline.paragraph(_without_markup(token.content))
            before = token.content.rpartition("\n")[2]
    return found, outline


def _without_markup(paragraph: str) -> str:
    lines = re.sub(
        r"(?m)!\[[^\]\n]*\]\([^)\n]*\)|<[^<>]*>|\*\*|__|^\[[^\]\n]*\]: .*", "", paragraph
    )
    return LINK.sub(r"\1", lines).strip()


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
    if not _MARKUP.search(source):
        return Cell(" ".join(source.split()))
    source = _ANCHOR.sub(lambda a: f"[{a[2]}]({a[1]})" if a[1] else a[2], source)
    tokens = [t for t in _parser().parseInline(source)[0].children or () if t.content or t.tag]
    links = [str(token.attrGet("href")) for token in tokens if token.type == "link_open"]
    text = settled("".join(_piece(token, links) for token in tokens))
    first = tokens[0] if tokens else Token("text", "", 0)
    bold = any(token.tag == "strong" or token.content in ("<b>", "<strong>") for token in tokens)
    return Cell(text, first.tag in ("strong", "em") or first.content in _EMPHASIS, bold)


def _printed(maths: re.Match[str]) -> str:
    """A formula as GitHub shows it, with bold type in Markdown's own way."""
    from .latex_text import text_of

    try:
        text = re.sub(r"[*_`]", r"\\\g<0>", text_of(f"${maths[1]}$"))
    except StrepError:
        return maths[0]
    return f"**{text}**" if re.match(r"\\(math|text)bf", maths[1]) else text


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
    text = _cell(source).text.replace("`", "")
    shown, arrow = plain(text)
    return Cell(text.replace("**", "") if arrow or "](" not in text + shown else shown)
