"""Which of a header's words names the measurement, and how the others change its direction.

A compound is named by its last noun: a "Dice loss" is a loss. So unknown words before a name
usually say where it was measured, while those after it may change what it is.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from ...core.schema import QUALITY
from ...core.unit_table import UNITS
from ..data import listed
from .vocabulary import FIRM, GENERIC, Direction, Measure, turned, vocabulary
from .words import Word, key_at

_RULING = ("loss", "time", "speed")
"""Sections whose names rule over those before them, as in "recall time"."""
_LIKE_AN_ERROR = re.compile(
    r"[A-Za-z]*(?:[A-Z]ER|[ADPST]E|SD|FD)|[a-z]+(?:err|error|loss|dist|cost|time|mse|mae|wer)"
)
_NOT = ("no", "non", "not")
_MISDONE = re.compile(r"mis(?!tral|sion|c$|cel|t$)\w+")


class Meaning(NamedTuple):
    measure: Measure | None = None
    at: int = 0
    """The position of the word that names it."""
    better: Direction | None = None
    doubtful: bool = False
    stated: bool = False
    """An arrow, or words such as "lower is better", give the direction."""
    negated: bool = False
    altered: bool = False
    """A change or a ratio of the measurement, which may be zero or negative."""
    unit: str = ""
    unit_words: tuple[Word, ...] = ()
    tail: tuple[str, ...] = ()
    """Unknown words after the name. They may say where it was measured, or change its sense."""
    hint: Direction | None = None
    """Where no name is known, the direction that the spelling suggests."""
    unwelcome: bool = False
    """No name is known, but a word such as "late" or "unserved" says that less is better."""

    @property
    def section(self) -> str:
        return self.measure.section if self.measure else ""

    @property
    def group(self) -> str:
        """A measurement of no known name counts as quality."""
        return self.measure.group if self.measure else QUALITY

    @property
    def family(self) -> str:
        """The family of the units that its cells may name."""
        if self.unit and self.unit in UNITS:
            return UNITS[self.unit].family
        if self.measure is None or self.measure.section == "size":
            return ""  # a "size" of 7B counts parameters
        return self.measure.family

    @property
    def is_share(self) -> bool:
        return self.measure is not None and self.measure.share

    @property
    def is_error(self) -> bool:
        return self.section in ("error", "loss")


class _Name(NamedTuple):
    at: int
    measure: Measure


def named(words: list[Word], cut: int) -> Meaning:
    """The words from `cut` on only qualify the others, as in "time to accuracy"."""
    measures = vocabulary().measures
    known = [_Name(at, measures[w.key]) for at, w in enumerate(words[:cut]) if w.key in measures]
    found = [name for name in known if _counts(words, name.at)]
    if not found or _only_conditions(words, found):
        if any(_names_an_ill(word) and _is_denied(words, at) for at, word in enumerate(words)):
            return Meaning()
        hint = known[-1].measure.better if known else _hint(words)
        return Meaning(hint=hint, unwelcome=is_unwelcome(words))
    head = max(found, key=lambda name: _weight(words[name.at], name))
    if _leads(words, found[0], head):
        head = found[0]
    others = [name for name in found if name is not head]
    if compound := _compound(words, head, others):
        return compound
    doubtful = _is_doubtful(words[:cut], head)
    doubtful |= any(_contests(words, head, other) for other in others)
    tail = _tail(words[:cut], head)
    return Meaning(head.measure, head.at, head.measure.better, doubtful, tail=tail)


def _weight(word: Word, name: _Name) -> tuple[int, ...]:
    is_split = name.measure.section == "edits" and name.measure.doubtful  # as "test-other" is
    is_aside = is_split or word.key in listed("percentiles")
    return name.measure.strength, not word.bracketed, not is_aside, name.at


def _only_conditions(words: list[Word], found: list[_Name]) -> bool:
    """The "(NFE 100)" after an unknown name says under which budget that was measured."""

    def is_condition(at: int) -> bool:
        valued = any(w.bracketed and w.is_number and w.gap for w in words[at + 1 : at + 2])
        return at > 0 and words[at].bracketed and valued

    return all(name.measure.group != QUALITY and is_condition(name.at) for name in found)


def _leads(words: list[Word], first: _Name, last: _Name) -> bool:
    """Names from code may put the noun first, as `loss_dice` and `mae_energy` do."""
    if last.measure.group == QUALITY:
        return words[0].key == "loss"
    of_regression = first.measure.section in ("error", "agreement")
    return of_regression and first.measure.strength == FIRM and last.measure.homonym


def qualifies(word: Word) -> bool:
    """Whether a word leaves the meaning of the others alone."""
    is_listed = word.key in listed("qualifier", "centre", "extreme")
    is_figure = not word.key.isalpha() and word.key not in vocabulary().measures
    return is_listed or is_figure or word.key in ("split", "fold", "std")


def _counts(words: list[Word], at: int) -> bool:
    """Letters and little words name a measurement only with nothing but qualifiers.

    The "Rec" of "SASRec" and the "Ops" of "ListOps" only end another name.
    """
    word, key, before = words[at], words[at].key, words[at - 1]
    is_glued = at > 0 and not word.gap and word.text.istitle() and words[0].text[0].isupper()
    if is_glued and key in listed("endings") and (is_stranger(before) or before.is_number):
        return False
    if key not in listed("lone", "phased"):
        return True
    others = [other for other in words if other is not word]
    if key == "p":
        return all(word.key == "%" for word in others)
    if key in listed("phased") and not _names_phase(others):
        return False
    return all(qualifies(word) or word.bracketed for word in others)


def _names_phase(words: list[Word]) -> bool:
    return any(word.key in listed("held_out", "training") for word in words)


def _hint(words: list[Word]) -> Direction | None:
    """Most acronyms that end as "WER", "MAE" and "RMSD" do are errors."""
    texts = (word.text for word in words if not word.bracketed and is_stranger(word))
    adverse = any(word.key in listed("adverse", "worsening") for word in words)
    return "lower" if adverse or any(map(_LIKE_AN_ERROR.fullmatch, texts)) else None


def is_unwelcome(words: list[Word]) -> bool:
    """By a word's stem or its "mis-". A "non-response rate" is, and "non-toxic" is not."""
    ills = [at for at, word in enumerate(words) if _names_an_ill(word)]
    if ills:
        return not _is_denied(words, ills[-1])
    is_share = any(word.key in ("rate", "%", "pct", "percent", "ratio") for word in words)
    return is_share and key_at(words, 0) in _NOT


def _names_an_ill(word: Word) -> bool:
    if word.key in listed("ills") or word.key.startswith(tuple(listed("ill_stems"))):
        return word.key not in listed("datasets")
    return is_stranger(word) and bool(_MISDONE.fullmatch(word.key))


def _is_denied(words: list[Word], at: int) -> bool:
    """As in "no error" and "collision-free", unlike "No. errors"."""
    follows = key_at(words, at - 1) in (*_NOT, "without", "zero") and "." not in words[at].gap
    return follows or key_at(words, at + 1) == "free"


def _is_bounded(words: list[Word], at: int) -> bool:
    """Whether a bound follows, as in "RMSD < 2" and "error within 5 %"."""
    pairs = ((a, b) for a, b in pairwise(words[at : at + 3]) if b.is_number and not b.bracketed)
    return any(b.gap.strip() in ("<", "≤", "<=") or a.key in ("lt", "within") for a, b in pairs)


def _compound(words: list[Word], head: _Name, others: list[_Name]) -> Meaning | None:
    """Two names that together mean something else than the stronger one."""
    sections, measure = vocabulary().sections, head.measure
    if skill := next((n for n in (head, *others) if n.measure.section == "skill"), None):
        return Meaning(skill.measure, skill.at, "higher", skill.measure.doubtful)
    if measure.section == "accuracy" and any(n.measure.section == "robustness" for n in others):
        return Meaning(sections["robustness"], head.at, measure.better, measure.doubtful)
    later = [n for n in others if n.at > head.at and not words[n.at].bracketed]
    if measure.group != QUALITY:
        if not any(n.measure.strength == GENERIC for n in later):
            return None
        # An "energy score" is no energy, and may well be higher for those that use less.
        return Meaning(sections["score"]._replace(group=measure.group), head.at, "higher", True)
    return _made_worse(words, [head, *others])


def _made_worse(words: list[Word], names: list[_Name]) -> Meaning | None:
    """A "Jaccard distance" is a distance, and "accuracy drift" probably a drift."""
    outside = sorted(n for n in names if n.measure.strength > GENERIC and not words[n.at].bracketed)
    if len(outside) < 2:
        return None
    before, last = outside[-2].measure, outside[-1].measure
    are_qualities, at = before.group == last.group == QUALITY, outside[-1].at
    if not are_qualities or (before.better, last.better) != ("higher", "lower"):
        return None
    if words[at].key == "distance":
        return Meaning(last, at, "lower")
    weaker = last.strength < before.strength
    return Meaning(last, at, "lower", doubtful=True, altered=True) if weaker else None


def is_stranger(word: Word) -> bool:
    known = word.key in vocabulary().known or word.key in listed("datasets")
    return not known and word.key.isalpha()


def _is_doubtful(words: list[Word], head: _Name) -> bool:
    measure, key = head.measure, words[head.at].key
    if measure.doubtful:
        return not (key in listed("losses") and _names_phase(words))
    if measure.strength == GENERIC:
        measures = vocabulary().measures
        return not all(qualifies(w) or w.key in measures or w.bracketed for w in words)
    if _ends_a_name(words, head.at) or _starts_a_name(words, head.at):
        return True
    short = measure.strength < FIRM and len(key) < 5
    if measure.homonym or (short and measure.section not in ("benchmark", "accuracy")):
        return any(is_stranger(word) and not word.bracketed for word in words)
    return False


def _ends_a_name(words: list[Word], at: int) -> bool:
    """As the "NLL" of "CoNLL" does, unlike the "WER" of "cpWER" or "ValWER"."""
    before = words[at - 1]
    glued = at > 0 and not words[at].gap and words[at].text.isupper()
    return glued and before.text.istitle() and len(before.text) < 4 and is_stranger(before)


def _starts_a_name(words: list[Word], at: int) -> bool:
    """As the "Ap" of "ApEn" does."""
    short = len(words[at].text) == 2 and words[at].text.istitle()
    return short and any(not after.gap and is_stranger(after) for after in words[at + 1 : at + 2])


def _contests(words: list[Word], head: _Name, other: _Name) -> bool:
    """Whether another name points the other way, as in "FPS time"."""
    mine, theirs = head.measure, other.measure
    if theirs.better == mine.better:
        return False
    if theirs.strength < mine.strength:
        # "Error coverage" is no error, unlike "error top-1" and "loss MMLU".
        names_a_test = theirs.section == "benchmark" or words[other.at].key[-1].isdigit()
        follows = other.at > head.at and not words[other.at].bracketed
        return follows and theirs.strength > GENERIC and not names_a_test
    if theirs.group != QUALITY:
        # "Price R²" only predicts a price.
        return mine.group != QUALITY or (other.at > head.at and not theirs.homonym)
    return mine.section not in _RULING


def _tail(words: list[Word], head: _Name) -> tuple[str, ...]:
    if words[head.at].key == "loss" or head.measure.section == "benchmark":
        return ()  # these are followed by the names of their parts
    tail = []
    for word, following in zip(words[head.at + 1 :], [*words[head.at + 2 :], None], strict=False):
        if word.key in ("/", "on", "in", "of"):
            break
        numbered = following is not None and following.is_number and not following.gap
        if is_stranger(word) and _is_common_noun(word) and not numbered:
            tail.append(word.key)
    return tuple(tail)


def _is_common_noun(word: Word) -> bool:
    return len(word.key) > 3 and word.text[1:].islower() and not word.bracketed


def modified(words: list[Word], meaning: Meaning) -> Meaning:
    """In the light of words such as "drop", "saving" and "neg"."""
    measure = meaning.measure
    if measure is None:
        return meaning
    before = {word.key for word in words[: meaning.at] if word.text != "DROP"}  # a benchmark
    others = before | {word.key for word in words[meaning.at + 1 :]}
    if before & listed("negating") and meaning.better == "lower":
        return meaning._replace(better="higher", negated=True, doubtful="neg" not in before)
    if measure.section == "efficiency":
        return meaning
    changed = meaning._replace(doubtful=True, altered=True, tail=())
    if better := _reversed(words, meaning.at, measure):
        return changed._replace(better=better)
    if others & listed("worsening"):
        # A drop may be written as a negative number, and a drop in error is welcome.
        sure = measure.better == "higher" and not others & {"drop", "decay"}
        return changed._replace(better="lower", doubtful=not sure)
    if better := _changed_direction(words, meaning, measure, others):
        return changed._replace(better=better)
    if _is_adverse(measure, others | {words[meaning.at].key}):
        theirs = measure.better == "higher" and before & listed("adverse")
        return meaning._replace(doubtful=True, better="lower" if theirs else measure.better)
    if _is_a_distance(words, meaning.at):
        return changed._replace(better="lower")
    if others & listed("unsettling") or before & listed("negating"):
        return changed
    is_logarithm = "log" in before and measure.group != QUALITY
    return meaning._replace(altered=True) if is_logarithm else meaning


def _reversed(words: list[Word], at: int, measure: Measure) -> Direction | None:
    """As in "error-free", "no match", "RMSD < 2" and "confabulation score"."""
    if measure.group != QUALITY:
        return None
    if measure.better == "lower":
        return "higher" if _is_denied(words, at) or _is_bounded(words, at) else None
    if measure.strength == GENERIC:
        return "lower" if is_unwelcome(words[:at]) else None
    # The "No" of "No F1" is a class.
    return "lower" if measure.strength < FIRM and key_at(words, at - 1) in _NOT else None


def _changed_direction(
    words: list[Word], meaning: Meaning, measure: Measure, others: set[str]
) -> Direction | None:
    """As in "battery time", "memory saving", "1 - WER" and "1/latency"."""
    if measure.family == "time" and {*others, words[meaning.at].key} & listed("lasting"):
        return "higher"
    if others & listed("lessening"):
        return turned(measure.better)
    if others & listed("improving"):
        return "higher"
    first, second = words[0], words[min(1, len(words) - 1)]
    minus = "-" in second.gap or "−" in second.gap or second.key == "/"
    subtracted = first.key in ("1", "100") and minus and not others & listed("numbered")
    inverted = subtracted or others & {"inverse", "inv", "minus", "reciprocal"}
    return turned(meaning.better) if inverted else None


def _is_adverse(measure: Measure, others: set[str]) -> bool:
    """An attacker's accuracy is better low, and accuracy under attack better high."""
    plain = measure.group == QUALITY and measure.section not in ("robustness", "fragility")
    return plain and bool(others & listed("adverse")) and others.isdisjoint(listed("countering"))


def _is_a_distance(words: list[Word], at: int) -> bool:
    """In surveying and 3D reconstruction, "accuracy (mm)" is how far off it is."""
    last = words[-1]
    is_length = last.key in listed("lengths") and last.bracketed and last.text.islower()
    is_named = words[at].key in ("acc", "accuracy", "precision", "completeness")
    return is_length and is_named and at + 2 == len(words)
