"""What a column's text shows it to name: methods, datasets, settings or nothing."""

import re
from collections.abc import Callable, Sequence

from ..cells.text import LINK, failure_in
from ..data import key_of_name, listed
from .column import Column

_NO_NAME = re.compile(
    r"(?is)[\W\d]*|\([a-z]\)|[\W\d]+[x×%] .*|\w+://.*|.*\.(png|jpe?g|svg|pdf|html|log)"
)
"""Lists of numbers, an "(a)", verdicts such as "3x faster", links and attachments."""
_VERSIONED = re.compile(r"[A-Za-z]\d?[a-zA-Z]*-v\d\W*$")
_SEVERAL = re.compile(r"[\W_]*\d[\d.]*\s?\w{0,2}\W*\s*[/|;·]\s*\W*\d|~?\d{1,5}(\.\d+)? ?[~–-] ?\d")
_LIKE_A_METHOD = re.compile(r"\dB\b|et al\b|\[\d+\]|(?i:[-_ ](base|tiny|xx?l|mini|instruct)\b)")
"""A size or a citation."""
_AGENT = re.compile(r"(?i)dqn|ppo|a[23]c|\bsac\b|td3|ddpg|rainbow|dreamer|impala|human")
_START = re.compile(r"^(?:[+✓✗✔✘✅❌]|[wW]/[oO]?|[^\W_]*)")
_DETAILS = re.compile(r"(?i)[:(\[,;+]| (?:by|with|at|after|due|on|-) ")
_LETTERS = re.compile(r"[^\W\d_]+")


def _share(column: Column, holds: Callable[[str], object]) -> float:
    return sum(bool(holds(str(cell)[:300])) for cell in column.sample) / len(column.sample)


def is_text(column: Column) -> bool:
    return column.holds_objects and column.form == "text"


def can_name(column: Column) -> bool:
    """Whether it holds what its header promises, be that only the numbers of some models."""
    if column.form != "number":
        return column.form == "text" and not holds_downloads(column)
    sure = column.header.exact and column.header.preference < 3
    return sure and (column.is_whole or column.array.dtype.kind != "f")


def is_titled_method(column: Column) -> bool:
    """As by "model" or "algorithm", unlike by "name" or "experiment"."""
    return column.header.kind == "method" and column.header.exact and column.header.preference < 4


def is_mostly_empty(column: Column) -> bool:
    """Unlike a name that is written once for each block of rows, and so stands in the first."""
    some = column.series.iloc[:: len(column.series) // 1_000 + 1].isna()
    return bool(some.iloc[0] and some.mean() > 0.5)


def holds_names(column: Column) -> bool:
    return is_text(column) and _share(column, _NO_NAME.fullmatch) <= 0.5


def holds_downloads(column: Column) -> bool:
    """A README's "model" column often holds nothing but links that all read "download"."""
    texts = [link[1] for cell in column.sample if (link := LINK.match(str(cell)))]
    generic = bool(texts) and {text.lower() for text in texts} <= {"model", "download", "config"}
    return generic or (len(texts) > 1 and len(set(texts)) <= min(2, len(texts) / 2))


def holds_prose(column: Column) -> bool:
    """Sentences, by their length, their full stops or their little words."""
    texts = [str(cell).strip() for cell in column.sample]
    several = [text for text in texts if text.count(" ") > 1 and "et al" not in text]
    sentences = sum(t[-1] in ".!?" or not listed("prose").isdisjoint(t.split()) for t in several)
    return 2 * sentences > len(texts) or sum(text.count(" ") for text in texts) > 6 * len(texts)


def holds_several_numbers(column: Column) -> bool:
    return column.form == "text" and bool(_SEVERAL.match(str(column.sample[0])[:100]))


def holds_settings(column: Column) -> bool:
    """A "with" or cells such as "none" and "fp16" say how a method was run, not on what."""
    choices = listed("choices")
    if column.header.keys[:1] in (("with",), ("use",), ("has",)):
        return True
    return _share(column, lambda cell: key_of_name(_START.findall(cell)[0]) in choices) >= 1 / 3


def holds_datasets(column: Column) -> bool:
    if not is_text(column) or column.is_unique:
        return False
    if column.header.kind == "environment":  # of reinforcement learning, such as "Hopper-v4"
        return _share(column, lambda cell: _VERSIONED.search(cell[:60])) >= 0.5
    return share_of_datasets(column.sample) >= 0.5


def holds_agents(column: Column) -> bool:
    """Of reinforcement learning, whose rewards differ as widely as times do."""
    return is_text(column) and _share(column, _AGENT.search) > 0


def names_problems(column: Column) -> bool:
    """By its header: a country, a subject or a problem instance stands for the dataset."""
    core = {*column.header.keys} - listed("naming")
    return column.says("sources") or (len(core) == 1 and core <= listed("problems"))


def is_unfinished(status: str) -> bool:
    """Of a cell such as "pruned", "TrialState.FAIL", "error: no GPU" or "CANCELLED by 1234"."""
    word = key_of_name(_DETAILS.split(status)[0].rpartition(".")[2])
    if status.endswith("+") and len(word) > 4:  # Slurm cuts a long state short
        return any(whole.startswith(word) for whole in listed("unfinished"))
    return word in listed("unfinished") or bool(failure_in(status))


def share_of_datasets(names: Sequence[object], *lists: str) -> float:
    """How many of the names start with that of a well-known dataset or workload."""
    known = listed(*lists or ("datasets", "workloads"))
    return sum(not known.isdisjoint(_starts(name)) for name in names) / len(names)


def share_of_methods(names: Sequence[object]) -> float:
    """How many of the names hold that of a well-known method."""

    def is_known(name: object) -> bool:
        words = {word.lower() for word in _LETTERS.findall(str(name)[:60])} | _starts(name)
        endings, words = tuple(listed("method_endings")), words - listed("datasets")
        is_listed = words & listed("methods") or any(word.endswith(endings) for word in words)
        is_like = is_listed or _LIKE_A_METHOD.search(str(name)[:100])
        return bool(is_like) and words.isdisjoint(listed("prose"))

    return sum(map(is_known, names)) / len(names)


def _starts(name: object) -> set[str]:
    """Its first one, two and three words, and all that stands before its first digit."""
    text = str(name)[:60]
    words = [word.lower() for word in _LETTERS.findall(text)]
    return {re.split(r"\d", key_of_name(text))[0], *("".join(words[:n]) for n in (1, 2, 3))}
