"""Which names of two tables are the same method. Never by likeness: that only makes suggestions."""

import difflib
import re
from bisect import bisect
from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np
import pandas as pd

from ..core.arrays import Bools, Ints

_OWNER, _TAG = r"^.*/", r"\.[A-Za-z][^/]*$"
_DROPPED = {"spelling": (), "tag": (_TAG,), "owner": (_OWNER,), "owner and tag": (_OWNER, _TAG)}
_BETWEEN_DIGITS = re.compile(r"[-_ ](?<=[0-9].)[-_ ]*(?=[0-9])")
_MOST_SUGGESTED, _MOST_SEARCHED = 40, 1000


def folded(name: object) -> str:
    """Without case, `_`, `-` and spaces, except between digits: llama-3-1b is not llama-31b."""
    text = _BETWEEN_DIGITS.sub("\t", str(name).lower())
    return text.replace("-", "").replace("_", "").replace(" ", "")


def _without(parts: Iterable[str], names: pd.Index) -> pd.Index:
    for part in parts:
        names = names.str.replace(part, "", regex=True)
    return names


def _spellings(names: pd.Index, aliases: Mapping[str, str]) -> Ints:
    """For distinct names, a number that is equal where they are equal once folded."""
    if aliases:
        same = {folded(one): folded(other) for one, other in aliases.items()}
        return pd.Index([same.get(one, one) for one in map(folded, names.tolist())]).factorize()[0]
    bare = names.str.lower()
    for separator in "-_ ":
        bare = bare.str.replace(separator, "", regex=False)
    # Looking between digits is slow, and matters only where names are otherwise equal.
    codes = bare.factorize()[0]
    alike = np.flatnonzero(np.bincount(codes)[codes] > 1)
    apart = alike[names[alike].str.contains(r"[0-9][-_ ]+[0-9]")]
    codes[apart] = len(names) + pd.Index(map(folded, names[apart].tolist())).factorize()[0]
    return codes


def partners(names: pd.Index, has: list[Bools], aliases: Mapping[str, str]) -> pd.DataFrame:
    """The pairs among the distinct names, of which `has` marks those of table 0 and of table 1.

    Columns 0 and 1 are places among the names, `how` says what was dropped, and `shown` is the
    place of the name that the pair goes by.
    """
    spellings = cache(lambda: _spellings(names, aliases))
    exact = np.flatnonzero(has[0] & has[1])
    found = [(exact, exact, np.zeros_like(exact), exact)]
    lone = [has[0] & ~has[1], has[1] & ~has[0]]
    for how, parts in enumerate(_DROPPED.values()):
        if not (parts or aliases or len(exact)) and _one_has_all_dots(names, has):
            continue
        for own, other in ((0, 1), (1, 0)):
            loose = np.flatnonzero(lone[own])
            for mark in ("/" if part == _OWNER else "." for part in parts):
                loose = loose[names[loose].str.contains(mark, regex=False)] if len(loose) else loose
            if not len(loose):
                continue
            theirs = np.flatnonzero(has[other])
            if parts:
                codes, distinct = names[theirs].append(_without(parts, names[loose])).factorize()
                offered, asked = np.split(
                    _spellings(pd.Index(distinct), aliases)[codes], [len(theirs)]
                )
            else:
                offered, asked = spellings()[theirs], spellings()[loose]
            target = np.zeros(max(offered.max(initial=0), asked.max()) + 1, dtype=np.intp)
            target[offered] = theirs
            one = np.bincount(offered, minlength=len(target))[asked] == 1
            pairs = {own: loose[one], other: target[asked[one]]}
            lone[own][pairs[own]] = lone[other][pairs[other]] = False
            shown = pairs[own if _TAG in parts else 0]
            found.append((pairs[0], pairs[1], np.full_like(shown, how), shown))
    first, second, hows, shown = map(np.concatenate, zip(*found, strict=True))
    shown = np.where(np.bincount(first)[first] > 1, second, shown)
    dropped = pd.Categorical.from_codes(hows, pd.Index([*_DROPPED]), validate=False)
    met = pd.DataFrame({0: first, 1: second, "how": dropped, "shown": shown}, copy=False)
    return _one_owner_each(met, names)


def _one_has_all_dots(names: pd.Index, has: list[Bools]) -> bool:
    """As where one table tags every name. Folding keeps a dot, so spelling pairs none of them."""
    dotted = names.str.contains(".", regex=False)
    return any((dotted == own).all() for own in has)


def _one_owner_each(pairs: pd.DataFrame, names: pd.Index) -> pd.DataFrame:
    """meta/llama and acme/llama are two models, so neither is the other table's llama."""
    dropped = pairs["how"].isin(["owner", "owner and tag"])
    for own, other in ((0, 1), (1, 0)) if dropped.any() else ():
        shared = pairs[pairs[other].duplicated(keep=False)]
        owners = [name.rpartition("/")[0].casefold() for name in names[shared[own].to_numpy()]]
        several = pd.Series(owners, shared.index).groupby(shared[other]).transform("nunique") > 1
        pairs = pairs.drop(shared.index[several & dropped[shared.index]])
    return pairs


def near_misses(first: pd.Index, second: pd.Index) -> dict[str, str]:
    """Among names without a partner, those that one slip or one short word sets apart."""

    def by_core(names: pd.Index) -> dict[str, str]:
        cores = map(folded, _without((_OWNER, _TAG), names).to_numpy())
        return dict(zip(cores, names.to_numpy(), strict=True))

    others, found = by_core(second[:_MOST_SEARCHED]), []
    ordered = sorted(others)
    for core, name in by_core(first[:_MOST_SUGGESTED]).items():
        place, digits = bisect(ordered, core), re.findall(r"\d+", core)
        # Other digits are another size or version.
        for near in (
            n for n in ordered[max(place - 8, 0) : place + 8] if re.findall(r"\d+", n) == digits
        ):
            match = difflib.SequenceMatcher(None, core, near)
            edits = [(j - i, b - a) for kind, i, j, a, b in match.get_opcodes() if kind != "equal"]
            if match.ratio() >= 0.75 and sum(max(min(edit), 1) for edit in edits) <= 1:
                found.append((match.ratio(), name, others[near]))
    return dict([*{name: other for _, name, other in sorted(found)}.items()][:-4:-1])
