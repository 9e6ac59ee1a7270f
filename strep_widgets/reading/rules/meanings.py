"""What a column measures and which way is better: by name, cells, other columns and caption."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...core.schema import QUALITY, Property
from ...core.unit_table import UNITS, Unit
from ..cells.numbers import cell_of
from ..cells.unit_names import unit_named
from ..data import listed
from ..evidence import Evidence, Tier
from ..headers import Meaning, plain, read_header
from ..headers.vocabulary import FIRM, GENERIC, Direction, Measure, measured_in, turned, vocabulary
from ..headers.words import words_of
from ..profile import MEASURED, Column, Profile
from ..profile.matching import matching
from ..profile.values import PLACEHOLDERS, side_by_side

_MOST_GUIDES = 20
_BOLD = ("**", "<b>", "<strong>", "\\textbf", "\\mathbf", "\\bf")
_ABSTRACT = ("ion", "ity", "ness", "ance", "ence", "ment")
_UNIT = re.compile(r"(?:\bin |\()([^\W\d]+)\b")


def _doubt(column: Column, rule: str) -> Evidence:
    return Evidence(column, "doubt", True, Tier.NAME, rule)


def _named(profile: Profile) -> list[tuple[Column, Measure]]:
    """The measurements of a known name, whose headers state no direction."""
    found = ((column, column.meaning.measure) for column in profile.of_kind("measure"))
    return [(column, measure) for column, measure in found if measure and not column.meaning.stated]


def _are_datasets(profile: Profile) -> bool:
    """So many names are unknown that they will be those of datasets, classes or languages."""
    return sum(column.meaning.measure is None for column in profile.of_kind(*MEASURED)) >= 4


def names(profile: Profile) -> Iterator[Evidence]:
    endings: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for column, _ in _named(profile):
        name, *ending = column.header.keys[column.meaning.at :]
        endings[name] |= {(*ending,)} - {()}
    for column in profile.shown:
        meaning, keys = column.meaning, column.header.keys
        if meaning.stated and column.header.kind == "measure":
            yield Evidence(
                column, "meaning", meaning, Tier.SOURCE, "arrow", "its header states the direction"
            )
            continue
        for row in matching("sense", column, profile.labels):
            if measure := vocabulary().sections.get(row.get("measure", "")):
                unit = "" if meaning.measure else meaning.unit
                meant = Meaning(measure, 0, measure.better, meaning.doubtful, unit=unit)
                yield Evidence(column, "meaning", meant, Tier.NAME, row["id"], "by its name")
            else:
                yield _doubt(column, row["id"])
        if column.header.kind == "measure":
            reason = "by its name" if keys[meaning.at] in vocabulary().measures else "by its unit"
            yield Evidence(
                column,
                "meaning",
                meaning,
                Tier.GUESS if meaning.doubtful else Tier.NAME,
                "name",
                reason,
            )
            # Several different words after one name are those of its parts.
            if meaning.tail and (
                len(endings[keys[meaning.at]]) < 2 or meaning.tail[-1].endswith(_ABSTRACT)
            ):
                yield _doubt(column, "unknown words follow the name")


def tool_habits(profile: Profile) -> Iterator[Evidence]:
    for column in profile.shown:
        if profile.tool.writes_zero_for_missing(column.text):
            yield Evidence(column, "property", Property(zero_is_missing=True), Tier.NAME, "tool")


def open_acronyms(profile: Profile) -> Iterator[Evidence]:
    """Among datasets, "MR" is no miss rate but a set of movie reviews."""
    for column, _ in _named(profile) if _are_datasets(profile) else ():
        is_short = len(column.header.keys[column.meaning.at]) <= 2 and len(column.text) <= 6
        if column.meaning.doubtful and is_short and not column.is_whole:
            yield Evidence(column, "meaning", Meaning(), Tier.GUESS, "acronym")
        elif column.meaning.section != "benchmark" and {*column.header.keys} <= listed("datasets"):
            yield _doubt(column, "acronym")


def _top_k_errors(profile: Profile) -> list[Column]:
    """A top-5 accuracy is never below its top-1, so a bare "top-5" that is must be an error."""
    by_keys, found = {column.header.keys: column for column, _ in _named(profile)}, []
    for keys, first in by_keys.items():
        fifth = by_keys.get(tuple("top5" if key == "top1" else key for key in keys))
        if fifth and keys[first.meaning.at] == "top1":
            ones, fives = side_by_side(first.cells, fifth.cells)
            if len(ones) > 1 and (fives < ones).all() and (fives * 50 > ones).all():
                found += [first, fifth]
    return found


def top_k_errors(profile: Profile) -> Iterator[Evidence]:
    for column in _top_k_errors(profile):
        meant = replace(column.meaning, measure=vocabulary().sections["mistakes"], better="lower")
        yield Evidence(column, "meaning", meant, Tier.NAME, "top-k error")


def units_of_cells(profile: Profile) -> Iterator[Evidence]:
    for column in profile.of_kind(*MEASURED):
        if column.parsed.unit and not column.meaning.stated:
            own = (
                column.meaning
                if column.header.kind == "measure"
                else Meaning(unit=column.meaning.unit)
            )
            if meant := _in_unit(own, column.parsed.unit):
                reason = "by its name" if meant.measure is own.measure else "by its unit"
                yield Evidence(column, "meaning", meant, Tier.SOURCE, "unit of cells", reason)


def _in_unit(meaning: Meaning, unit: str) -> Meaning | None:
    measure = meaning.measure
    if unit == "×" and meaning.better == "lower":  # as much, or that much less?
        return replace(meaning, doubtful=True)
    above, _, below = (UNITS.get(part) if part else None for part in unit.partition("/"))
    is_speed = below is not None and below.family == "time"
    implied = vocabulary().sections["speed"] if is_speed else measured_in(UNITS.get(unit))
    if implied is None or meaning.section == "agreement":  # as a profit in dollars is
        return None
    if "/" in meaning.unit and "/" not in unit:  # "12 MB" under "Transfer/sec"
        return replace(meaning, doubtful=True)
    if measure and measure.family == implied.family:
        return None if meaning.altered else replace(meaning, doubtful=False)
    if measure is None or measure.strength < FIRM or meaning.doubtful:
        is_load = is_speed and _may_be_traffic(above)
        return Meaning(implied, better=implied.better, doubtful=is_load)
    is_contrary = measure.group != QUALITY and measure.better != implied.better
    return Meaning(implied, better=implied.better, doubtful=True) if is_contrary else None


def _may_be_traffic(per_second: Unit | None) -> bool:
    return per_second is not None and per_second.family in ("bytes", "flop")


def signs(profile: Profile) -> Iterator[Evidence]:
    """An error that is never above 0 is negated, and a negated one that is never below 0 is not."""
    for column, measure in _named(profile):
        meaning, low, high = column.meaning, column.parsed.low, column.parsed.high
        meant = None
        if meaning.negated and low >= 0 and high > 0:
            meant = replace(meaning, better="lower", negated=False)
        elif low < 0 >= high and not (meaning.negated or meaning.altered) and measure.ideal is None:
            meant = _all_negative(column, measure, profile.tool.negates)
        if meant:
            is_habit = meant.negated and profile.tool.negates
            rule = "negated" if meant.negated and not is_habit else "sign"
            meant = replace(
                meant, doubtful=not is_habit or (meaning.doubtful and measure.strength == GENERIC)
            )
            yield Evidence(
                column,
                "meaning",
                meant,
                Tier.SOURCE if is_habit else Tier.NAME,
                rule,
                "by its name",
            )


def _all_negative(column: Column, measure: Measure, negates: bool) -> Meaning | None:
    meaning = column.meaning
    if measure.strength == GENERIC and negates:
        return replace(meaning, negated=True)
    if measure.group != QUALITY or np.isin(column.some_values, (0, *PLACEHOLDERS)).all():
        return None
    if meaning.better == "higher":
        return None if measure.signed else replace(meaning, altered=True)
    return (
        meaning
        if measure.signed and not negates
        else replace(meaning, better="higher", negated=True)
    )


def caption(profile: Profile, text: str) -> Iterator[Evidence]:
    """Like a metric in the corner, it speaks for columns whose names say little, as a guess."""
    corner = [column.text for column in profile.shown[:3] if _is_metric_in_corner(column)]
    text = ". ".join(filter(None, [*corner, text]))
    columns = profile.of_kind(*MEASURED, "whole", "undirected") if text else []
    vague = [column for column in columns if _says_little(column)]
    named = {m for column in columns if column not in vague and (m := column.meaning.measure)}
    meant = _named_in(text, named) if vague else None
    for column in vague:
        stated = _stated_for(column, text, columns, named)
        own = (
            column.meaning if column.header.kind == "measure" else Meaning(unit=column.meaning.unit)
        )
        if meant and stated in (None, meant.better) and _may_hold(column, meant):
            own = meant
        elif stated:
            own = replace(own, better=stated)
        else:
            continue
        # Against a name it is a clash, which the caption wins.
        tier = Tier.SHAPE if column.meaning.measure is None else Tier.NAME
        yield Evidence(
            column,
            "meaning",
            replace(own, doubtful=column.meaning.doubtful or own is meant),
            tier,
            "caption",
            "by the caption",
        )


def _may_hold(column: Column, meant: Meaning) -> bool:
    fits = column.is_bare or (column.parsed.unit == "%" and meant.is_share)
    return fits and _by_bold_cell(column) in (None, meant.better)


def _is_metric_in_corner(column: Column) -> bool:
    """A "ppl" above the names. Text under "params" or "runtime" is what it says."""
    section = column.meaning.section
    if (column.header.kind, column.form) != ("measure", "text") or section in (
        "parameters",
        "size",
    ):
        return False
    return column.at == 0 or section in ("error", "edits", "mistakes")


def _stated_for(
    column: Column, text: str, columns: list[Column], named: set[Measure]
) -> Direction | None:
    """A clause that names the column comes first. One that is for another does not reach it."""

    def is_in(one: Column, part: str) -> bool:
        return bool(one.header.keys) and {*one.header.keys} <= {w.key for w in words_of(part)}

    general = []
    for clause in re.split(r"\. |; ", text)[:20]:
        if not (better := plain(clause)[1]):
            continue
        rule, *exception = re.split(r"(?i)\bexcept\b", clause, maxsplit=1)
        if exception and is_in(column, exception[0]):
            return "lower" if better == "higher" else "higher"
        about = re.search(r"(?i)\bfor (?!all|each|every|both|the other|the rest)([^,(]+)", rule)
        if about and is_in(column, about[1]):
            return better
        others = about and (
            any(is_in(one, about[1]) for one in columns)
            or read_header(about[1]).meaning.measure in named
        )
        elsewhere = any(one.meaning.stated and is_in(one, rule) for one in columns)
        general += [] if others or elsewhere else [better]
    return next(iter(general), None)


def _says_little(column: Column) -> bool:
    meaning = column.meaning
    is_dataset = {*column.header.keys} <= listed("datasets")
    if column.header.kind != "measure" or meaning.section in ("score", "benchmark") or is_dataset:
        return not meaning.stated
    return meaning.doubtful and meaning.group == QUALITY and not meaning.altered


def _named_in(caption: str, named: set[Measure]) -> Meaning | None:
    """The one sort of measurement in its first sentence, unless that is what is guessed anyway."""
    sentence = re.split(r"\.\s", caption[:300])[0]
    words = words_of(re.sub(r"(?i)\bfor [^,(]+", "", sentence) if named else sentence)
    words = [word for word in words if word.key in vocabulary().measures] or words  # or a unit
    measures = (read_header(word.text).meaning.measure for word in words)
    found = [measure for measure in measures if measure and measure.strength == FIRM]
    # Where the headers name other measurements, the caption speaks of only a part of the table.
    sorts = {(measure.group, measure.better) for measure in (*found, *named)}
    if not found or len(sorts) > 1 or sorts == {(QUALITY, "higher")}:
        return None
    units = (unit_named(word, found[0].family) for word in _UNIT.findall(sentence))
    unit = next((unit.name for unit in units if unit and unit.family == found[0].family), "")
    return Meaning(found[0], better=found[0].better, unit=unit)


def guesses(profile: Profile) -> Iterator[Evidence]:
    """For a quality whose name may say nothing. Failing all of these, higher is guessed."""
    errors = _top_k_errors(profile)
    guides: list[tuple[Column, Direction]] = [
        (c, "lower") for c in profile.of_kind("rank") if c.form == "number"
    ][:1]
    guides += [
        (c, way)
        for c in profile.of_kind("measure")
        if c not in errors and (way := _sure_quality(c.meaning))
    ]
    for column in profile.of_kind(*MEASURED, "whole", "undirected"):
        if column.header.kind == "measure" and len(column.text) > 2:
            continue
        way = _by_bold_cell(column) or _by_guides(column, guides)
        if profile.tool.minimises:
            high = column.parsed.high
            is_gain = high <= 0 or (0.5 < high <= 1 and np.median(column.some_values) > 0.5)
            way = "higher" if is_gain else "lower"
        yield from [Evidence(column, "better", way, Tier.GUESS, "values")] if way else []
    for column in () if _are_datasets(profile) else profile.shown:
        if way := column.meaning.better or column.meaning.hint:
            yield Evidence(column, "better", way, Tier.GUESS, "spelling")


def _sure_quality(meaning: Meaning) -> Direction | None:
    return (
        meaning.better
        if meaning.group == QUALITY and not meaning.doubtful and not meaning.tail
        else None
    )


def _by_bold_cell(column: Column) -> Direction | None:
    """Papers print the best value in bold."""
    texts = (
        [text for text in column.sample if isinstance(text, str)] if column.holds_objects else []
    )
    digits = {text: cell.number.replace(",", "") for text in texts if (cell := cell_of(text))}
    numbers = {text: float(own) for text, own in digits.items() if own and own.count(".") < 2}
    bold = [number for text, number in numbers.items() if any(mark in text for mark in _BOLD)]
    if not bold or (top := max(numbers.values()) in bold) == (min(numbers.values()) in bold):
        return None
    return "higher" if top else "lower"


@np.errstate(all="ignore")
def _by_guides(column: Column, guides: list[tuple[Column, Direction]]) -> Direction | None:
    """The way in which it agrees with the sure quality or rank that it follows most closely."""
    best, found = 0.0, None
    for guide, direction in guides[:_MOST_GUIDES]:
        mine, theirs = side_by_side(column.cells, guide.cells)
        likeness = float(np.corrcoef(mine, theirs)[0, 1]) if len(mine) >= 5 else 0
        if abs(likeness) > max(best, 0.8 if len(mine) >= 8 else 0.9):
            best, found = abs(likeness), direction if likeness > 0 else turned(direction)
    return found
