"""The author's own macros, expanded. They may hold whole cells, so this comes before parsing."""

import re
from dataclasses import dataclass

from ... import limits

_COMMENT = re.compile(r"(\\.|\(%\))|%[^\n]*+(?:\n[ \t]*+)?", re.S)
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
    """pandas leaves the sign in "Accuracy (%)" as it is, so that starts none."""
    text = _COMMENT.sub(lambda found: (found[1] or " ").replace("(%", r"(\%"), text)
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
