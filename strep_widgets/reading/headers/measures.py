"""The measurement that a header's words name, with its direction and unit."""

from dataclasses import replace

from .meaning import Meaning
from .modifiers import modified
from .naming import named
from .rates import rate
from .vocabulary import Direction, kind_of_word, listed, vocabulary
from .words import Word
from .written_units import with_unit


def meaning_of(words: list[Word], cut: int, arrow: Direction | None) -> Meaning:
    """The words from `cut` on only qualify the others, as in "time to accuracy"."""
    meaning = _effort(words, cut) or rate(words) or with_unit(words, named(words, cut))
    meaning = modified(words, meaning)
    if arrow is None:
        return meaning
    if arrow == "lower" and meaning.unit == "%" and _is_prunable(meaning):
        # In papers on pruning, "FLOPs↓ (%)" is the share that was removed.
        return replace(meaning, better="higher", doubtful=True, altered=True)
    return replace(meaning, better=arrow, doubtful=False, stated=True, tail=())


def _effort(words: list[Word], cut: int) -> Meaning | None:
    """Whatever is counted until a goal is reached, as in "steps to 90 %", is a cost."""
    if cut + 1 >= len(words) or words[cut].key not in ("to", "until"):
        return None
    counted = words[cut - 1].key
    if kind_of_word(counted) != "progress" and counted not in listed("counted"):
        return None
    sure = any(word.key in listed("goal") for word in words[cut:])
    if any(word.key in vocabulary().measures for word in words[:cut]):
        return None
    if not sure and not words[cut + 1].is_number:
        return None
    return Meaning(vocabulary().sections["effort"], cut - 1, "lower", doubtful=not sure)


def _is_prunable(meaning: Meaning) -> bool:
    measure = meaning.measure
    return measure is not None and measure.family in ("flop", "mac", "count")
