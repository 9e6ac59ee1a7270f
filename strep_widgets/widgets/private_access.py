"""All that reaches into undocumented parts of ipywidgets, IPython and traitlets.

Where another version lacks such a part, each function does nothing, and says what is then lost.
"""

import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import traitlets


def hold_weakly(widget: Any) -> None:
    """Let ipywidgets hold a widget only weakly. Or else it lives until it is closed."""
    with suppress(AttributeError, KeyError, TypeError):
        registry = sys.modules["ipywidgets.widgets.widget"]._instances
        handler = weakref.WeakMethod(widget._handle_msg)
        if registry[widget.model_id] is widget:
            widget.comm.on_msg(lambda message: (handle := handler()) and handle(message))
            registry[widget.model_id] = weakref.proxy(widget)


def forget_output(shell: Any, widget: object) -> None:
    """Do what `%xdel` does, if only IPython's history holds a widget. Or else that keeps it."""
    with suppress(AttributeError, NameError, TypeError):
        names = [name for name, value in shell.user_ns.items() if value is widget]
        if names and all(name in shell.user_ns_hidden for name in names):
            shell.del_var(names[0])


def validators(owner: traitlets.HasTraits) -> list[tuple[Any, Callable[..., Any]]]:
    """Each `@validate` method with a trait that it is for. Or else none of them runs."""
    with suppress(AttributeError):
        handlers = owner.trait_events().values()
        found = (own for own in handlers if isinstance(own, traitlets.ValidateHandler))
        return [(name, handler) for handler in found for name in handler.trait_names]
    return []
