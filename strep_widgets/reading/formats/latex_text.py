"""What a piece of LaTeX prints. The author's macros may hold whole cells, so they go first."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import MacroSpec

from ...core.errors import StrepError, shorten
from .. import limits
from .lines import LEVEL, LOWERED, RAISED, is_number, is_word, settled

_PER_CENT = re.compile(r"(?<=[\d(\[])%(?=[^\n]{0,2000}?(?:&|\\\\))|(?<=\()%(?=\))")
_COMMENT = re.compile(r"(\\.)|%[^\n]*+(?:\n[ \t]*+)?", re.S)
_SKIPPED = re.compile(
    r"\\iffalse\b.*?(?:\\fi\b|\Z)|\\begin\{comment\}.*?(?:\\end\{comment\}|\Z)", re.S
)
_DEFINITION = re.compile(
    r"\\(?:(?:new|renew|provide)command|DeclareRobustCommand)\*?\s*+\{?\s*+\\([a-zA-Z]+)\s*+\}?"
    r"\s*+(?:\[(\d)\]\s*+(?:\[([^\[\]]*+)\]\s*+)?)?(?=\{)"
    r"|\\[gex]?def\s*+\\([a-zA-Z]+)((?:#\d)*+)\s*+(?=\{)"
)
_MACRO = re.compile(r"\\(?:([a-zA-Z]++)|.)", re.S)
_BRACE = re.compile(r"\\.|[{}]", re.S)
_OPTION = re.compile(r"\s*+\[([^\[\]]*+)\]")
_TOKEN = re.compile(r"\s*+(\\[a-zA-Z]++|[^&\\}]|)")
_PARAMETER = re.compile(r"(\\[a-zA-Z]++)?#(\d)")
_ENDS_IN_NAME = re.compile(r"\\[a-zA-Z]+$")
_ROUNDS = 10
"""How deep one macro may call another."""
_CITING = "cite citep citet citealp citealt citeauthor citeyear parencite textcite autocite newcite"
_SWITCHES = """
    bf it em rm sf tt sc sl bfseries itshape scshape mdseries upshape rmfamily sffamily ttfamily
    normalfont boldmath tiny scriptsize footnotesize small normalsize large Large LARGE huge
    centering raggedright raggedleft arraybackslash xspace relax strut protect hfill hfil noindent
    displaystyle textstyle scriptstyle scriptscriptstyle selectfont left right bigstrut nobreak !
"""
_WRAPPING = """
    textbf textit emph textsc texttt textsf textrm textup textsl textmd textnormal text mathbf
    mathit mathsf mathtt mathcal mathbb boldsymbol bm pmb underline uline uuline ul hl mbox hbox
    mathrm fbox boxed ensuremath operatorname textls rlap llap mathrlap smash bar hat tilde overline
    url
"""
_SILENT = "ref eqref cref Cref autoref label index phantom hphantom vphantom noalign"
_MACROS: dict[str, tuple[str, str]] = {
    **dict.fromkeys(_SWITCHES.split(), ("", "")),
    **dict.fromkeys(_WRAPPING.split(), ("{", "%(1)s")),
    **dict.fromkeys(_SILENT.split(), ("{", "")),
    **dict.fromkeys(_CITING.split(), ("*[[{", "")),
    **dict.fromkeys(["color", "cellcolor", "footnote", "tablefootnote", "tnote"], ("[{", "")),
    **dict.fromkeys(["hspace", "vspace", "includegraphics"], ("*[{", "")),
    **dict.fromkeys(["makecell", "thead", "shortstack", "rothead"], ("*[{", "%(3)s")),
    **dict.fromkeys(["textcolor", "colorbox", "rotatebox"], ("[{{", "%(3)s")),
    **dict.fromkeys(["num", "numprint", "si", "unit", "tablenum"], ("[{", "%(2)s")),
    **dict.fromkeys(["SI", "qty"], ("[{{", "%(2)s %(3)s")),
    **dict.fromkeys(["frac", "nicefrac", "sfrac"], ("{{", "%(1)s/%(2)s")),
    **dict.fromkeys(["diagbox", "backslashbox"], ("[{{", "%(2)s")),
    **dict.fromkeys(["newline", "linebreak", "par", "quad", "qquad", ";", ":", ","], ("", " ")),
    **dict.fromkeys(["checkmark", "cmark", "Checkmark", "CheckmarkBold"], ("", "✓")),
    **dict.fromkeys(["xmark", "XSolidBrush", "XSolid"], ("", "✗")),
    **dict.fromkeys(["dag", "dagger", "textdagger"], ("", "†")),
    **dict.fromkeys(["ddag", "ddagger", "textdaggerdbl"], ("", "‡")),
    **dict.fromkeys(["ast", "star"], ("", "*")),
    **dict.fromkeys(["sim", "textasciitilde"], ("", "≈")),
    **dict.fromkeys(["pm", "textpm"], ("", "±")),
    "\\": ("[", " "),
    "textsuperscript": ("{", f"{RAISED}%(1)s{LEVEL}"),
    "textsubscript": ("{", f"{LOWERED}%(1)s{LEVEL}"),
    "href": ("{{", "%(2)s"),
    "hyperref": ("[{", "%(2)s"),
    "footnotemark": ("[", ""),
    "rule": ("[{{", ""),
    "fontsize": ("{{", ""),
    "setlength": ("{{", ""),
    "parbox": ("[[[{{", "%(5)s"),
    "makebox": ("[[{", "%(3)s"),
    "raisebox": ("{[[{", "%(4)s"),
    "scalebox": ("{[{", "%(3)s"),
    "resizebox": ("*{{{", "%(4)s"),
    "adjustbox": ("{{", "%(2)s"),
    "multirow": ("[{[{[{", "%(6)s"),
    "multirowcell": ("{[[{", "%(4)s"),
    "multicolumn": ("{{{", "%(3)s"),
    "SetCell": ("[{", ""),
    "percent": ("", "%"),
    "textless": ("", "<"),
    "textgreater": ("", ">"),
    "textunderscore": ("", "_"),
    **{
        name: ("", symbol)
        for name, symbol in re.findall(
            r"(\w+)=(\w)", "milli=m micro=µ kilo=k mega=M giga=G second=s joule=J watt=W byte=B"
        )
    },
}
"""The arguments that a macro takes, as pylatexenc spells them, and what it prints."""
_PLAIN = re.compile(r"[^\\{}$^~&`]*+")
_MATHS = re.compile(r"(?<!\\)\$([^$]*+)\$|\\\((.{0,400}?)\\\)", re.S)
_NAME = re.compile(r"\\\\|\\([a-zA-Z]++)((?:\s*+\{[^{}]*+\})*+)(\{?)")
_KEY = re.compile(r"\\\w*cite\w*\*?(?:\[[^\]]*+\])*+\{([^{}]*+)\}")
_INVALID = (latexwalker.LatexWalkerError, RecursionError, AttributeError, LookupError, TypeError)
"""pylatexenc has no error of its own for a macro that lacks an argument."""
_OWN, _DONE = "\x04", "\x05"
"""Around the argument of a macro that the file does not define."""
_ARGUMENT = re.compile("\x04([^\x04\x05]*+)\x05")


@dataclass(frozen=True)
class Macro:
    body: str
    arguments: int
    default: str | None
    """Of the first argument, which is then optional."""


class Source:
    """Text in which the end of each group in braces is known."""

    def __init__(self, text: str) -> None:
        self.text, self._ends, opened = text, dict[int, int](), list[int]()
        for found in _BRACE.finditer(text):
            if found[0] == "{":
                opened.append(found.start())
            elif found[0] == "}" and opened:
                self._ends[opened.pop()] = found.end()

    def argument(self, at: int) -> tuple[str, int]:
        """The next group's content or the next token, and where it ends."""
        token = _TOKEN.match(self.text, at)
        if token is None or token.start(1) not in self._ends:
            return (token[1], token.end()) if token else ("", at)
        end = self._ends[token.start(1)]
        return self.text[token.end(1) : end - 1], end

    def option(self, at: int) -> tuple[str | None, int]:
        found = _OPTION.match(self.text, at)
        return (found[1], found.end()) if found else (None, at)


def without_comments(text: str) -> str:
    """Scripts leave the sign in "Accuracy (%)" or "76.1% &" bare, so that starts none."""
    text = _COMMENT.sub(lambda found: found[1] or " ", _PER_CENT.sub(r"\\%", text))
    return _SKIPPED.sub("", text)


def definitions(text: str) -> tuple[str, dict[str, Macro]]:
    """The text without them, and the macros that it defines."""
    source, macros, pieces, at = Source(text), dict[str, Macro](), list[str](), 0
    while found := _DEFINITION.search(text, at):
        pieces.append(text[at : found.start()])
        body, at = source.argument(found.end())
        count = int(found[2] or 0) or len(found[5] or "") // 2
        macros[found[1] or found[4]] = Macro(body, count, found[3])
    return "".join([*pieces, text[at:]]), macros


def expanded(text: str, macros: dict[str, Macro]) -> str:
    for _ in range(_ROUNDS):
        before, text = text, _expanded_once(text, macros)
        if text == before:
            break
    return text


def _expanded_once(text: str, macros: dict[str, Macro]) -> str:
    source, pieces, done, size = Source(text), list[str](), 0, len(text)
    for found in _MACRO.finditer(text):
        if found.start() >= done and found[1] in macros:
            pieces.append(text[done : found.start()])
            body, done = _called(macros[found[1]], source, found.end())
            limits.check_latex(size := size + len(body))
            # An empty group keeps a name such as \bf from running into the text after it.
            pieces[-1] += "{}" * bool(_ENDS_IN_NAME.search(pieces[-1][-40:]) and body[:1].isalpha())
            pieces.append(body + "{}" * bool(_ENDS_IN_NAME.search(body[-40:])))
    return "".join([*pieces, text[done:]])


def _called(macro: Macro, source: Source, at: int) -> tuple[str, int]:
    given: list[str] = []
    if macro.default is not None:
        option, at = source.option(at)
        given.append(macro.default if option is None else option)
    while len(given) < macro.arguments:
        argument, at = source.argument(at)
        given.append(argument)
    values = {str(number): text for number, text in enumerate(given, 1)}
    return _PARAMETER.sub(lambda found: _filled(found, values), macro.body), at


def _filled(parameter: re.Match[str], values: dict[str, str]) -> str:
    value = values.get(parameter[2], "")
    return f"{parameter[1]} {value}" if parameter[1] else value


def text_of(latex: str, undefined: set[str] | None = None) -> str:
    """Macros that the file uses but does not define are added to `undefined`."""
    if _PLAIN.fullmatch(latex):
        return " ".join(latex.replace("---", "—").replace("--", "–").split())
    latex = re.sub(r"(\\[a-zA-Z]+)\$(?=[a-zA-Z])", r"\1{}$", latex)  # or the name would run on
    source = _MATHS.sub(lambda found: _scripts(found[1] or found[2] or "", "_"), latex)
    source = re.sub(r"(?<=\d)\\,(?=\d{3})|(?<!\\)\$", "", _scripts(source, "_{"))
    source = re.sub(r"\\ding\{(5[12]|5[3-6])\}", lambda f: "✓" if f[1] < "53" else "✗", source)
    names: list[str] = []
    printed = _printed(_NAME.sub(lambda found: _known(found, names, False), source))
    shown = settled(_with_arguments(printed))
    if names and (not shown or is_word(shown)):
        printed = _printed(_NAME.sub(lambda found: _known(found, [], True), source))
    if undefined is not None:
        undefined.update(names)
    key = _KEY.search(latex)
    return settled(_with_arguments(printed)) or (key[1] if key else "")


def _scripts(latex: str, lowering: str) -> str:
    """Outside maths, an underscore without a group is part of a name such as latency_ms."""
    lowered = r"(?<!\\)_" + (r"(?=\{)" if lowering == "_{" else "")
    return re.sub(r"(?<!\\)\^", r"\\textsuperscript ", re.sub(lowered, r"\\textsubscript ", latex))


def _known(found: re.Match[str], names: list[str], by_name: bool) -> str:
    """An undefined macro prints its arguments, or else with `by_name` its name, as \\ours does."""
    name, groups, nested = found.groups()
    if name is None or _converter().latex_context.get_macro_spec(name) is not None:
        inner = groups and _NAME.sub(lambda more: _known(more, names, by_name), groups)
        return f"\\{name}{inner}{nested}" if name else found[0]
    names.append(name)
    arguments = [text for text in re.findall(r"\{([^{}]*)\}", groups) if text]
    if not arguments:
        return f"{{{name}}}" if by_name and not nested else nested
    last = "±" if re.search("std|pm|sd|err|dev", name, re.I) else ""
    texts = [_NAME.sub(lambda more: _known(more, names, by_name), text) for text in arguments]
    texts[-1] = texts[-1] if "\\pm" in texts[-1] else last + texts[-1]
    return "".join(f"{_OWN}{text}{_DONE}" for text in texts) + nested


def _with_arguments(text: str) -> str:
    """Numbers that an undefined macro takes never run together: all but one become an aside."""
    if _OWN not in text:
        return text
    outside, given = _ARGUMENT.sub(" ", text).strip(), _ARGUMENT.findall(text)
    first, *rest = [outside, *given] if outside else given or [""]
    if not is_number(settled(first)) or not rest:
        return re.sub("[\x04\x05]", "", text.replace(_DONE + _OWN, " "))
    aside = " ".join(rest).strip("() ")
    return f"{first} {aside}" if aside[:1] in ("±", "%") else f"{first} ({aside})"


def _printed(latex: str) -> str:
    try:
        return str(_converter().latex_to_text(latex, latex_context=_grammar()))
    except _INVALID as error:
        raise StrepError(
            f"The cell {shorten(latex.strip())!r} is not valid LaTeX. Mend it."
        ) from error


@cache
def _grammar() -> Any:
    context = latexwalker.get_default_latex_context_db()
    macros = [MacroSpec(name, arguments) for name, (arguments, _) in _MACROS.items()]
    context.add_context_category("tables", macros=macros, prepend=True)
    return context


@cache
def _converter() -> Any:
    context = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, shown) for name, (_, shown) in _MACROS.items()]
    context.add_context_category("tables", macros=macros, prepend=True)
    return latex2text.LatexNodes2Text(context, strict_latex_spaces="based-on-source")
