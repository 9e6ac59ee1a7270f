"""What a caption says about columns that are named after datasets, and not for what they hold."""

import re
from dataclasses import replace

from ...core.schema import QUALITY, Property
from ..cells.unit_names import unit_named
from ..headers.header import read_header
from ..headers.vocabulary import FIRM, Measure
from ..headers.words import plain, words_of
from .column_kinds import Kinds
from .reasons import Kind, Reason, Why
from .settled import Settled

_UNIT = re.compile(r"(?:\bin |\()([^\W\d]+)\b")


def with_caption(kinds: Kinds, settled: Settled, caption: str) -> Settled:
    """A caption is prose, so the direction stays a guess. Higher is guessed anyway."""
    open_ones = [c for c in kinds if settled.properties.get(c.name) == Property()]
    unnamed = [c for c in open_ones if kinds[c] is Kind.UNKNOWN and c.reading.unit is None]
    named = {m for c in open_ones if (m := c.header.meaning.measure) and kinds[c] is Kind.MEASURE}
    if not unnamed or (meant := _meant(caption, named)) is None:
        return settled
    names = [column.name for column in unnamed if not column.header.meaning.unit]
    return replace(
        settled,
        properties={**settled.properties, **dict.fromkeys(names, meant)},
        reasons={**dict.fromkeys(names, Reason(Why.CAPTION)), **settled.reasons},
    )


def _meant(caption: str, named: set[Measure]) -> Property | None:
    """Its words for a direction, or else the one kind of measurement in its first sentence."""
    if stated := plain(caption)[1]:
        return Property(better="lower", guessed=True) if stated == "lower" else None
    sentence = re.split(r"\.\s", caption[:300])[0]
    measures = (read_header(word.text).meaning.measure for word in words_of(sentence))
    found = [measure for measure in measures if measure and measure.strength == FIRM]
    # Where the headers name other measurements, the caption speaks of only a part of the table.
    sorts = {(measure.group, measure.better) for measure in (*found, *named)}
    if not found or len(sorts) > 1 or sorts == {(QUALITY, "higher")}:
        return None
    measure = found[0]
    return Property(
        group=measure.group, better=measure.better, unit=_unit(sentence, measure), guessed=True
    )


def _unit(sentence: str, measure: Measure) -> str | None:
    units = (unit_named(word, measure.family) for word in _UNIT.findall(sentence))
    return next((unit.name for unit in units if unit and unit.family == measure.family), None)
