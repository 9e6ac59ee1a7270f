"""Which properties count on the balanced scale, and so share their group's weight.

The twin of `js/src/core/counting.ts`.
"""

from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .arrays import Floats, Grades, smallest
from .errors import listing, shorten
from .evaluations import CONSTANT, COUNTS, RESTATED, THIN, Column, Evaluations
from .indices import SAME
from .notices import Notice
from .schema import QUALITY

_WHY = {CONSTANT: "every method has the same value", THIN: "fewer than half the methods report it"}


def counted_columns(evaluations: Evaluations) -> list[Column]:
    """The columns, each with its `standing` in every comparison."""
    standings = {c.name: _standing(c, evaluations) for c in evaluations.columns}
    for (name, kept), where in evaluations.restated.items():
        if name in standings and kept in standings:
            counts = np.zeros_like(where)
            counts[evaluations.by_name[kept].comparisons] = standings[kept] == COUNTS
            here = (where & counts)[evaluations.by_name[name].comparisons]
            standings[name][here & (standings[name] == COUNTS)] = RESTATED
    qualities = [column for column in evaluations.columns if column.group == QUALITY]
    has_quality = np.zeros(len(evaluations.sizes), dtype=bool)
    for column in qualities:
        has_quality[column.comparisons] |= standings[column.name] == COUNTS
    for column in qualities if not has_quality.all() else ():
        own = standings[column.name]
        own[(own == THIN) & ~has_quality[column.comparisons]] = COUNTS
    return [replace(column, standing=standings[column.name]) for column in evaluations.columns]


def _standing(column: Column, evaluations: Evaluations) -> Grades:
    sizes, values = evaluations.sizes[column.comparisons], column.cells.values
    standing = np.full(column.slots, COUNTS, np.int8)
    if isinstance(column.rows, slice):  # a few rows clear nearly every comparison
        first = values.take(evaluations.sample)
        suspect = np.abs(first - first[0]).max(axis=0) <= 2 * SAME * np.abs(first[0])
    else:
        reported = np.bincount(column.slot, minlength=column.slots)
        standing[2 * reported < sizes] = THIN
        suspect = reported == sizes
    if suspect.any():
        low, high = (sign * smallest(sign * values, column.slot, column.slots) for sign in (1, -1))
        standing[suspect & (high <= low + SAME * np.abs(high))] = CONSTANT
    return standing


def parts(evaluations: Evaluations, columns: Sequence[Column]) -> list[Floats]:
    """For each column and comparison: 1, 0 where it does not count, or its part of a family."""
    found = [
        np.ones(c.slots) if c.standing is None else 1.0 * (c.standing == COUNTS) for c in columns
    ]
    members: dict[str, list[int]] = {}
    for j, column in enumerate(columns):
        if column.standing is not None and column.name in evaluations.families:
            members.setdefault(evaluations.families[column.name], []).append(j)
    for family in members.values():
        total = np.zeros(len(evaluations.sizes))
        for j in family:
            total[columns[j].comparisons] += found[j]
        for j in family:
            found[j] /= total[columns[j].comparisons].clip(min=1)
    return found


def about_counting(evaluations: Evaluations, named: Container[Hashable]) -> Iterator[Notice]:
    """`named` are the properties that have a weight of their own."""
    where = "where" if len(evaluations.sizes) > 1 else "since"
    columns = [column for column in evaluations.columns if column.name not in named]
    for standing, why in _WHY.items():
        if names := [c.name for c in columns if c.standing is not None and standing in c.standing]:
            finding = f"A property has no share of the weight {where} {why}: {listing(names)}."
            yield Notice(
                "not_counted", finding, (*names,), fix="To count one, name it in weights=."
            )


def about_restated(evaluations: Evaluations, weights: Mapping[Any, float]) -> Iterator[Notice]:
    """One notice, whose columns are pairs: a cost, then the one that it restates."""
    columns, sentences, originals, twice = evaluations.by_name, [], {}, []
    for (name, kept), where in evaluations.restated.items():
        if name in columns and kept in columns and where.any() and name not in originals:
            own, originals[name] = columns[name], kept
            counts = weights.get(name, own.standing is None) and weights.get(kept, 1)
            twice += [name] if counts else []
            how = (
                "{} times a constant"
                if own.higher == columns[kept].higher
                else "a constant over {}"
            )
            extent = "" if where[own.comparisons].all() else " in some comparisons"
            sentences.append(
                f"{shorten(repr(name))} is only {how.format(shorten(repr(kept)))}{extent}, so "
                f"{'one cost counts twice' if counts else 'the two count once'}."
            )
    if originals:
        fix = f"To count {'it' if len(twice) == 1 else 'each'} once, pass ignore={twice!r}."
        pairs = tuple(name for pair in originals.items() for name in pair)
        finding = " ".join(sentences)
        yield Notice("restated_cost", finding, pairs, warns=bool(twice), fix=fix if twice else "")
