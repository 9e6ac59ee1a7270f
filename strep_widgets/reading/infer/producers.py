"""The tool that wrote a table, where its headers give it away."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from ..headers.header import Header, read_header
from ..headers.vocabulary import load


@dataclass(frozen=True)
class Producer:
    """`data/producers.toml` explains the fields."""

    name: str = ""
    has: Sequence[Sequence[str]] = ()
    kinds: Mapping[str, str] = field(default_factory=dict)
    means: Mapping[str, str] = field(default_factory=dict)
    unused: Mapping[str, str] = field(default_factory=dict)
    negates: bool = False
    """It negates errors, so that higher is always better."""
    rows_are_folds: bool = False

    def header(self, text: str) -> Header:
        fuller = (m.expand(to) for old, to in self.means.items() if (m := re.fullmatch(old, text)))
        header = read_header(next(fuller, text))
        kind = _lookup(self.kinds, text)
        if not kind or (kind == "setting" and header.kind == "fold"):
            return header
        prefixed = re.fullmatch(r"params?_(.+)", text)
        return replace(header, kind=kind, setting=prefixed[1] if prefixed else "", statistic="")

    def why_unused(self, text: str) -> str:
        return _lookup(self.unused, text)


def _lookup(by_pattern: Mapping[str, str], text: str) -> str:
    return next((value for pattern, value in by_pattern.items() if re.fullmatch(pattern, text)), "")


@cache
def _producers() -> list[Producer]:
    return [Producer(name, **entry) for name, entry in load("producers").items()]


def producer_of(headers: frozenset[str]) -> Producer:
    fitting = (p for p in _producers() if any(headers.issuperset(names) for names in p.has))
    return next(fitting, Producer())
