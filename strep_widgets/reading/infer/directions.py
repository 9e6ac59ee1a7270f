"""Which way is better: a header's meaning, in the light of its cells and of the other columns."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...core.schema import QUALITY
from ...core.unit_table import UNITS
from ..cells.numbers import cell_of
from ..headers.meaning import Meaning, measured_in, turned
from ..headers.vocabulary import FIRM, GENERIC, Direction, Measure, vocabulary
from .columns import Column
from .described import Remark
from .samples import side_by_side

PLACEHOLDERS = (-1, -99, -999, -9999)
_MOST_GUIDES = 20
_BOLD = ("**", "<b>", "<strong>", "\\textbf", "\\mathbf", "\\bf")
_ABSTRACT = ("ion", "ity", "ness", "ance", "ence", "ment")


@dataclass(frozen=True)
class Company:
    """What a table's columns say about each other."""

    sections: frozenset[str]
    has_quality: bool
    split_up: frozenset[str]
    """Names that come with several different words after them, which then name parts."""
    guides: tuple[tuple[Column, Direction], ...]
    """Columns of quality whose direction is sure, and ranks."""
    errors: frozenset[Column]
    """Columns that are named as accuracies, and behave as errors."""
    by_dataset: bool
    """So many names are unknown that they will be those of datasets, classes or languages."""

    @classmethod
    def of(cls, scored: Sequence[Column], ranks: Sequence[Column]) -> "Company":
        measures = [m for column in scored if (m := column.header.meaning.measure)]
        endings: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        for header in (column.header for column in scored if column.header.meaning.measure):
            if ending := header.keys[header.meaning.at + 1 :]:
                endings[header.keys[header.meaning.at]].add(ending)
        guides: list[tuple[Column, Direction]] = [(column, "lower") for column in ranks]
        errors = _top_k_errors(scored)
        guides += [(c, way) for c in scored if c not in errors and (way := _sure_direction(c))]
        return cls(
            frozenset(measure.section for measure in measures),
            any(measure.group == QUALITY for measure in measures),
            frozenset(name for name, found in endings.items() if len(found) > 1),
            tuple(guides[:_MOST_GUIDES]),
            errors,
            len(scored) - len(measures) >= 4,
        )


def _top_k_errors(scored: Sequence[Column]) -> frozenset[Column]:
    """A top-5 accuracy is never below its top-1, so a bare "top-5" that is must be an error."""
    by_keys = {column.header.keys: column for column in scored}
    found: set[Column] = set()
    for keys, first in by_keys.items():
        meaning = first.header.meaning
        if meaning.measure is None or meaning.stated or keys[meaning.at] != "top1":
            continue
        if fifth := by_keys.get(tuple("top5" if key == "top1" else key for key in keys)):
            ones, fives = side_by_side(first.reading.cells, fifth.reading.cells)
            if len(ones) > 1 and (fives < ones).all() and (fives * 50 > ones).all():
                found |= {first, fifth}
    return frozenset(found)


def _sure_direction(column: Column) -> Direction | None:
    meaning = column.header.meaning
    of_quality = meaning.measure.group == QUALITY if meaning.measure else meaning.stated
    return meaning.better if of_quality and not meaning.doubtful and not meaning.tail else None


def meaning_in_table(
    column: Column, company: Company, negates: bool, literal: bool
) -> tuple[Meaning, Remark | None]:
    """`negates` where the table's tool negates errors; `literal` takes values at their word."""
    meaning = column.header.meaning
    if column.header.kind != "measure":
        meaning = Meaning(unit=meaning.unit, doubtful=True, hint=meaning.better or meaning.hint)
    if meaning.stated:
        return meaning, None
    if column in company.errors and not literal:
        errors = vocabulary().sections["mistakes"]
        return replace(meaning, measure=errors, better="lower", doubtful=True), None
    if company.by_dataset and _is_an_open_acronym(column, meaning):
        return Meaning(doubtful=True), None
    if column.reading.unit:
        meaning = _by_unit_of_cells(meaning, column.reading.unit)
    if _is_open(column, meaning, company):
        meaning = replace(meaning, doubtful=True)
    if meaning.measure is None or literal:
        return meaning, None
    return _by_values(column, meaning, meaning.measure, negates)


def _is_an_open_acronym(column: Column, meaning: Meaning) -> bool:
    """As "MR" is, a miss rate or a set of movie reviews. Counts such as "FP" are no scores."""
    return meaning.doubtful and len(column.text) <= 2 and not column.is_whole


def _by_unit_of_cells(meaning: Meaning, unit: str) -> Meaning:
    measure = meaning.measure
    if unit == "×" and measure and measure.better == "lower":  # as much, or that much less?
        return replace(meaning, doubtful=True)
    implied = vocabulary().sections["speed"] if "/" in unit else measured_in(UNITS.get(unit))
    if implied is None or (measure and measure.section == "agreement"):  # as a profit in dollars
        return meaning
    if "/" in meaning.unit and "/" not in unit:  # "12 MB" under "Transfer/sec"
        return replace(meaning, doubtful=True)
    if measure and measure.family == implied.family:
        return meaning if meaning.altered else replace(meaning, doubtful=False)
    if measure is None or measure.strength < FIRM or meaning.doubtful:
        return Meaning(implied, better=implied.better, doubtful=_may_be_a_load(unit))
    if measure.group != QUALITY and measure.better != implied.better:
        return Meaning(implied, better=implied.better, doubtful=True)
    return meaning


def _may_be_a_load(unit: str) -> bool:
    """Bytes per second may be traffic as well as a speed."""
    above = UNITS.get(unit.partition("/")[0])
    return "/" in unit and above is not None and above.family in ("bytes", "flop")


def _is_open(column: Column, meaning: Meaning, company: Company) -> bool:
    if meaning.tail:
        name = column.header.keys[meaning.at]
        if name not in company.split_up or meaning.tail[-1].endswith(_ABSTRACT):
            return True
    if column.header.keys == ("rtf",):  # which some write as seconds of input per second
        return column.reading.low > 3
    # Where no column shows that the table is about models, two names may be better high.
    if meaning.unit in ("MFLOP", "GFLOP") and "FLOPs" not in column.text:  # operations per second
        return not company.has_quality and "parameters" not in company.sections
    if column.header.keys == ("power",) and column.reading.high <= 1:  # of a statistical test
        return not company.sections & {"accuracy", "energy", "memory", "parameters"}
    return False


def _by_values(
    column: Column, meaning: Meaning, measure: Measure, negates: bool
) -> tuple[Meaning, Remark | None]:
    low, high = column.reading.low, column.reading.high
    if meaning.negated:
        positive = low >= 0 and high > 0
        undone = replace(meaning, better="lower", negated=False, doubtful=True)
        return undone if positive else meaning, None
    if low < 0 >= high and not meaning.altered and measure.ideal is None:
        return _all_negative(column, meaning, measure, negates)
    if measure.share and measure.better == "higher" and high > 100 and measure.strength < FIRM:
        return replace(meaning, doubtful=True), None
    return meaning, None


def _all_negative(
    column: Column, meaning: Meaning, measure: Measure, negates: bool
) -> tuple[Meaning, Remark | None]:
    if measure.strength == GENERIC and negates:
        return replace(meaning, negated=True), None
    if measure.group != QUALITY or np.isin(column.some_values, (0, *PLACEHOLDERS)).all():
        return meaning, None
    if meaning.better == "higher":
        return meaning if measure.signed else replace(meaning, altered=True, doubtful=True), None
    if measure.signed and not negates:
        return replace(meaning, doubtful=True), None
    negated = replace(meaning, better="higher", negated=True, doubtful=not negates)
    return negated, None if negates else Remark.NEGATED


def guess(column: Column, meaning: Meaning, company: Company, minimises: bool) -> Direction:
    """For an unknown measure of quality. `minimises` where the table's tool does by default."""
    if minimises:
        high = column.reading.high
        fraction = 0.5 < high <= 1 and np.median(column.some_values) > 0.5
        return "higher" if fraction or high <= 0 else "lower"
    hint = None if company.by_dataset else meaning.hint
    return _by_bold_cell(column) or _by_guides(column, company) or hint or "higher"


def _by_bold_cell(column: Column) -> Direction | None:
    """Papers print the best value in bold."""
    if column.series.dtype.kind not in "OU":
        return None
    texts = [text for text in column.sample if isinstance(text, str)]
    numbers = {text: number for text in texts if (number := _number(text)) is not None}
    bold = [number for text, number in numbers.items() if any(mark in text for mark in _BOLD)]
    if not bold:
        return None
    top, bottom = max(numbers.values()) in bold, min(numbers.values()) in bold
    return None if top == bottom else "higher" if top else "lower"


def _number(text: str) -> float | None:
    cell = cell_of(text)
    try:
        return float(cell.number.replace(",", "")) if cell else None
    except ValueError:
        return None


def _by_guides(column: Column, company: Company) -> Direction | None:
    """The way in which it agrees with the guide that it follows most closely, if any."""
    best, found = 0.0, None
    for guide, direction in company.guides:
        mine, theirs = side_by_side(column.reading.cells, guide.reading.cells)
        if len(mine) < 5:
            continue
        with np.errstate(all="ignore"):
            likeness = float(np.corrcoef(mine, theirs)[0, 1])
        if abs(likeness) > max(best, 0.8 if len(mine) >= 8 else 0.9):
            best, found = abs(likeness), direction if likeness > 0 else turned(direction)
    return found
