"""What a source hands on: a table as it stands, with whatever its file or tool says about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from ..core.notices import Notice
from ..core.schema import Schema
from ..core.table import About


@dataclass(frozen=True, eq=False, kw_only=True)
class RawTable:
    frame: pd.DataFrame
    """No caller holds it, so it never changes."""
    schema: Schema | None = None
    """What the source states about its columns; it may be partial."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """The source's own options for `score`, such as weights."""
    about: About = field(default_factory=About)
    notices: tuple[Notice, ...] = ()
    """What was decided while the source was read."""
    caption: str = ""
    """What is written above or below a printed table."""
    decimal: str | None = None
    """The decimal mark of the text cells, where the caller has stated it."""
    verbatim: bool = False
    """The values are taken at their word: none is a placeholder, and none is negated."""
    source: pd.DataFrame | None = None
    """The same rows and columns with a search's own objects, where `frame` has them as text."""

    def with_notices(self, *notices: Notice) -> "RawTable":
        return replace(self, notices=(*self.notices, *notices))
