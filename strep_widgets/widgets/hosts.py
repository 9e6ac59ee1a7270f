"""How long a widget lives in each notebook host.

ipywidgets holds every widget until it is closed, so each rerun of a cell would leave a table's
worth of memory behind, in the kernel, the page and the saved notebook. These widgets are instead
held by the cells that show them and by the user's own variables, and close when nothing does.
"""

import gc
import sys
import weakref
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from ipywidgets.widgets import widget as _ipywidgets

from ..style import built

_shown: dict[str | None, list["Ephemeral"]] = {}
"""The widgets in each cell's output. Hosts that name no cell share None, which is never rerun."""


def in_marimo() -> bool:
    marimo = sys.modules.get("marimo")
    return bool(marimo and marimo.running_in_notebook())


class Ephemeral(anywidget.AnyWidget):
    _esm = traitlets.Unicode("export default {}").tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        if not in_marimo():  # marimo closes a cell's widgets itself
            self._loosen()

    def _loosen(self) -> None:
        handler = weakref.WeakMethod(self._handle_msg)
        self.comm.on_msg(lambda message: (handle := handler()) and handle(message))
        registry = getattr(_ipywidgets, "_instances", {})
        if self.model_id in registry:
            registry[self.model_id] = weakref.proxy(self)
        self._own_layout = self.layout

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
        request = getattr(shell, "parent_header", None) or {}
        _shown.setdefault(request.get("metadata", {}).get("cellId"), []).append(self)


def _before_cell(info: Any) -> None:
    released = _shown.pop(info.cell_id, []) if info.cell_id else []
    shell = get_ipython()
    if not released or shell is None:
        return
    _forget(shell, {id(widget) for widget in released})
    released.clear()
    gc.collect()


def _forget(shell: Any, released: set[int]) -> None:
    """IPython's output history would hold these widgets too, although their output is gone."""
    history = shell.user_ns.get("_oh", {})
    for count in [count for count, value in history.items() if id(value) in released]:
        del history[count]
        for namespace in (shell.user_ns, shell.user_ns_hidden):
            namespace.pop(f"_{count}", None)
    for namespace in (shell.user_ns, shell.user_ns_hidden, vars(shell.displayhook)):
        for name in ("_", "__", "___"):
            if id(namespace.get(name)) in released:
                namespace[name] = ""
    if id(getattr(shell.last_execution_result, "result", None)) in released:
        shell.last_execution_result.result = None
