"""The column that names the method or, failing that, the settings that do."""

import re
from dataclasses import replace

from ...core.arrays import combine
from ...core.schema import ROLES
from ..cells.text import LINK
from .candidates import Candidates, is_text
from .columns import Column
from .comparison_columns import names_problems
from .groupings import count, count_with, is_unique, recurs, splits
from .kind_words import words
from .questions import Decision, Question
from .reasons import Kind, Reason, Why
from .settled import Settled

_MOST_SETTINGS = 6
_LAST_RESORTS = ("setting", "run", "note", "incidental", "unknown", "id")
_NO_NAME = re.compile(r"[\W\d]*|\w+://.*|.*\.(?:png|jpe?g|svg|pdf|html|log)", re.I | re.S)
"""Lists of numbers, links and attachments."""


def by_name(found: Candidates) -> Settled:
    if not found.is_open("method"):
        return found.settled
    usable = [column for column in found.headed("method") if can_name(column)]
    if len(usable) > 1:
        usable = [column for column in usable if column.varies] or usable
    return _first_of_methods(found, usable, Why.NAME)


def by_text(found: Candidates) -> Settled:
    """Text with no known name, unless a prefix such as "param_" shows the table to be a sweep."""
    if not _is_nameless(found) or any(c.header.setting for c in found.headed("setting")):
        return found.settled
    texts = [c for c in found.headed("unknown", "id", "measure", "value") if _may_name(c)]
    texts = [column for column in texts if column.varies]
    if not texts:
        return found.settled
    texts += [c for c in found.headed("setting") if _may_name(c) and _stands_for_method(c)]
    place = {name: at for at, name in enumerate(found.columns)}

    def unlikelihood(column: Column) -> tuple[bool, bool, bool, bool, int, int]:
        is_problem = names_problems(column) and not is_unique(column)
        is_id, distinct = column.header.kind == "id", column.distinct
        leads = is_unique(column) or column.header.kind == "setting"
        return _is_prose(column), is_problem, not is_id, not leads, -distinct, place[column.name]

    return _first_of_methods(found, sorted(texts, key=unlikelihood), Why.TELLING_TEXT)


def _stands_for_method(setting: Column) -> bool:
    """A "backbone" or a "strategy" does, and any setting that is new in every row."""
    named = len(setting.header.keys) == 1 and setting.header.keys[0] in words("nearly_methods")
    return setting.varies and (named or is_unique(setting))


def _is_prose(column: Column) -> bool:
    return sum(str(cell).count(" ") for cell in column.sample) > 6 * len(column.sample)


def by_settings(found: Candidates) -> Settled:
    if not _is_nameless(found):
        return found.settled
    return found.settle("method", _fewest(found, _varying_settings(found)), Why.VARYING_SETTING)


def by_any_text(found: Candidates) -> Settled:
    if not _is_nameless(found):
        return found.settled
    texts = [c for c in found.headed(*_LAST_RESORTS) if is_text(c) and not _is_download(c)]
    texts.sort(key=lambda column: (not _may_name(column), column.header.kind != "run"))
    comparisons = found.groups(found.having(*ROLES))
    telling = [c for c in texts if c.varies and count_with(comparisons, c) == len(comparisons)]
    return found.settle("method", (telling or [*filter(is_unique, texts)])[:1], Why.TELLING_TEXT)


def by_hardware_or_language(found: Candidates) -> Settled:
    """With nothing else to compare, a table of cards or of programming languages compares those."""
    settled = found.settled
    if not _is_nameless(found):
        return settled
    free = [c for c in found.headed("environment", "task") if is_text(c) and is_unique(c)]
    taken = [
        c for c in found.having("environment", "task") if settled.reasons[c.name].why is Why.NAME
    ]
    for column in (*free, *(taken if found.having("dataset") else ())):
        if column.varies and column.header.keys[0] in words("compared"):
            roles = {
                r: tuple(n for n in names if n != column.name) for r, names in settled.roles.items()
            }
            return replace(settled, roles=roles).with_role(
                "method", [column.name], Why.TELLING_TEXT
            )
    return settled


def _is_nameless(found: Candidates) -> bool:
    return found.is_open("method") and not found.named_by_index


def can_name(column: Column) -> bool:
    if column.form != "number":
        return column.form == "text" and not _is_download(column)
    sure = column.header.exact and column.header.preference < 3
    return sure and (column.is_whole or column.series.dtype.kind != "f")


def _may_name(column: Column) -> bool:
    if not is_text(column):
        return False
    unfit = sum(bool(_NO_NAME.fullmatch(str(value)[:300])) for value in column.sample)
    return unfit * 2 <= len(column.sample)


def _is_download(column: Column) -> bool:
    """A README's "model" column often holds nothing but links that all read "download"."""
    links = [LINK.match(value) for value in column.sample if isinstance(value, str)]
    texts = [link[1] for link in links if link]
    generic = bool(texts) and {text.lower() for text in texts} <= {"model", "download", "config"}
    return generic or (len(texts) > 1 and len(set(texts)) <= min(2, len(texts) / 2))


def _first_of_methods(found: Candidates, likeliest: list[Column], why: Why) -> Settled:
    """The likeliest column, unless it gives each repeat of a method a name of its own."""
    if not likeliest or not _names_runs(found, likeliest[0], likeliest[1:]):
        return found.settle("method", likeliest[:1], why)
    runs = likeliest[0]
    question = Question(Decision.RUN_NAMES, (runs.name,), {"method": runs.name})
    settled = found.settle("method", [*filter(recurs, likeliest)][:1], why)
    return settled.ignoring({runs.name: Reason(Kind.RUN)}).saying(question)


def _names_runs(found: Candidates, column: Column, rivals: list[Column]) -> bool:
    """Whether it is new in every row, while other columns show that the methods recur."""
    header = column.header
    if header.kind == "method" and not {*header.keys} & words("of_runs"):
        return False
    if not (rivals or found.folds) or not is_unique(column):
        return False
    rivals = [rival for rival in rivals if recurs(rival)]
    places = found.of_kind(Kind.DATASET, Kind.TASK, Kind.ENVIRONMENT, Kind.TEXT)
    places = [*found.having(*ROLES), *(c for c in places if c not in rivals and recurs(c))]
    return _are_repeats(found, rivals, places) or _are_crossed(rivals, places)


def _are_repeats(found: Candidates, rivals: list[Column], places: list[Column]) -> bool:
    folds = found.folds
    describing = [*rivals, *filter(recurs, found.of_kind(Kind.SETTING, Kind.GRID))]
    if not describing or not (any(map(recurs, folds)) or any(c.header.setting for c in describing)):
        return False
    alike = found.groups([*describing, *(c for c in places if found.kinds[c] is not Kind.TEXT)])
    repeated = combine(alike, *(fold.codes for fold in folds))
    told = combine(repeated, *(column.codes for column in places))
    return count(alike) * 1.5 <= count(repeated) and count(told) >= 0.9 * len(told)


def _are_crossed(rivals: list[Column], places: list[Column]) -> bool:
    """Whether there is just one row for each method in each place."""
    return any(
        method.distinct * place.distinct == count_with(method.codes, place) == len(method.series)
        for method in rivals[:1]
        if method.header.kind == "method"
        for place in places
    )


def _varying_settings(found: Candidates) -> list[Column]:
    def varying(*kinds: Kind) -> list[Column]:
        return [column for column in found.of_kind(*kinds) if column.varies]

    if log := next(filter(_counts_up, varying(Kind.PROGRESS)), None):
        return [log]
    settings = varying(Kind.SETTING, Kind.GRID, Kind.METHOD)
    settings = [column for column in settings if not is_circumstantial(column)] or settings
    if not any(column.header.setting for column in settings):
        settings = _with_unmarked(found, settings, varying(Kind.TEXT, Kind.PROGRESS))
    return settings or (varying(Kind.WHOLE)[:1] if Kind.MEASURE in found.kinds.values() else [])


def _counts_up(progress: Column) -> bool:
    """As the steps in the log of one run do."""
    return is_unique(progress) and progress.series.is_monotonic_increasing


def _with_unmarked(found: Candidates, settings: list[Column], more: list[Column]) -> list[Column]:
    """Where no prefix marks the settings, flags and lengths of training may be some."""
    settings = [*settings, *(column for column in more if column.form == "flag")]
    progress = [column for column in more if found.kinds[column] is Kind.PROGRESS]
    return settings + [c for c in progress if not settings or splits(c, found.groups(settings))]


def is_circumstantial(column: Column) -> bool:
    """A setting such as a year or a node, which as often just happens to differ between runs."""
    return not column.header.setting and bool({*column.header.keys} & words("circumstantial"))


def _fewest(found: Candidates, settings: list[Column]) -> list[Column]:
    """Of many settings, only those that tell more rows apart."""
    if len(settings) <= _MOST_SETTINGS:
        return settings
    needed, groups = settings[:3], found.groups(settings[:3])
    for column in settings[3:]:
        if count_with(groups, column) > count(groups):
            needed, groups = [*needed, column], combine(groups, column.codes)
    return needed
