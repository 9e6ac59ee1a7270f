"""How long a widget lives in each notebook host.

ipywidgets holds every widget until it is closed, so each rerun of a cell would leave a table's
worth of memory behind, in the kernel, the page and the saved notebook. These widgets are instead
held by the cells that show them and by the user's own variables, and close when nothing does.
Where a host does not allow that, they live until they are closed, as any widget does.
"""

import sys
import weakref
from contextlib import suppress
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from ..style import built

_shown: dict[str | None, list["Ephemeral"]] = {}
"""The widgets in each cell's output. Hosts that name no cell share None, which is never rerun."""
_replaced: list["Ephemeral"] = []
"""Those that the running cell showed at its last run."""


def in_marimo() -> bool:
    marimo = sys.modules.get("marimo")
    return bool(marimo and marimo.running_in_notebook())


class Ephemeral(anywidget.AnyWidget):
    _esm = traitlets.Unicode("export default {}").tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        if self.layout is not traits.get("layout"):
            self._own_layout = self.layout
        if not in_marimo():  # marimo closes a cell's widgets itself
            with suppress(AttributeError, KeyError, TypeError):
                self._loosen()

    def _loosen(self) -> None:
        """Let ipywidgets hold this widget only weakly, for which it has no public way."""
        registry = sys.modules["ipywidgets.widgets.widget"]._instances
        handler = weakref.WeakMethod(self._handle_msg)
        if registry[self.model_id] is self:
            self.comm.on_msg(lambda message: (handle := handler()) and handle(message))
            registry[self.model_id] = weakref.proxy(self)

    def close(self) -> None:
        if layout := self.__dict__.pop("_own_layout", None):
            layout.close()
        for widgets in _shown.values():
            widgets[:] = [widget for widget in widgets if widget is not self]
        super().close()


class Displayed(Ephemeral):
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
    """IPython's history would hold a widget whose output is gone, so do what `%xdel` does."""
    shell: Any = get_ipython()
    while _replaced:
        widget = _replaced.pop()
        with suppress(AttributeError, NameError, TypeError):
            names = [name for name, value in shell.user_ns.items() if value is widget]
            shown = any(widget in widgets for widgets in _shown.values())
            if names and not shown and all(name in shell.user_ns_hidden for name in names):
                shell.del_var(names[0])
