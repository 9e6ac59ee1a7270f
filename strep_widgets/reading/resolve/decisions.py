"""The evidence in its order of precedence, and the roles that have been given by it."""

from collections import defaultdict
from collections.abc import Iterable

from ...core.arrays import Ints
from ..evidence import Alternative, Claim, Evidence, Tier
from ..profile import Column, Profile


class Decisions:
    """The highest tier wins. A column gets one kind and one role, and neither is revised."""

    def __init__(self, profile: Profile, evidence: Iterable[Evidence]) -> None:
        self.profile = profile
        self.evidence = sorted(evidence, key=lambda one: -one.tier)
        self._about: dict[Column | None, list[Evidence]] = defaultdict(list)
        for one in self.evidence:
            self._about[one.column].append(one)
        self.kinds = {
            column: found[0].value if (found := self.about(column, "kind")) else kind
            for column, kind in profile.kinds.items()
        }
        self.roles: dict[Column, Evidence] = {}
        self.closed: dict[str, Tier] = {}
        """The roles that are stated in full, each with the tier that states it."""
        self.alternatives: list[Alternative] = []

    def about(self, column: Column, claim: Claim) -> list[Evidence]:
        return [one for one in self._about[column] if one.claim == claim]

    def having(self, *roles: str) -> list[Column]:
        return [column for column, given in self.roles.items() if given.value in roles]

    def grouped(self, *roles: str, also: Iterable[Column] = ()) -> Ints:
        return self.profile.grouped([*self.having(*roles), *also])

    def free(self, *kinds: str) -> list[Column]:
        """The columns of such a kind that have no role yet."""
        return [c for c, kind in self.kinds.items() if kind in kinds and c not in self.roles]

    def folds(self) -> list[Column]:
        """The columns that number repeats, where those vary."""
        runs = (column for column in self.free("run") if column.recurs)
        numbering = [*self.having("repeat"), *self.free("fold"), *runs]
        return [] if "repeat" in self.closed else [column for column in numbering if column.varies]

    def doubt(self, kind: str, columns: Iterable[Column], **options: object) -> None:
        """`options` are those of `score` that decide the other way."""
        names = tuple(column.name for column in columns)
        if names and not any((one.kind, one.columns) == (kind, names) for one in self.alternatives):
            self.alternatives.append(Alternative(kind, names, options))
