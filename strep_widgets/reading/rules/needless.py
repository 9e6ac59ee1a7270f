"""Measurements that say nothing, or nothing new, and so must not be counted."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations, takewhile

import numpy as np

from ...core.arrays import Floats
from ...core.schema import QUALITY, ROLES
from ..data import listed
from ..evidence import Evidence, Tier
from ..profile import MEASURED, Column, Profile
from ..profile.names import names_problems
from ..profile.pairs import copy_of, inverse_of
from ..profile.values import some_rows, values_at

_MOST_COMPARED = 60
_LOGGED = re.compile(r"^train(?:ing)?[_/]|_(?:step|epoch)$")
_HELD_OUT = ("val_", "val/", "valid_", "validation_", "eval_")
_TRAINING = "measured on the training data, unlike {!r}"


def _needless(column: Column, kept: Column | None, reason: str, rule: str = "repeats") -> Evidence:
    return Evidence(column, "needless", kept, Tier.SHAPE, rule, reason)


def _numbers(profile: Profile) -> list[Column]:
    """Whole numbers with no known name are scored only where there is no known measurement."""
    return profile.of_kind(*MEASURED, *([] if profile.of_kind("measure") else ["whole"]))


def _qualities(profile: Profile) -> list[Column]:
    return [column for column in _numbers(profile) if column.meaning.group == QUALITY]


def _varies(column: Column) -> bool:
    """And is more than the value of one fold or seed."""
    return column.parsed.low < column.parsed.high and column.header.statistic != "part"


def unused_by_tool(profile: Profile) -> Iterator[Evidence]:
    for column in _numbers(profile) if profile.tool.unused else ():
        if why := profile.tool.why_unused(column.text):
            yield Evidence(column, "needless", None, Tier.SOURCE, "repeats", why)


def constants(profile: Profile) -> Iterator[Evidence]:
    """Numbers of no known name that the methods share describe the data."""
    datasets = [c for c in profile.shown[:5] if c.header.kind in ROLES[1:3] or names_problems(c)]
    for column in (column for column in _numbers(profile) if len(column.cells.values) > 1):
        is_known, value = column.header.kind == "measure", column.parsed.low
        is_size = column.header.keys == ("size",) and column.is_bare
        if value == column.parsed.high and not is_known:
            reason = "has no known name, and is the same in every row"
        elif value == column.parsed.high in (0, -1):
            reason = f"is {value:g} in every row, so it tells no method from another"
        elif (is_size or not is_known) and any(_is_fixed_by(own, column) for own in datasets):
            reason = "is the same for all methods on a dataset, and so describes that"
        else:
            continue
        yield _needless(column, None, reason, "constant")


def _is_fixed_by(dataset: Column, column: Column) -> bool:
    """A few values rule most columns out, without a pass over all rows."""
    some = np.unique(column.cells.values[: 2 * dataset.distinct + 2])
    return len(some) <= dataset.distinct and dataset.recurs and not column.splits(dataset.codes)


def parts_and_bounds(profile: Profile) -> Iterator[Evidence]:
    columns = _numbers(profile)
    whole = {c.header.stem: c for c in columns if c.header.statistic in ("", "centre")}
    for column in columns:
        header, kept = column.header, whole.get(column.header.stem)
        is_peak = "max" in header.keys and column.meaning.section == "memory"
        if kept and header.statistic in ("part", "extreme") and not is_peak:
            what = "one repeat behind" if header.statistic == "part" else "a bound or a part of"
            yield _needless(column, kept, f"{what} {kept.name!r}", "part")


def training_scores(profile: Profile) -> Iterator[Evidence]:
    phases, qualities = listed("training", "held_out"), _qualities(profile)

    def stem(column: Column) -> tuple[str, ...]:
        return tuple(word for word in column.header.stem if word not in phases)

    wholes = (column for column in qualities if column.header.statistic in ("", "centre"))
    held_out = {stem(column): column for column in wholes if column.says("held_out")}
    for column in (c for c in qualities if c.says("training") and not c.says("held_out")):
        if kept := held_out.get(stem(column)):
            yield _needless(column, kept, _TRAINING.format(kept.name))
    # Keras logs "loss" beside "val_loss", and Lightning "train_loss_step".
    by_text = {column.text: column for column in qualities}
    for text, column in by_text.items():
        name = _LOGGED.sub("", text)
        twins = (f"{start}{name}{end}" for start in _HELD_OUT for end in ("", "_epoch"))
        if kept := next((by_text[twin] for twin in twins if twin in by_text), None):
            yield _needless(column, kept, _TRAINING.format(kept.name), "training")


def last_steps(profile: Profile) -> Iterator[Evidence]:
    """Beside a run's total time, the time of "this iteration" or "since restore" is a part."""
    times = [column for column in _numbers(profile) if column.meaning.section == "time"]
    total = next((column for column in times if "total" in column.header.keys), None)
    for column in times:
        keys = {*column.header.keys}
        is_last = column.says("progress") and keys & {"this", "last", "current"}
        if total and column is not total and (is_last or "since" in keys):
            yield _needless(column, total, f"the last step's part of {total.name!r}")


def copies(profile: Profile) -> Iterator[Evidence]:
    varying = [column for column in _numbers(profile) if _varies(column)]
    # A wide, sparse table has its few common columns compared.
    fullest = {*sorted(varying, key=lambda c: -len(c.cells.values))[:_MOST_COMPARED]}
    for kept, column in permutations([column for column in varying if column in fullest], 2):
        if reason := inverse_of(column, kept) or copy_of(column, kept):
            yield _needless(column, kept, str(reason))


def summaries(profile: Profile) -> Iterator[Evidence]:
    """An average of other columns, or a column that copies one of them in each row."""
    qualities = [c for c in _qualities(profile) if not profile.tool.why_unused(c.text)]
    suspects = [c for c in qualities if c.header.kind == "value" or _names_a_summary(c)]
    parts = [c for c in qualities if c not in suspects[:_MOST_COMPARED] and _varies(c)]
    parts = [column for column in parts if column.header.stem or not column.header.statistic]
    if not 0 < len(parts) <= _MOST_COMPARED * 5 or len(suspects) > _MOST_COMPARED:
        return
    for column in suspects:
        values, others = _beside(column, parts)
        if not len(values) or np.isinf(others).any():
            continue
        if column.header.kind == "value":
            if np.isclose(abs(others), abs(values), rtol=1e-5).any(axis=0).mean() > 0.95:
                yield _needless(column, None, "repeats another column in each row")
        elif _sums_up(values, others, is_named=column.header.kind == "measure"):
            yield _needless(column, None, "sums up other columns")


def differences(profile: Profile) -> Iterator[Evidence]:
    """A bare "Δ" or "Δ vs. base" stands beside the values whose difference it is."""
    for column in _numbers(profile):
        keys = takewhile(lambda key: key not in ("vs", "from", "to"), column.header.keys)
        if column.says("differences") and {*keys} <= listed("differences") | {"%"}:
            yield _needless(column, None, "a difference between other values")


def _names_a_summary(column: Column) -> bool:
    rest = {*column.header.keys} - listed("summary", "qualifier")
    return column.says("summary") and rest <= {"score", "task", "type", "%"}


@np.errstate(all="ignore")
def _sums_up(values: Floats, others: Floats, is_named: bool) -> bool:
    totals = (np.nanmean(others, axis=0), np.nansum(others, axis=0))
    if any(np.isclose(total, values, rtol=0.01).mean() > 0.8 for total in totals):
        return len(others) > 1
    within = (np.nanmin(others, axis=0) <= values) & (values <= np.nanmax(others, axis=0))
    return len(others) > 2 and bool(within.all()) and not is_named


def _beside(column: Column, others: Sequence[Column]) -> tuple[Floats, Floats]:
    """Some values of a column, and those of the others in the same rows, where they have any."""
    rows = some_rows(column.cells, 200)
    table = np.array([values_at(other.cells, rows) for other in others])
    present = ~np.isnan(table).all(axis=0)
    return values_at(column.cells, rows)[present], table[:, present]


RULES = [unused_by_tool, constants, parts_and_bounds, training_scores, last_steps]
RULES += [copies, summaries, differences]
