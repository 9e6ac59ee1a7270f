"""Which unscored columns tell repeats apart, and which keep a method's rows apart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Bools, Ints, combine
from ...core.keys import Key
from ..headers.vocabulary import key_of_name, listed
from .column_kinds import Kinds
from .columns import Column
from .groupings import count, count_with, is_unique, recurs, split_by
from .kind_words import words
from .method_columns import is_circumstantial
from .questions import Decision, Question
from .reasons import Kind, Why
from .settled import Settled

_REPEATING = (Kind.FOLD, Kind.RUN, Kind.DATE)
_TELLING = (
    *(Kind.METHOD, Kind.DATASET, Kind.TASK, Kind.SETTING, Kind.GRID, Kind.ENVIRONMENT),
    *(Kind.METRIC, Kind.TEXT, Kind.PROGRESS, Kind.WHOLE, Kind.INCIDENTAL),
)
"""In the order in which they enter a name."""


@dataclass(frozen=True)
class Telling:
    repeats: tuple[Column, ...]
    variants: tuple[Column, ...]
    questions: tuple[Question, ...] = ()


def unscored_kinds(kinds: Kinds, settled: Settled) -> Kinds:
    """The kinds of the ignored columns, as far as what is stated leaves them so."""

    def stated(column: Column, kind: Kind) -> Kind:
        name, why = column.name, settled.ignored[column.name].why
        if name in settled.repeat:
            return kind if kind in _REPEATING else Kind.FOLD
        if name in settled.settings or why is Kind.FACTOR:
            return Kind.SETTING
        if kind in _REPEATING and (settled.no_repeats or name in settled.attributes):
            return Kind.SETTING if kind is Kind.FOLD else Kind.TEXT
        if why is Why.GIVEN_ATTRIBUTE and kind in (Kind.UNKNOWN, Kind.ID):
            return Kind.TEXT
        return Kind.RUN if why is Kind.RUN else kind

    return {c: stated(c, kind) for c, kind in kinds.items() if c.name in settled.ignored}


def telling_apart(rest: Kinds, keys: Mapping[str, Key], settled: Settled) -> Telling:
    """Settings that only happen to differ between repeats do not keep those apart."""
    found = Telling(_in_order(rest, _REPEATING), _in_order(rest, _TELLING))
    dates = [c for c in found.repeats if rest[c] is Kind.DATE and c.name not in settled.repeat]
    if not found.repeats or not (found.variants or dates):
        return found
    same = combine(*(key.codes for key in keys.values()))
    if count(same) == len(same):
        return found
    marks = [column for column in found.repeats if column not in dates]
    variants, doubtful = _needed(found.variants, rest, same, marks or dates)
    questions = [*_about_split(doubtful, settled), *_about_dates(dates, same, [*variants, *marks])]
    return Telling(found.repeats, variants, tuple(questions))


def _in_order(rest: Kinds, kinds: tuple[Kind, ...]) -> tuple[Column, ...]:
    """The columns of some kinds, in an order that owes nothing to the table's."""
    found = (column for column, kind in rest.items() if kind in kinds)
    return tuple(sorted(found, key=lambda c: (kinds.index(rest[c]), c.header.preference, c.text)))


def _needed(
    variants: Sequence[Column], kinds: Kinds, same: Ints, marks: Sequence[Column]
) -> tuple[tuple[Column, ...], list[Column]]:
    """The columns that keep rows apart, and those of them that may be wrong to."""
    seed = next((column for column in marks if column.form != "date" and recurs(column)), None)
    # A seed is often new for every run, so where there is a fold, that shows what was repeated.
    told = combine(same, (seed or marks[0]).codes)
    place = {column: at for at, column in enumerate(variants)}
    needed = [c for c in variants if kinds[c] is Kind.SETTING and not is_circumstantial(c)]
    doubtful = _spare(needed, same, told) if seed else []
    same, told = split_by(same, needed), split_by(told, needed)
    for column in sorted({*variants} - {*needed}, key=lambda c: (is_unique(c), place[c])):
        if _is_setting(column, same, told, seed is not None, marks[0]):
            doubtful += [column] if count_with(told, column) == count(told) else []
            needed.append(column)
            same, told = split_by(same, [column]), split_by(told, [column])
    return tuple(sorted(needed, key=place.__getitem__)), doubtful


def _spare(settings: Sequence[Column], same: Ints, told: Ints) -> list[Column]:
    """Those that split a method's rows, although the seeds tell every row apart."""
    if count(told) < len(told):
        return []
    return [c for c in settings if not c.header.setting and count_with(same, c) > count(same)]


def _is_setting(column: Column, same: Ints, told: Ints, seeded: bool, mark: Column) -> bool:
    if (groups := count_with(same, column)) == count(same):
        return False
    finer = count_with(told, column)
    if finer > count(told):
        # What tells nearly every row from the others is an outcome, unless it is a name.
        return groups < finer or column.form != "number"
    if seeded:
        return False
    repeated = column.form != "number" and groups * 2 <= len(same)
    return repeated or mark.header.kind != "fold" or _names_models(column)


def _names_models(column: Column) -> bool:
    """Two checkpoints with a seed each may well be two models, unlike two names of runs."""
    return column.header.kind == "method" and not {*column.header.keys} & words("of_runs_alone")


def _about_split(doubtful: Sequence[Column], settled: Settled) -> list[Question]:
    names = [column.name for column in doubtful if column.name not in settled.attributes]
    return [Question(Decision.SPLIT_REPEATS, tuple(names), {"repeat": names})] if names else []


def _about_dates(dates: Sequence[Column], same: Ints, others: Sequence[Column]) -> list[Question]:
    """Dates that alone make repeats of some rows."""
    if not dates:
        return []
    told = split_by(same, others)
    names = tuple(column.name for column in dates if count_with(told, column) > count(told))
    return [Question(Decision.DATED, names, {"repeats": "keep"})] if names else []


def unfinished(rest: Kinds) -> Bools | None:
    """The rows whose own status says that they failed, were pruned or still run."""
    flags = [_unfinished(column) for column, kind in rest.items() if kind is Kind.STATUS]
    found: Bools = np.logical_or.reduce(flags)
    return found if found.any() else None


def _unfinished(column: Column) -> Bools:
    names = [key_of_name(name.rpartition(".")[2] or name) for name in column.key.names]
    if column.header.keys[-1] in ("failed", "crashed"):
        flags = [name in ("true", "yes", "1") for name in names]
    else:
        flags = [name.partition(":")[0] in listed("unfinished") for name in names]
    found: Bools = np.array(flags, dtype=bool)[column.key.codes]
    return found
