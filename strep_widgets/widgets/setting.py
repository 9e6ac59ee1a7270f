"""What a declaration in `settings.py` can say, and what follows from it for JSON."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import traitlets

from ..core.evaluations import Evaluations

Check: TypeAlias = Callable[[Evaluations, Any], Any]
Rename: TypeAlias = Callable[[Any], Hashable]


@dataclass(frozen=True)
class Names:
    """Where a setting's value names columns, and which of them it may name."""

    at: Literal["keys", "items", "value"]
    among: Literal["weights", "properties", "axes", "filters", "attributes"]


class ModelTrait(traitlets.Any):
    """A trait whose value is the model's state, so that an assignment and all that follows from
    it are checked first, and in place before any observer runs."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return obj._values[self.name]

    def set(self, obj: Any, value: Any) -> None:
        obj._assign({self.name: value})


class Setting(ModelTrait):
    """One setting.

    Args:
        typescript: Its type in the page, or None if it does not cross as JSON.
        check: Returns the value that stands for what is given, or raises `StrepError`. Given None,
            it returns the default. Settings that depend on each other have none: see `view.py`.
        names: Which part of the value is columns, which another table may lack or rename.
        in_units: Its numbers are in the units of the columns that are its keys.
        of_methods: It holds methods' names, which may change as runs arrive.
        missed: Its loss may change a conclusion, and so is announced.
        saved: It is part of a settings file and of a report.
        json: What turns each of its entries into JSON and back, where that is not plain.
    """

    def __init__(
        self,
        typescript: str | None,
        check: Check | None = None,
        *,
        names: Names | None = None,
        in_units: bool = False,
        of_methods: bool = False,
        missed: bool = False,
        saved: bool = True,
        json: tuple[Callable[[Any], Any], Callable[[Any], Any]] | None = None,
        doc: str = "",
    ) -> None:
        super().__init__(help=doc)
        self.typescript, self.check, self.names = typescript, check, names
        self.in_units, self.of_methods = in_units, of_methods
        self.missed, self.saved, self._json = missed, saved, json

    def checked(self, evaluations: Evaluations, given: Any) -> Any:
        return given if self.check is None else self.check(evaluations, given)

    def columns(self, value: Any) -> list[Hashable]:
        """The columns that a value names."""
        found: list[Hashable] = []
        self.renamed(value, found.append)
        return found

    def renamed(self, value: Any, rename: Rename) -> Any:
        at = None if self.names is None or value is None else self.names.at
        if at == "keys" and isinstance(value, Mapping):
            return {rename(name): entry for name, entry in value.items()}
        if at == "items" and isinstance(value, list | tuple):
            return tuple(map(rename, value))
        return rename(value) if at == "value" else value

    def to_json(self, value: Any) -> Any:
        """JSON's keys are text, so a column is stored as its `str`."""
        named = self.renamed(value, str)
        return {name: self._json[0](own) for name, own in named.items()} if self._json else named

    def from_json(self, stored: Any, columns: Mapping[str, Hashable]) -> Any:
        """Unchecked. `columns` finds a column whose name JSON cannot hold."""
        if self._json and stored is not None:
            stored = {name: self._json[1](entry) for name, entry in stored.items()}
        return self.renamed(stored, lambda text: columns.get(text, text))
