"""The decisions made so far. Each step of inference takes them and returns more."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...core.notices import Notice
from ...core.schema import Property
from .questions import Question
from .reasons import Reason, Why


@dataclass(frozen=True, kw_only=True)
class Settled:
    roles: Mapping[str, tuple[Hashable, ...]] = field(default_factory=dict)
    """Method, dataset, task and environment. A role that is absent is still open."""
    properties: Mapping[Hashable, Property] = field(default_factory=dict)
    ignored: Mapping[Hashable, Reason] = field(default_factory=dict)
    reasons: Mapping[Hashable, Reason] = field(default_factory=dict)
    """Why each column in `roles`, and each property that was not inferred, is there."""
    repeat: tuple[Hashable, ...] = ()
    """The ignored columns that are stated to tell repeats apart."""
    attributes: frozenset[Hashable] = frozenset()
    """The ignored columns that are stated to be attributes."""
    settings: frozenset[Hashable] = frozenset()
    """The attributes that the source itself states, which so keep a method's rows apart."""
    no_repeats: bool = False
    """It is stated that no column tells repeats apart."""
    exact: bool = False
    """No other column is to be scored."""
    from_file: frozenset[Hashable] = frozenset()
    """The properties whose direction only the file states."""
    leading: tuple[Hashable, ...] = ()
    """The order that a schema gives its properties. The others follow in the table's order."""
    notices: tuple[Notice, ...] = ()
    questions: tuple[Question, ...] = ()

    @cached_property
    def left_out(self) -> frozenset[Hashable]:
        """The columns whose cells nothing may show."""
        return frozenset(self.ignored_as(Why.LEFT_OUT))

    def settles(self, name: Hashable) -> bool:
        return name in self.reasons or name in self.ignored

    def ignored_as(self, why: Why) -> tuple[Hashable, ...]:
        return tuple(name for name, reason in self.ignored.items() if reason.why is why)

    def with_role(self, role: str, names: Iterable[Hashable], why: Why) -> "Settled":
        """The role goes to `names`, after any columns that it has. No name leaves it open."""
        if not (added := tuple(names)):
            return self
        return replace(
            self,
            roles={**self.roles, role: (*self.roles.get(role, ()), *added)},
            reasons={**self.reasons, **dict.fromkeys(added, Reason(why))},
        )

    def ignoring(self, more: Mapping[Hashable, Reason]) -> "Settled":
        return replace(self, ignored={**self.ignored, **more})

    def saying(self, *said: Notice | Question) -> "Settled":
        return replace(
            self,
            notices=(*self.notices, *(s for s in said if isinstance(s, Notice))),
            questions=(*self.questions, *(s for s in said if isinstance(s, Question))),
        )
