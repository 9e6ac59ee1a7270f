"""Carrying settings over to another table: what applies is kept, and a loss is announced."""

from collections.abc import Container, Hashable, Iterator, Mapping
from typing import Any

from ..core.errors import StrepError, listing, shorten
from ..core.evaluations import Evaluations
from ..core.filters import WITHOUT
from ..core.frozen import FrozenDict
from ..core.notices import Notice
from ..core.rules import Weights
from .setting import Setting
from .settings import SETTINGS
from .table_change import Layout, TableChange

LOST = "lost_"
"""With a setting's name after it, the kind of a notice on that setting."""


def carried(values: Mapping[str, Any], change: TableChange) -> tuple[dict[str, Any], list[Notice]]:
    """The settings under the new table's names and units, less whatever does not fit it."""
    kept: dict[str, Any] = {}
    notices: list[Notice] = []
    for name, value in values.items():
        setting = SETTINGS[name]
        if name == "weights" and change.before.properties:
            kept[name] = weights(value, change)
            continue
        if setting.in_units and isinstance(value, Mapping):
            notices += _in_doubt(name, value, change)
            value = {column: change.converted(column, own) for column, own in value.items()}
        if setting.of_methods:
            value = _by_new_names(value, change)
        value = setting.renamed(value, change.renamed)
        kept[name], lost = _fitting(setting, value, change.evaluations)
        if lost and setting.missed:
            notices.append(_loss(name, value, lost))
    return kept, notices


def _by_new_names(value: Any, change: TableChange) -> Any:
    """A method, several, or filters, with each method under the name that it has now."""
    if isinstance(value, str):
        return change.methods.get(value, value)
    if isinstance(value, list | tuple):
        return [change.methods.get(name, name) for name in value]
    if not isinstance(value, Mapping) or not isinstance(
        wanted := value.get(change.before.method), list | Mapping
    ):
        return value
    table, key = change.evaluations.table, change.before.method
    listed = wanted[WITHOUT] if isinstance(wanted, Mapping) else wanted
    # A filter on "forest" still means all of "forest (depth=3)" and its like.
    whole, plain = change.evaluations.keys["method"].names, table.keys["method"].names
    names = [n if n in plain and n not in whole else change.methods.get(n, n) for n in listed]
    if names != listed or key not in table.schema.method:
        key = change.after.method
    others = {column: own for column, own in value.items() if column != change.before.method}
    return others | {key: {WITHOUT: names} if isinstance(wanted, Mapping) else names}


def _fits(setting: Setting, value: Any, evaluations: Evaluations) -> bool:
    try:
        setting.checked(evaluations, value)
    except StrepError:
        return False
    return True


def _fitting(setting: Setting, value: Any, evaluations: Evaluations) -> tuple[Any, list[Any]]:
    """As much of a value as passes its check, and the entries that do not."""
    if _fits(setting, value, evaluations):
        return value, []
    rest: Any = None
    if isinstance(value, Mapping):
        rest = {key: own for key, own in value.items() if _fits(setting, {key: own}, evaluations)}
    elif isinstance(value, list | tuple):
        rest = [item for item in value if _fits(setting, [item], evaluations)]
    if not rest or not _fits(setting, rest, evaluations):
        rest = None
    entries = value if isinstance(value, Mapping | list | tuple) else [value]
    return rest, [entry for entry in entries if entry not in (rest or ())]


def _loss(name: str, value: Any, lost: list[Any]) -> Notice:
    by_column = isinstance(value, Mapping)
    what = {column: value[column] for column in lost} if by_column else value
    message = (
        f"The table as it is now does not fit {name}={shorten(repr(what), 200)}, so that no "
        f"longer applies. Set {name} anew if it is still wanted."
    )
    return Notice(LOST + name, message, tuple(lost) if by_column else (), warns=True)


def _in_doubt(name: str, value: Mapping[Hashable, Any], change: TableChange) -> Iterator[Notice]:
    for column in filter(change.in_doubt, value):
        old, new = (repr(unit) if unit else "no stated unit" for unit in change.units(column))
        message = (
            f"{column!r} was in {old} and is now in {new}. Its number in {name} was kept as it "
            "was, so check that it still means what it should."
        )
        yield Notice(LOST + name, message, (change.renamed(column),), warns=True)


def lost_ends(columns: list[Hashable]) -> Iterator[Notice]:
    if columns:
        message = (
            f"The table no longer has {listing(columns)}, so the fixed best or worst value of "
            "that no longer applies. Give it anew with properties={name: Property(best=...)}."
        )
        yield Notice(LOST + "ends", message, tuple(columns), warns=True)


def weights(old: Weights, change: TableChange) -> Weights | None:
    """None if no weight is left. What is new in the table gets a weight like its neighbours'."""
    before, after = change.before, change.after
    if (before.properties, before.groups) == (after.properties, after.groups):
        return old
    known = {change.renamed(name): name for name in before.properties}
    known |= {after.groups[g]: key for g, key in before.groups.items() if g in after.groups}
    order = [*after.groups.values(), *after.properties]
    kept = {key: old[known[key]] for key in order if key in known and known[key] in old}
    if not any(kept.values()):
        return None
    kept |= dict.fromkeys(list(_newcomers(after, kept, known)), sum(kept.values()) / len(kept))
    return FrozenDict({key: kept[key] for key in order if key in kept})


def _newcomers(layout: Layout, weighted: Weights, known: Container[Hashable]) -> Iterator[Hashable]:
    """New groups, and new properties of a group whose properties are weighted one by one."""
    for group, key in layout.groups.items():
        members = [name for name, p in layout.properties.items() if p.group == group]
        named = any(name in weighted for name in members)
        if named and key not in weighted:
            yield from (name for name in members if name not in known)
        elif not named and key not in known:
            yield key
