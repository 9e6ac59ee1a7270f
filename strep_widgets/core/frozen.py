"""A dictionary that cannot be changed in place, yet compares, prints and serialises as one."""

from typing import Any, NoReturn, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class FrozenDict(dict[K, V]):
    def _refuse(self, *_args: object, **_kwargs: object) -> NoReturn:
        raise TypeError(
            "This mapping is read-only, since a change in place would rescore nothing. "
            "Assign a new one, such as model.weights = {**model.weights, 'quality': 2}."
        )

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)
