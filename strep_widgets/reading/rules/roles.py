"""The columns that may be the method, the dataset, the task or the environment, likeliest first."""

from collections.abc import Iterable, Iterator

import numpy as np

from ...core.schema import QUALITY, ROLES
from ..data import key_of_name, listed
from ..evidence import FACTOR, Evidence, Need, Tier
from ..profile import MEASURED, Column, Profile, names

_SURE = ("dataset", "benchmark", "task", "environment", "env", "hardware")
"""Names that leave no doubt. Any other must show in the rows that it divides the table."""
_MOST_VALUES = 40
_REASONS = {
    "name": "by its name",
    "dataset names": "holds the names of datasets",
    "text": "the text that best tells the rows apart",
    "settings": "a setting that varies; no column names the method",
    "crossed": "the same methods come up under each of its values",
    "factor": FACTOR,
}


def _claims(
    columns: Iterable[Column], role: str, tier: Tier, rule: str, need: Need
) -> list[Evidence]:
    return [Evidence(column, "role", role, tier, rule, _REASONS[rule], need) for column in columns]


def _likeliest(profile: Profile, *kinds: str) -> list[Column]:
    return sorted(
        profile.headed(*kinds), key=lambda column: (column.header.preference, column.text)
    )


def _named_as_methods(profile: Profile) -> list[Column]:
    return [column for column in _likeliest(profile, "method") if names.can_name(column)]


def method_by_name(profile: Profile) -> list[Evidence]:
    varying = (c for c in _named_as_methods(profile) if c.varies and not names.is_mostly_empty(c))
    return _claims(varying, "method", Tier.NAME, "name", Need.NO_RUN_NAME)


def method_in_corner(profile: Profile) -> list[Evidence]:
    """A "dataset" in the corner may title the header, above the names of the methods."""
    corner = [c for c in profile.shown[:1] if c.header.kind == "dataset" and names.is_text(c)]
    if not corner or not corner[0].is_unique or len(profile.shown) < 2:
        return []
    rows, headers = corner[0].sample, [column.text for column in profile.shown[1:50]]
    lead = names.share_of_datasets(headers) - names.share_of_datasets(rows)
    fits = lead + names.share_of_methods(rows) > 0.4 or corner[0].says("method")
    return _claims(corner if fits else [], "method", Tier.NAME, "text", Need.VACANT)


def constant_model(profile: Profile) -> list[Evidence]:
    """One model that is the same in every row yields to other text, and keeps its settings."""
    named = filter(names.is_titled_method, _named_as_methods(profile))
    return _claims(named, "method", Tier.SHAPE, "name", Need.VACANT)


def constant_name(profile: Profile) -> list[Evidence]:
    """One experiment or framework yields to settings too."""
    return _claims(_named_as_methods(profile), "method", Tier.GUESS, "name", Need.VACANT)


def method_by_text(profile: Profile) -> list[Evidence]:
    """Text with no known name, unless a prefix such as "param_" shows the table to be a sweep."""
    if profile.is_named_by_index or any(c.header.setting for c in profile.headed("setting")):
        return []
    texts = [c for c in profile.headed("unknown", "id", "measure", "value") if names.holds_names(c)]
    texts += filter(
        _is_titled_as_names, profile.headed("incidental", "note", "undirected", "metric")
    )
    texts = [
        c for c in texts if c.varies and not (names.holds_prose(c) or names.is_mostly_empty(c))
    ]
    settings = [
        c for c in profile.headed("setting") if names.holds_names(c) and _stands_for_method(c)
    ]
    texts += [c for c in settings if texts or (c.is_unique and _named_as_methods(profile))]

    def unlikelihood(column: Column) -> tuple[bool, bool, bool, int, int]:
        is_problem = names.names_problems(column) and not column.is_unique
        leads = column.is_unique or column.header.kind == "setting"
        return is_problem, column.header.kind != "id", not leads, -column.distinct, column.at

    return _claims(sorted(texts, key=unlikelihood), "method", Tier.SHAPE, "text", Need.NO_RUN_NAME)


def _is_titled_as_names(column: Column) -> bool:
    """A "hash name", "models" or a "paper" that opens the table, and is new in every row."""
    is_titled = column.header.keys[-1] in ("name", "models", "paper", "reference", "author")
    return is_titled and column.at == 0 and column.is_unique and names.holds_names(column)


def _stands_for_method(setting: Column) -> bool:
    """A "backbone" or a "strategy" does, and any setting that is new in every row."""
    keys = setting.header.keys
    is_named = setting.says("nearly_methods") if len(keys) == 1 else keys[-1] in ("type", "kind")
    return setting.varies and (
        is_named or (setting.is_unique and not setting.says("circumstantial"))
    )


def method_by_settings(profile: Profile) -> Iterator[Evidence]:
    if profile.is_named_by_index:
        return
    steps = (c for c in profile.of_kind("progress") if c.varies and c.is_unique)
    log = (column for column in steps if column.series.is_monotonic_increasing)
    yield from _claims(log, "method", Tier.GUESS, "settings", Need.VACANT)
    chosen = profile.of_kind("setting", "method", "text", "progress", *MEASURED)
    yield from _claims(chosen, "method", Tier.GUESS, "settings", Need.SETTINGS)
    whole = profile.of_kind("whole") if profile.of_kind("measure") else []
    yield from _claims(whole, "method", Tier.GUESS, "settings", Need.VARIES)


def method_by_any_text(profile: Profile) -> list[Evidence]:
    headed = _likeliest(
        profile, "setting", "run", "note", "incidental", "unknown", "id", "undirected"
    )
    texts = [c for c in headed if names.is_text(c) and not names.holds_downloads(c)]
    texts.sort(key=lambda column: (not names.holds_names(column), column.header.kind != "run"))
    return _claims(
        [] if profile.is_named_by_index else texts, "method", Tier.GUESS, "text", Need.TELLS_APART
    )


def compared_hardware(profile: Profile) -> list[Evidence]:
    """With nothing else to compare, a table of cards or of programming languages compares those."""
    headed = [] if profile.is_named_by_index else _likeliest(profile, "environment", "task")
    compared = (c for c in headed if c.header.keys[0] in listed("compared") and names.is_text(c))
    return _claims(compared, "method", Tier.GUESS, "text", Need.COMPARED)


def known_datasets(profile: Profile) -> list[Evidence]:
    others = profile.is_named_by_index or profile.headed("method")
    if profile.headed("dataset") or not (others or sum(map(names.is_text, profile.shown)) > 1):
        return []
    holding = filter(
        names.holds_datasets, _likeliest(profile, "task", "unknown", "id", "environment")
    )
    return _claims(holding, "dataset", Tier.NAME, "dataset names", Need.VACANT)


def comparisons_by_name(profile: Profile) -> Iterator[Evidence]:
    for role in ROLES[1:]:
        headed = _likeliest(profile, role)
        sure = (c for c in headed if c.header.exact and c.header.keys[0] in _SURE)
        sure = (column for column in sure if column.series.dtype.kind != "f" or column.is_whole)
        yield from _claims(sure, role, Tier.NAME, "name", Need.VACANT)
        yield from _claims(filter(_may_divide, headed), role, Tier.SHAPE, "name", Need.DIVIDES)


def _may_divide(column: Column) -> bool:
    counts = column.header.keys[0] in ("horizon", "predlen") and column.is_whole
    return counts or column.form == "text"


def places(profile: Profile) -> list[Evidence]:
    headed = _likeliest(profile, "unknown", "incidental", "id", "setting", "undirected")
    found = (
        c for c in headed if not c.header.setting and names.names_problems(c) and c.form == "text"
    )
    return _claims(found, "dataset", Tier.SHAPE, "crossed", Need.DIVIDES)


def crossed_text(profile: Profile) -> Iterator[Evidence]:
    """Text of no known name is the dataset or, where there is one, the task."""
    texts = [
        column
        for column in profile.of_kind("text", "id", "incidental")
        if column.header.kind in ("unknown", "id", "measure")
        or column.header.keys in (("group",), ("category",))
        if column.form == "text" and not names.holds_settings(column) and column.recurs
    ]
    texts.sort(key=lambda column: (-column.distinct, column.text))
    for role in ("dataset", "task"):
        yield from _claims(texts, role, Tier.GUESS, "crossed", Need.CROSSED)


def problem_sizes(profile: Profile) -> list[Evidence]:
    numbers = profile.of_kind(*MEASURED, "whole", "undirected", "setting")
    named = listed("problem_sizes")
    sizes = (c for c in numbers if key_of_name(c.text) in named or profile.tool.is_size(c.text))
    sizes = (column for column in sizes if column.is_whole)
    return _claims(filter(_may_be_set, sizes), "dataset", Tier.GUESS, "crossed", Need.BALANCED)


def factors(profile: Profile) -> list[Evidence]:
    """Numbers that every method was run at are a setting, whatever their header says."""
    numbers = filter(_may_be_set, profile.of_kind(*MEASURED, "whole", "undirected"))
    return _claims(numbers, "unused", Tier.GUESS, "factor", Need.BALANCED)


@np.errstate(all="ignore")
def _may_be_set(column: Column) -> bool:
    header, meaning = column.header, column.meaning
    is_size = header.keys == ("size",) and column.is_bare
    if header.kind == "measure" and not (meaning.doubtful or is_size):
        return False
    distinct = np.unique(column.some_values)
    is_outcome = meaning.measure and meaning.group == QUALITY and {*distinct} <= {0, 1}
    is_short = len(distinct) <= _MOST_VALUES and (distinct == distinct.round(4)).all()
    return bool(is_short and not is_outcome and column.recurs)
