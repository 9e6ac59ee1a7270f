"""The tool that wrote a table, where its headers give it away."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ..data import load
from ..headers import Header, read_header

_SETTING = r"(?:params?|config)[_ /.](.+)"


class Tool(NamedTuple):
    """`data/tools.toml` explains the fields."""

    name: str = ""
    has: Sequence[Sequence[str]] = ()
    kinds: Mapping[str, str] = {}
    means: Mapping[str, str] = {}
    unused: Mapping[str, str] = {}
    only_beside: Mapping[str, str] = {}
    gives_way: str = ""
    objectives: str = ""
    zero_is_missing: str = ""
    negates: bool = False
    minimises: bool = False
    rows_are_folds: bool = False
    fills: Mapping[str, str] = {}
    nests: Mapping[str, str] = {}
    rounds: str = ""
    closing: str = ""
    length: str = ""
    sizes: str = ""
    common_words: bool = False
    headers: frozenset[str] = frozenset()
    """Those of the table at hand, as the tool spells them."""
    retyped: bool = False
    """Whether the table has them in another case, or with spaces for underscores."""

    def spelled(self, text: str) -> str:
        return _snake_case(text) if self.retyped else text

    def match(self, pattern: str, text: str) -> re.Match[str] | None:
        flags = re.I if self.retyped else re.NOFLAG
        return re.fullmatch(pattern, self.spelled(text), flags) if pattern else None

    def lookup(self, by_pattern: Mapping[str, str], text: str) -> str:
        return next((value for own, value in by_pattern.items() if self.match(own, text)), "")

    def header(self, text: str) -> Header:
        fuller = (m.expand(to) for old, to in self.means.items() if (m := self.match(old, text)))
        header = read_header(next(fuller, text))
        kind = self.lookup(self.kinds, text)
        if self.is_objective(text) and header.kind != "measure":
            kind = "value"
        if not kind or (kind == "setting" and header.kind == "fold"):
            return header
        prefixed = self.match(_SETTING, text) if kind == "setting" else None
        if prefixed and read_header(prefixed[1]).kind == "fold":
            kind = "fold"
        return header._replace(kind=kind, setting=prefixed[1] if prefixed else "", statistic="")

    def is_objective(self, text: str) -> bool:
        return bool(self.match(self.objectives, text))

    def why_unused(self, text: str) -> str:
        if self.gives_way and self.gives_way + text in self.headers:
            return ""
        for pattern, sibling in self.only_beside.items():
            if (found := self.match(pattern, text)) and found.expand(sibling) not in self.headers:
                return ""
        return self.lookup(self.unused, text)


def _snake_case(text: str) -> str:
    return text.lower().replace(" ", "_")


@cache
def _tools() -> list[Tool]:
    return [Tool(name, **entry) for name, entry in load("tools").items()]


def tool_of(headers: frozenset[str]) -> Tool:
    retyped = frozenset(map(_snake_case, headers))
    for own in (headers, retyped):
        for tool in _tools():
            if any(map(own.issuperset, tool.has)) and (own is headers or not tool.common_words):
                return tool._replace(headers=own, retyped=own is retyped)
    return Tool(headers=headers)
