"""How the user's own code can name a model's data, for the line of Python in the Columns tab."""

import ast
import inspect
import linecache
import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

_PASSING_THROUGH = ("strep_widgets", "traitlets", "contextlib")


@dataclass(frozen=True)
class DataSource:
    namespace: Mapping[str, Any] = field(default_factory=dict, repr=False)
    expression: str | None = None
    """What the caller wrote for the data, if that can be run again and is no mere variable."""

    def python(self, data: Any, model: object) -> str | None:
        """An expression that gives the data now; None if the caller has no way to name it."""
        if isinstance(data, str | os.PathLike):
            return repr(os.fspath(data))
        variables = self._variables()
        own = (name for name, value in variables if value is data)
        return next(own, None) or self.expression or next(_holders(variables, model), None)

    def naming(self, name: str) -> tuple[str, str]:
        """What the caller calls one of our or pandas' classes, and any import that this takes."""
        home = "strep_widgets" if hasattr(sys.modules["strep_widgets"], name) else "pandas"
        module, variables = sys.modules[home], self._variables()
        wanted = getattr(module, name, module)
        known = [own for own, value in variables if value is wanted]
        known += [f"{own}.{name}" for own, value in variables if value is module]
        return (known[0], "") if known else (name, f"from {home} import {name}")

    def _variables(self) -> list[tuple[str, Any]]:
        return [(n, value) for n, value in list(self.namespace.items()) if not n.startswith("_")]


def _holders(variables: list[tuple[str, Any]], model: object) -> Iterator[str]:
    for name, value in variables:
        if value is model:
            yield f"{name}.data"
        elif inspect.getattr_static(value, "_shared", None) is model:
            yield f"{name}.model.data"


def source_of(data: Any) -> DataSource:
    """To be called while the user's statement that passes `data` is running."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in _PASSING_THROUGH:
        frame = frame.f_back
    if frame is None:
        return DataSource()
    # Inside a function, the expression may use names that no other cell has.
    if frame.f_code.co_flags & inspect.CO_NEWLOCALS or isinstance(data, str | os.PathLike):
        return DataSource(frame.f_globals)
    _, line, _, column = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    source = "".join(linecache.getlines(frame.f_code.co_filename))
    return DataSource(frame.f_globals, _written_at(source, (line, column)))


def _written_at(source: str, end: tuple[int | None, int | None]) -> str | None:
    """The first argument of the call, or the value for the attribute, that ends there."""

    def ends_there(node: ast.expr) -> bool:
        return (node.end_lineno, node.end_col_offset) == end

    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):
        return None
    found = [n.args[0] for n in nodes if isinstance(n, ast.Call) and ends_there(n) and n.args]
    found += [n.value for n in nodes if isinstance(n, ast.Assign) and ends_there(n.targets[0])]
    usable = len(found) == 1 and not isinstance(found[0], ast.Name | ast.Starred | ast.Constant)
    return ast.unparse(found[0]) if usable else None
