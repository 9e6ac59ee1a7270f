"""Which way is better where a name says little: by the caption, the marked rows and the values."""

import re
from collections.abc import Iterator

import numpy as np

from ...core.arrays import Bools
from ...core.schema import QUALITY
from ..cells.numbers import cell_of
from ..cells.unit_names import unit_named
from ..data import listed
from ..evidence import Evidence, Tier
from ..headers import plain, read_header
from ..headers.naming import Meaning, is_stranger
from ..headers.vocabulary import FIRM, Direction, Measure, turned, vocabulary
from ..headers.words import words_of
from ..profile import MEASURED, Column, Profile, names
from ..profile.values import side_by_side
from .meanings import are_datasets, falling_top_k

_MOST_GUIDES = 20
_BOLD = ("**", "<b>", "<strong>", "\\textbf", "\\mathbf", "\\bf")
_UNIT = re.compile(r"(?:\bin |\()([^\W\d]+)\b")
_PER_SECOND = re.compile(r"\w+ ?(?:/|per) ?(?:s|sec|second)\b")
_OURS = r"(?i)\b(?:ours?|proposed)\b"
_MOST_IN_A_PAPER = 100


def by_caption(profile: Profile, text: str) -> Iterator[Evidence]:
    """Like a metric in the corner, it speaks for columns whose names say little, as a guess."""
    corner = [column.text for column in profile.shown[:3] if _is_metric_in_corner(column)]
    text = ". ".join(filter(None, [*corner, text]))
    columns = profile.of_kind(*MEASURED, "whole", "undirected") if text else []
    vague = [column for column in columns if _says_little(column)]
    named = {m for column in columns if column not in vague and (m := column.meaning.measure)}
    of_all = _named_in(text, named) if vague else None
    for column in vague:
        stated = _stated_for(column, text, columns, named)
        meant = _spelt_out(column, text) or of_all
        if meant and stated in (None, meant.better) and _may_hold(column, meant):
            own = meant._replace(doubtful=True)
        elif stated:
            own = column.own_meaning._replace(better=stated, doubtful=column.meaning.doubtful)
        else:
            continue
        # Against a name it is a clash, which the caption wins.
        tier = Tier.SHAPE if column.meaning.measure is None else Tier.NAME
        yield Evidence(column, "meaning", own, tier, "caption", "by the caption")


def _spelt_out(column: Column, caption: str) -> Meaning | None:
    """As by "TTS is the time to solution" or "share of missed deadlines (SMD)"."""
    for word in filter(is_stranger, words_of(column.text)):
        name = re.escape(word.text)
        forms = rf"\b{name}(?::| =| is| denotes| means) ([^.;,(]+)|((?:[\w-]+ ){{1,3}})\({name}\)"
        if found := re.search(forms, caption[:1000]):
            meaning = read_header(found[1] or found[2]).meaning
            if better := meaning.better or ("lower" if meaning.unwelcome else None):
                return Meaning(meaning.measure, better=better, altered=meaning.altered)
    return None


def _may_hold(column: Column, meant: Meaning) -> bool:
    unit = column.parsed.unit or column.meaning.unit
    fits = not unit or (unit == "%" and (meant.is_share or not meant.measure))
    return fits and _by_bold_cell(column) in (None, meant.better)


def _is_metric_in_corner(column: Column) -> bool:
    """A "ppl" above the names. Text under "params" or "runtime" is what it says."""
    section = column.meaning.section
    if column.header.kind != "measure" or section in ("parameters", "size"):
        return False
    return column.form == "text" and (column.at == 0 or section in ("error", "edits", "mistakes"))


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
            return turned(better)
        about = re.search(r"(?i)\bfor (?!all|each|every|both|the other|the rest)([^,(]+)", rule)
        if about and is_in(column, about[1]):
            return better
        others = about and any(is_in(one, about[1]) for one in columns)
        others = others or (about and read_header(about[1]).meaning.measure in named)
        elsewhere = any(one.meaning.stated and is_in(one, rule) for one in columns)
        # A clause that names another column's measurement yields to one that names none.
        is_narrow = any(read_header(word.text).meaning.measure in named for word in words_of(rule))
        general += [] if others or elsewhere else [(is_narrow, better)]
    return min(general, key=lambda one: one[0])[1] if general else None


def _says_little(column: Column) -> bool:
    meaning = column.meaning
    is_dataset = {*column.header.keys} <= listed("datasets")
    if column.header.kind != "measure" or meaning.section in ("score", "benchmark") or is_dataset:
        return not meaning.stated
    return meaning.doubtful and meaning.group == QUALITY and not meaning.altered


def _named_in(caption: str, named: set[Measure]) -> Meaning | None:
    """The one sort of measurement in its first sentence, unless that is what is guessed anyway."""
    sentence = _PER_SECOND.sub("throughput", re.split(r"\.\s", caption[:300])[0])
    words = words_of(re.sub(r"(?i)\bfor [^,(]+", "", sentence) if named else sentence)
    words = [word for word in words if word.key in vocabulary().measures] or words  # or a unit
    measures = (read_header(word.text).meaning.measure for word in words)
    found = [measure for measure in measures if measure and measure.strength == FIRM]
    # Where the headers name other measurements, the caption speaks of only a part of the table,
    # unless it gives a rate that none of them has.
    is_new = bool(_PER_SECOND.search(caption[:300])) and all(m.section != "speed" for m in named)
    sorts = {(measure.group, measure.better) for measure in (*found, *(() if is_new else named))}
    if not found or len(sorts) > 1 or sorts == {(QUALITY, "higher")}:
        return None
    units = (unit_named(word, found[0].family) for word in _UNIT.findall(sentence))
    unit = next((unit.name for unit in units if unit and unit.family == found[0].family), "")
    return Meaning(found[0], better=found[0].better, unit=unit)


def timings(profile: Profile) -> Iterator[Evidence]:
    """Where no name is known, and some rows have many times what others have, those are times."""
    columns = [] if profile.of_kind("measure") else profile.of_kind("unknown")
    if len(columns) < 2 or not _look_like_times(columns) or any(map(_by_bold_cell, columns)):
        return
    if not _are_errors(profile, columns, None) and not any(map(names.holds_agents, profile.shown)):
        meant = Meaning(vocabulary().sections["time"], better="lower", doubtful=True)
        yield from (Evidence(c, "meaning", meant, Tier.GUESS, "timings") for c in columns)


def _look_like_times(columns: list[Column]) -> bool:
    lows, highs = np.array([(column.parsed.low, column.parsed.high) for column in columns]).T
    if not all(column.is_bare for column in columns) or lows.min() <= 0:
        return False
    is_no_share = highs.max() > 100 or (lows.min() < 0.01 and not 0.1 < highs.max() <= 1)
    return bool(is_no_share and np.mean(highs > 5 * lows) > 0.5)


def guesses(profile: Profile) -> Iterator[Evidence]:
    """For a quality whose name may say nothing. Failing all of these, higher is guessed."""
    among_datasets = are_datasets(profile)
    numbers = profile.of_kind(*MEASURED, "whole", "undirected")
    vague = [c for c in numbers if c.header.kind != "measure" or len(c.text) <= 2]
    guides, ours = (_guides(profile), _our_rows(profile)) if vague else ([], None)
    are_errors = bool(vague) and _are_errors(profile, vague, ours)
    for column in vague:
        # Among classes or datasets, a lone "Waste" or "Accident" is one of them.
        is_ill = column.meaning.unwelcome and (len(column.header.keys) > 1 or not among_datasets)
        ways = (
            _by_tool(column) if profile.tool.minimises else _by_bold_cell(column),
            "lower" if is_ill else _by_guides(column, guides),
            _by_our_rows(column, ours),
            "lower" if are_errors and not _is_high(column, 0.7) else None,
            _by_range(column, guides),
        )
        yield from (Evidence(column, "better", way, Tier.GUESS, "values") for way in ways if way)
    for column in () if among_datasets else profile.shown:
        if way := column.meaning.better or column.meaning.hint:
            yield Evidence(column, "better", way, Tier.GUESS, "spelling")


def _guides(profile: Profile) -> list[tuple[Column, Direction]]:
    """The rank, and the qualities whose direction is sure."""
    ranks, errors = [c for c in profile.of_kind("rank") if c.is_whole], falling_top_k(profile)
    guides: list[tuple[Column, Direction]] = [(rank, "lower") for rank in ranks[:1]]
    sure = (c for c in profile.of_kind("measure") if not c.meaning.doubtful and not c.meaning.tail)
    qualities = (c for c in sure if c.meaning.group == QUALITY and c not in errors)
    return guides + [(c, c.meaning.better) for c in qualities if c.meaning.better]


def _are_errors(profile: Profile, vague: list[Column], ours: Bools | None) -> bool:
    """The results on several datasets hold one metric, which the datasets or a few marks show."""
    marked = {c: _by_bold_cell(c) or _by_our_rows(c, ours) for c in vague}
    marked |= {c: m.better for c, m in profile.known if m.section == "edits" and m.doubtful}
    usual = [
        c
        for c in marked
        if c.says("scored_by_error") or names.share_of_datasets([c.text], "scored_by_error")
    ]
    lower, higher = ([*marked.values()].count(way) for way in ("lower", "higher"))
    is_usual = sum("mix" not in column.header.keys for column in usual) >= 0.4 * len(marked)
    return (is_usual and lower >= higher) or lower > max(3 * higher, len(marked) / 4, 1)


def _is_high(column: Column, least: float) -> bool:
    """As a fraction or as a percentage."""
    return any(least * top < column.parsed.low <= column.parsed.high <= top for top in (1, 100))


def _by_tool(objective: Column) -> Direction:
    """A tool that minimises by default maximises only what looks like a score."""
    high, middle = objective.parsed.high, np.median(objective.some_values)
    return "higher" if high <= 0 or (0.5 < middle <= high <= 1) else "lower"


def _by_bold_cell(column: Column) -> Direction | None:
    """Papers print the best value in bold."""
    texts = [t for t in (column.sample if column.holds_objects else ()) if isinstance(t, str)]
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


def _by_range(column: Column, guides: list[tuple[Column, Direction]]) -> Direction | None:
    """Errors span orders of magnitude, and are not as high as an accuracy beside them."""
    shares = (guide.parsed for guide, way in guides if way == "higher" and guide.meaning.is_share)
    low, high = column.parsed.low, column.parsed.high
    if 0 < low < 0.001 and high > 1000 * low and high > 1:
        return "lower"
    is_alike = any(low < 1.1 * share.high < 1.5 * high for share in shares)
    return "higher" if is_alike and _is_high(column, 0.4) else None


def _our_rows(profile: Profile) -> Bools | None:
    texts = [c for c in profile.shown[:3] if c.name not in profile.naming and names.is_text(c)]
    if not texts or not 3 < len(profile.frame) <= _MOST_IN_A_PAPER:
        return None
    rows = zip(*(column.series.tolist() for column in texts), strict=True)
    marked = np.array([bool(re.search(_OURS, str(row))) for row in rows])
    return marked if 0 < marked.sum() < len(marked) / 2 else None


def _by_our_rows(column: Column, ours: Bools | None) -> Direction | None:
    """Authors print the tables in which their own method is best."""
    if ours is None:
        return None
    own, low, high = column.numbers()[ours], column.parsed.low, column.parsed.high
    return None if (low in own) == (high in own) else "lower" if low in own else "higher"
