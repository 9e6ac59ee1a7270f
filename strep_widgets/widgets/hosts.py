"""How long a widget lives in each notebook host, and how the browser's code gets there.

ipywidgets holds every widget until it is closed, so each rerun of a cell would leave a table's
worth of memory behind, in the kernel, the page and the saved notebook. These widgets are instead
held by the cells that show them and by the user's own variables, and close when nothing does.
Where a host does not allow that, they live until they are closed, as any widget does.
"""

import gzip
import hashlib
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from ..style import built
from . import private_access

_shown: dict[str | None, list["SelfClosing"]] = {}
"""The widgets in each cell's output. Hosts that name no cell share None, which is never rerun."""
_replaced: list["SelfClosing"] = []
"""Those that the running cell showed at its last run."""


def in_marimo() -> bool:
    marimo = sys.modules.get("marimo")
    return bool(marimo and marimo.running_in_notebook())


class SelfClosing(anywidget.AnyWidget):
    _esm = traitlets.Unicode("export default {}").tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        if self.layout is not traits.get("layout"):
            self._own_layout = self.layout
        if not in_marimo():  # marimo closes a cell's widgets itself
            private_access.hold_weakly(self)

    def __del__(self, exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if not exiting():  # by then, the modules that closing needs are being emptied
            self.close()

    def close(self) -> None:
        if layout := self.__dict__.pop("_own_layout", None):
            layout.close()
        for widgets in _shown.values():
            widgets[:] = [widget for widget in widgets if widget is not self]
        super().close()


class Displayed(SelfClosing):
    _esm = traitlets.Unicode().tag(sync=True)

    @traitlets.default("_esm")
    def _loader(self) -> str:
        return built("loader.js")

    def _hold(self) -> None:
        """Keep this widget alive until the running cell runs again."""
        shell = get_ipython()
        if shell is None:
            return
        if _before_cell not in shell.events.callbacks["pre_run_cell"]:
            shell.events.register("pre_run_cell", _before_cell)
            shell.events.register("post_run_cell", _after_cell)
        request = getattr(shell, "parent_header", None) or {}
        _shown.setdefault(request.get("metadata", {}).get("cellId"), []).append(self)


def _before_cell(info: Any) -> None:
    if cell := getattr(info, "cell_id", None):
        _replaced.extend(_shown.pop(cell, []))


def _after_cell(_result: Any) -> None:
    while _replaced:
        widget = _replaced.pop()
        if not any(widget in widgets for widgets in _shown.values()):
            private_access.forget_output(get_ipython(), widget)


@cache
def program() -> bytes:
    """The bundle as a gzipped module that also exports the specs, as `templates`."""
    specs = Path(__file__).with_name("specs.json").read_text(encoding="utf-8")
    source = f"{built('bundle.js')}\nexport const templates = {specs};"
    return gzip.compress(source.encode(), compresslevel=3, mtime=0)


class Assets(SelfClosing):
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
