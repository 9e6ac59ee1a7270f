"""What kind of column a header announces, by the words in `data/kinds.toml`."""

from typing import NamedTuple

from ...core.schema import ROLES
from ..data import listed
from .naming import Meaning, is_stranger
from .vocabulary import FIRM, kind_of_word, vocabulary
from .words import Word, key_at

_BLOCKING = ("knob", "status", "date")
_BLOCKING_WEAK = ("id", "setting", "note", "undirected", "fold", *ROLES[:3])
"""These block no firm name: the "ID" of "accuracy ID" is "in distribution"."""
_QUALIFYING = ("val", "test", "name")
"""Words that give a column its kind only where they stand alone."""
_COUNTING = ("n", "num", "#", "number", "nb")


class Kind(NamedTuple):
    name: str
    preference: int = 0
    exact: bool = False


class _Cue(NamedTuple):
    """A word that has a kind, with its place among the words of that kind."""

    at: int
    kind: str
    place: int


def kind_of(words: list[Word], cut: int, meaning: Meaning) -> Kind:
    keys = [word.key for word in words]
    if not keys or keys == ["#"] or keys[0] == "unnamed":
        return Kind("id")
    if _is_spread(words, meaning):
        return Kind("spread")
    if len(keys) == 2 and keys[0] == "level" and words[1].is_number:
        return Kind("unknown")  # as pandas calls a level of keys that has no name
    found = _cues(words, cut)
    if any(_is_rank(words, cue, meaning) for cue in found):
        return Kind("rank")
    cues = [cue for cue in found if not words[cue.at].bracketed] or found
    if meaning.measure or meaning.stated:
        return Kind(_blocked_as(words, cues, meaning) or _of_size(words, meaning) or "measure")
    return _of_count(keys, cues) or _of_one_word(keys) or _of_last_cue(words, cues)


def _cues(words: list[Word], cut: int) -> list[_Cue]:
    kinds = vocabulary().kinds
    found = (_Cue(at, *kinds[w.key]) for at, w in enumerate(words[:cut]) if w.key in kinds)
    return [cue for cue in found if cue.kind != "spread" and not _is_part_of_a_title(words, cue)]


def _is_rank(words: list[Word], cue: _Cue, meaning: Meaning) -> bool:
    """Before a measurement, "pos" is a position, a part of speech or a class."""
    return cue.kind == "rank" and (cue.at >= meaning.at or "rank" in words[cue.at].key)


def _is_part_of_a_title(words: list[Word], cue: _Cue) -> bool:
    """ "5-shot", "batch=8" and "ARC-c" head the results under a setting, not the setting."""
    word, before = words[cue.at], words[max(cue.at - 1, 0)]
    sign = words[cue.at + 1].gap.strip() if _is_numbered(words, cue.at) else ""
    if cue.kind not in ("setting", "progress"):  # as in "TCGA (32 classes)" and "N=4"
        is_counted = word.bracketed and before.bracketed and before.is_number and bool(word.gap)
        return is_counted or (cue.kind == "undirected" and sign == "=")
    if _is_in_an_acronym(words, cue.at) or key_at(words, cue.at + 1) == "@":
        return True
    if before.is_number and word.gap in ("", " ", "-") and (cue.at == 1 or before.gap):
        return True
    return sign in ("=", "-") or (before.key == "%" and words[0].is_number)


def _is_in_an_acronym(words: list[Word], at: int) -> bool:
    """As the letter of "ARC-c", "DIV2K" and "CMedQA" is."""
    word, after = words[at], words[at + 1 : at + 2]
    is_glued = (at > 0 and not word.gap) or any(not w.gap and is_stranger(w) for w in after)
    return len(word.key) == 1 and (word.gap == "-" or is_glued)


def _is_spread(words: list[Word], meaning: Meaning) -> bool:
    """Unlike "accuracy (mean ± std)", whose cells hold both, and "SE PESQ ↑"."""
    keys = [word.key for word in words]
    if (keys[0] == "se" and meaning.stated) or "spread" not in map(kind_of_word, keys):
        return False
    if words[-1].text == "±" and not words[-1].bracketed:
        return True
    return "±" not in keys[1:] and not ({"mean", "avg"} & {*keys} and "/" in keys)


def _is_numbered(words: list[Word], at: int) -> bool:
    return at + 1 < len(words) and words[at + 1].is_number


def _blocked_as(words: list[Word], cues: list[_Cue], meaning: Meaning) -> str:
    """A measurement's name may be only part of a setting's, as in "time limit"."""
    if meaning.measure is None or meaning.stated:
        return ""
    is_weak = meaning.measure.strength < FIRM and not meaning.unit
    for at, kind, _ in reversed(cues):
        word = words[at]
        is_unit = any(word is unit for unit in meaning.unit_words)
        is_aside = at <= meaning.at or word.bracketed or is_unit or _is_numbered(words, at)
        blocks = kind in _BLOCKING or (is_weak and kind in _BLOCKING_WEAK and word.key != "test")
        if blocks and not is_aside:
            return "setting" if kind == "knob" else kind
    return ""


def _of_size(words: list[Word], meaning: Meaning) -> str:
    """The size of anything but the model is a setting."""
    if not meaning.measure or words[meaning.at].key != "size" or meaning.unit:
        return ""
    others = {word.key for word in words} - {"size"} - listed("qualifier", "centre")
    return "setting" if others else ""


def _of_count(keys: list[str], cues: list[_Cue]) -> Kind | None:
    if keys[0] not in _COUNTING or len(keys) == 1 or keys[1].isdigit():
        return None
    kind = cues[-1].kind if cues else "setting"
    if kind in ("setting", "environment"):
        return Kind("setting")
    return Kind("progress" if kind == "progress" else "undirected")


def _of_one_word(keys: list[str]) -> Kind | None:
    core = [key for key in keys if key not in listed("naming")] or keys[-1:]
    if len(core) > 1 or core[0] not in vocabulary().kinds:
        return None
    kind, place = vocabulary().kinds[core[0]]
    if kind not in (*ROLES, "metric", "fold", "status") and len(keys) > 1:
        return None
    # "model_name" is preferred to "model_id", and "name" to "model_type".
    return Kind(kind, place + 30 * ("type" in keys) + ("id" in keys), exact=True)


def _of_last_cue(words: list[Word], cues: list[_Cue]) -> Kind:
    if len(words) > 1:
        telling = [cue for cue in cues if words[cue.at].key not in _QUALIFYING]
        cues = telling or [cue for cue in cues if words[cue.at].key != "test"]
    if not cues:
        return Kind("unknown")
    at, kind, place = cues[-1]
    if kind == "id" and len(cues) > 1 and cues[-2].kind in ("fold", "run"):
        return Kind(cues[-2].kind, cues[-2].place)  # "fold_idx"
    if kind == "knob":
        return Kind("setting", 1000)
    if (kind == "fold" or len(words[at].key) == 1) and _is_numbered(words, at):
        return Kind("unknown")
    return Kind(kind, place + 100 * (kind in ROLES))
