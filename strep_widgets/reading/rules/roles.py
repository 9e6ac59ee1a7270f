"""The columns that may be the method, the dataset, the task or the environment, likeliest first."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np

from ...core.schema import QUALITY, ROLES
from ..data import key_of_name, listed
from ..evidence import FACTOR, Evidence, Need, Tier
from ..profile import MEASURED, Column, Profile, names
from ..shapes import Draft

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

_Rule = tuple[Callable[[Profile], Iterable[Column]], str, Tier, str, Need]
"""What finds the columns, their role, the tier, a key of `_REASONS` and what must hold."""


def candidates(draft: Draft) -> Iterator[Evidence]:
    """For the roles that the user has not given."""
    profile, options, is_verbatim = draft.profile, draft.options, draft.raw.verbatim
    rules = [*_METHODS, *_COMPARISONS, *(() if profile.is_named_by_index else _STAND_INS)]
    averages = options.settles_repeats and options.repeats == "mean"
    rules += () if is_verbatim or averages else _CROSSED
    rules += [] if is_verbatim else [(_factors, "unused", Tier.GUESS, "factor", "balanced")]
    for find, role, tier, rule, need in rules:
        for column in find(profile) if getattr(options, role, None) is None else ():
            yield Evidence(column, "role", role, tier, rule, _REASONS[rule], need)


def _likeliest(profile: Profile, *kinds: str) -> list[Column]:
    return sorted(profile.headed(*kinds), key=lambda c: (c.header.preference, c.text))


def _named(profile: Profile) -> list[Column]:
    return [column for column in _likeliest(profile, "method") if names.can_name(column)]


def _named_and_varying(profile: Profile) -> list[Column]:
    """A first column that is new in every row is what its author calls the rows by."""
    varying = [c for c in _named(profile) if c.varies and not names.is_mostly_empty(c)]
    if not varying or not profile.shown[0].is_unique or profile.shown[0] is varying[0]:
        return varying
    first, best = profile.shown[0], varying[0]
    if names.is_titled_method(best):
        leads = first in varying and first.header.exact and not first.says("of_runs")
    elif first.header.keys[:1] in ((), ("unnamed",)):
        leads = not best.is_unique and names.holds_names(first)
    else:
        is_open = first.header.kind in ("unknown", "measure") or first.says("method")
        is_open = is_open and not best.header.exact
        leads = is_open and names.holds_names(first) and not names.names_problems(first)
    return [first, *varying] if leads else varying


def _corner(profile: Profile) -> list[Column]:
    """A "dataset" in the corner may title the header, above the names of the methods."""
    corner = [c for c in profile.shown[:1] if c.header.kind in ROLES[1:3] and names.is_text(c)]
    if corner and re.match(r"(?i)(model|method)s? ?[/\\]", corner[0].text):
        return corner
    if not corner or not corner[0].is_unique or len(profile.shown) < 2:
        return []
    rows, headers = corner[0].sample, [column.text for column in profile.shown[1:50]]
    lead = names.share_of_datasets(headers) - names.share_of_datasets(rows)
    return corner if lead + names.share_of_methods(rows) > 0.4 or corner[0].says("method") else []


def _texts(profile: Profile) -> list[Column]:
    """Text with no known name, unless a prefix such as "param_" shows the table to be a sweep."""
    if profile.is_named_by_index or any(c.header.setting for c in profile.headed("setting")):
        return []
    texts = profile.headed("unknown", "id", "measure", "value")
    texts += filter(_opens_with_names, profile.headed("incidental", "note", "undirected", "metric"))
    texts = [c for c in texts if names.holds_names(c) and c.varies]
    texts = [c for c in texts if not (names.holds_prose(c) or names.is_mostly_empty(c))]
    tags = (column for column in profile.headed("incidental") if column.says("nearly_methods"))
    settings = filter(_stands_for_method, (*profile.headed("setting"), *tags))
    has_rival = texts or _problems(profile)
    texts += [c for c in settings if has_rival or (c.is_unique and _named(profile))]

    def unlikelihood(column: Column) -> tuple[float, ...]:
        is_problem = names.names_problems(column) and not column.is_unique
        has_total = any(key_of_name(str(cell)) in listed("summary") for cell in column.sample)
        known = names.share_of_methods(column.sample) - names.share_of_datasets(column.sample)
        leads = column.is_unique or column.header.kind == "setting"
        ranks = is_problem or has_total, column.header.kind != "id", not leads, -round(known)
        return *ranks, -column.distinct, column.at

    return sorted(texts, key=unlikelihood)


def _opens_with_names(column: Column) -> bool:
    """A "hash name", "models" or a "paper" that opens the table, and is new in every row."""
    is_titled = column.header.keys[-1] in ("name", "models", "paper", "reference", "author")
    return is_titled and column.at == 0 and column.is_unique


def _stands_for_method(setting: Column) -> bool:
    """A "backbone" or a "strategy" does, and any setting that is new in every row."""
    keys = setting.header.keys
    is_named = setting.says("nearly_methods") if len(keys) == 1 else keys[-1] in ("type", "kind")
    is_new = setting.is_unique and not setting.says("circumstantial")
    return names.holds_names(setting) and setting.varies and (is_named or is_new)


def _telling_text(profile: Profile) -> list[Column]:
    """Under nearly any header, names say more than settings do, unless those have a prefix."""
    if any(column.header.setting for column in profile.shown):
        return []
    first = [c for c in profile.shown[:1] if c.header.kind not in ("run", "date", "id")]
    others = (c for c in profile.headed("setting", "incidental") if c.says("nearly_methods"))
    return [c for c in (*first, *others) if names.holds_names(c) and not names.holds_prose(c)]


def _steps_of_a_log(profile: Profile) -> list[Column]:
    steps = (c for c in profile.of_kind("progress") if c.varies and c.is_unique)
    return [column for column in steps if column.series.is_monotonic_increasing]


def _settings(profile: Profile) -> list[Column]:
    return profile.of_kind("setting", "method", "text", "progress", *MEASURED)


def _whole_numbers(profile: Profile) -> list[Column]:
    return [c for c in profile.of_kind("whole") if c.varies] if profile.of_kind("measure") else []


def _any_text(profile: Profile) -> list[Column]:
    kinds = ("setting", "run", "note", "incidental", "unknown", "id", "undirected", "measure")
    texts = filter(names.is_text, _likeliest(profile, *kinds))
    fitting = (column for column in texts if not names.holds_downloads(column))
    return sorted(fitting, key=lambda c: (not names.holds_names(c), c.header.kind != "run"))


def _hardware(profile: Profile) -> list[Column]:
    """With nothing else to compare, a table of cards or of programming languages compares those."""
    headed = _likeliest(profile, "environment", "task")
    return [c for c in headed if c.header.keys[0] in listed("compared") and names.is_text(c)]


def _known_datasets(profile: Profile) -> list[Column]:
    others = profile.is_named_by_index or profile.headed("method")
    if profile.headed("dataset") or not (others or sum(map(names.is_text, profile.shown)) > 1):
        return []
    headed = _likeliest(profile, "task", "unknown", "id", "environment")
    return [column for column in headed if names.holds_datasets(column)]


def _surely(role: str, profile: Profile) -> list[Column]:
    sure = (c for c in _likeliest(profile, role) if c.header.exact and c.header.keys[0] in _SURE)
    filled = (column for column in sure if not names.is_mostly_empty(column))
    return [column for column in filled if column.array.dtype.kind != "f" or column.is_whole]


def _perhaps(role: str, profile: Profile) -> Iterator[Column]:
    for column in _likeliest(profile, role):
        is_horizon = column.header.keys[0] in ("horizon", "predlen") and column.is_whole
        if is_horizon or column.form == "text":
            yield column


def _problems(profile: Profile) -> list[Column]:
    headed = _likeliest(profile, "unknown", "incidental", "id", "setting", "knob", "undirected")
    unmarked = (column for column in headed if not column.header.setting)
    return [c for c in unmarked if names.names_problems(c) and c.form == "text"]


def _recurring_text(profile: Profile) -> list[Column]:
    """Text of no known name is the dataset or, where there is one, the task."""
    texts = [
        column
        for column in profile.of_kind("text", "id", "incidental", "note")
        if column.header.kind in ("unknown", "id", "measure", "status")
        or column.header.keys in (("group",), ("category",), ("dir",), ("file",), ("filename",))
        if column.form == "text" and column.recurs
        if not (names.holds_settings(column) or names.holds_prose(column))
    ]
    return sorted(texts, key=lambda column: (-column.distinct, column.text))


def _problem_sizes(profile: Profile) -> list[Column]:
    numbers = profile.of_kind(*MEASURED, "whole", "undirected", "setting")
    named, tool = listed("problem_sizes"), profile.tool
    sizes = (c for c in numbers if key_of_name(c.text) in named or tool.match(tool.sizes, c.text))
    return [column for column in sizes if column.is_whole and _may_be_set(column)]


def _factors(profile: Profile) -> list[Column]:
    """Numbers that every method was run at are a setting, whatever their header says."""
    return [c for c in profile.of_kind(*MEASURED, "whole", "undirected") if _may_be_set(c)]


@np.errstate(all="ignore")
def _may_be_set(column: Column) -> bool:
    header, meaning = column.header, column.meaning
    is_size = header.keys in (("size",), ("param",), ("parameter",)) and column.is_bare
    if header.kind == "measure" and not (meaning.doubtful or is_size):
        return False
    distinct = np.unique(column.some_values)
    is_outcome = meaning.measure and meaning.group == QUALITY and {*distinct} <= {0, 1}
    is_short = len(distinct) <= _MOST_VALUES and (distinct == distinct.round(4)).all()
    return bool(is_short and not is_outcome and column.recurs)


_METHODS: list[_Rule] = [
    (_named_and_varying, "method", Tier.NAME, "name", "no run name"),
    (_corner, "method", Tier.NAME, "text", "vacant"),
    (_texts, "method", Tier.SHAPE, "text", "no run name"),
    # One model that is the same in every row yields to other text, and keeps its settings.
    (lambda p: filter(names.is_titled_method, _named(p)), "method", Tier.SHAPE, "name", "vacant"),
]
_COMPARISONS: list[_Rule] = [
    (_known_datasets, "dataset", Tier.NAME, "dataset names", "vacant"),
    *((partial(_surely, role), role, Tier.NAME, "name", "vacant") for role in ROLES[1:]),
    *((partial(_perhaps, role), role, Tier.SHAPE, "name", "divides") for role in ROLES[1:]),
    (_problems, "dataset", Tier.SHAPE, "crossed", "divides"),
]
_STAND_INS: list[_Rule] = [
    (_telling_text, "method", Tier.GUESS, "text", "tells apart"),
    (_steps_of_a_log, "method", Tier.GUESS, "settings", "vacant"),
    (_settings, "method", Tier.GUESS, "settings", "settings"),
    (_whole_numbers, "method", Tier.GUESS, "settings", "whole"),
    # One experiment or framework yields to settings too.
    (_named, "method", Tier.GUESS, "name", "vacant"),
    (_any_text, "method", Tier.GUESS, "text", "tells apart"),
    (_hardware, "method", Tier.GUESS, "text", "compared"),
]
"""For the method, where neither a column nor the index names it."""
_CROSSED: list[_Rule] = [
    (_recurring_text, "dataset", Tier.GUESS, "crossed", "crossed"),
    (_recurring_text, "task", Tier.GUESS, "crossed", "crossed"),
    (_problem_sizes, "dataset", Tier.GUESS, "crossed", "balanced"),
]
