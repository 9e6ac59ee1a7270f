"""The browser's code and the charts' specs, which cross once per kernel."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

import traitlets

from ..style import built
from .hosts import Ephemeral, in_marimo


@cache
def program() -> bytes:
    """The bundle as a gzipped module that also exports the specs, as `templates`."""
    specs = Path(__file__).with_name("specs.json").read_text(encoding="utf-8")
    source = f"{built('bundle.js')}\nexport const templates = {specs};"
    return gzip.compress(source.encode(), compresslevel=3, mtime=0)


class Assets(Ephemeral):
    """Never displayed. The code is data here, since anywidget allows a module only two seconds."""

    program = traitlets.Bytes().tag(sync=True)
    digest = traitlets.Unicode().tag(sync=True)


_shared: list[Assets] = []


def assets() -> Assets:
    """The kernel's one copy; in marimo a new one, since it would close with its first cell."""
    if _shared and _shared[0].comm is not None:
        return _shared[0]
    made = Assets(program=program(), digest=hashlib.sha256(program()).hexdigest())
    if not in_marimo():
        _shared[:] = [made]
    return made
