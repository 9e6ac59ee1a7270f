"""Two sides as one: which rows meet, and which columns they bring."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from ..core.arrays import Ints, combine, marked, sort_order
from ..core.errors import StrepError, counted, listing
from ..core.keys import UNKNOWN, column_key
from ..core.notices import Notice
from ..core.schema import ROLES, Property
from ..core.table import About
from ..core.units import conversion, convertible
from .names import folded, near_misses, partners
from .sides import ATTRIBUTE, ERROR, KEY_ROLES, SETTING, Side, error_of, shared_keys

Keys = dict[Hashable, Hashable]
"""Each key column of the earlier tables, and its name in the next."""
_MOST_APART = 0.01


def merged(
    left: Side, right: Side, given: Keys, aliases: dict[str, str], suggested: dict[str, str]
) -> Side:
    """The rows that have a partner. Near misses among the others are added to `suggested`."""
    keys = given or shared_keys(left, right)
    naming = [n for n in keys if "method" in (left.roles.get(n), right.roles.get(keys[n]))]
    by_name = (naming or [*keys])[0]
    texts = [_texts(left, by_name), _texts(right, keys[by_name])]
    codes, distinct = texts[0].append(texts[1]).factorize()
    names = pd.Index(distinct)
    sides = np.split(codes, [len(left.frame)])
    has = [marked([own], len(names)) for own in sides]
    pairs = partners(names, has, aliases)
    lone = [has[own] & ~marked([pairs[own].to_numpy()], len(names)) for own in (0, 1)]
    suggested |= near_misses(*(names[own] for own in lone))
    others = {own: theirs for own, theirs in keys.items() if own != by_name}
    named, pair = _equal(sides[0], pairs[0].to_numpy())
    whole_keys = np.append(pairs[1].to_numpy()[pair], sides[1])
    if others:
        settings = _settings(left, right, others)
        whole_keys = combine(whole_keys, np.append(settings[0][named], settings[1]))
    found, there = _equal(*np.split(whole_keys, [len(named)]))
    here, met = named[found], pairs.take(pair[found])
    if met.empty:
        alike = f"The names in both never agree in {listing(others)}. Choose the key with on=."
        raise StrepError(
            f"No row has a partner. One table has {listing(names[has[0]], 4)}, and the other "
            f"{listing(names[has[1]], 4)}. {alike if len(pairs) else aliases_line(suggested)}"
        )
    _refuse_multiplying(left, right, keys, here, there, keys_given=bool(given))
    notices = (*left.notices, *right.notices, *_shortened(met, names))
    if count := int((~lone[0][sides[0]] & ~marked([here], len(sides[0]))).sum()):
        finding = f"The other table has the name of {counted(count, 'row')}, but not with the same"
        notices += (Notice("unmatched", f"{finding} {listing(others)}."),)
    brought = right.frame.drop(columns=[n for n in keys.values() if n not in right.properties])
    left, right = left.rows(here), replace(right, frame=brought).rows(there)
    if (met["shown"] != met[0]).any():
        left.frame[by_name] = names.take(met["shown"].to_numpy())
    left = replace(left, origins=pd.concat([left.origins, right.origins], axis=1), notices=notices)
    return _with_columns(left, right, keys, pd.Index(left.frame[by_name]))


def _equal(one: Ints, other: Ints) -> tuple[Ints, Ints]:
    """The places of every pair of equal numbers, in the order of `one`.

    The numbers are small, so counting them is several times faster than `merge`'s hashing.
    """
    counts = np.bincount(other, minlength=one.max(initial=0) + 1)
    order = sort_order(other.copy())[0]
    here = np.repeat(np.arange(len(one)), counts[one])
    return here, order[np.arange(len(here)) + (counts.cumsum()[one] - counts[one].cumsum())[here]]


def _texts(side: Side, name: Hashable) -> pd.Index:
    column = side.frame[name]
    tidy = side.named("method") == [name] and column.dtype.kind == "O"
    texts: pd.Index = pd.Index(column if tidy else column_key(column).spelled)
    return texts


def _settings(left: Side, right: Side, keys: Keys) -> list[Ints]:
    """For the rows of each side, a number that is equal where all these keys are."""
    codes = []
    for own, theirs in keys.items():
        one, other = column_key(left.frame[own]), column_key(right.frame[theirs])
        texts = [*one.names, *other.names]
        spelled = ["−" * text.startswith("-") + folded(text) for text in texts]
        same = pd.factorize(np.array(spelled, dtype=object))[0]
        codes.append(same[np.concatenate([one.codes, len(one.names) + other.codes])])
    return np.split(combine(*codes), [len(left.frame)])


def _refuse_multiplying(
    left: Side, right: Side, keys: Keys, here: Ints, there: Ints, keys_given: bool
) -> None:
    """Several rows may meet several only where each side has a reason of its own to have them."""
    if not (several := (np.bincount(here)[here] > 1) & (np.bincount(there)[there] > 1)).any():
        return
    if not keys_given:
        _refuse_renamed(left.rows(here[several]), right.rows(there[several]), keys)
    try:
        usual = shared_keys(left, right)
    except StrepError:
        usual = {}
    for own, theirs in usual.items():
        values = left.frame[own].iloc[here], right.frame[theirs].iloc[there]
        pairs = pd.DataFrame({"here": here, "there": there, 0: values[0].array, 1: values[1].array})
        if own not in keys and all(
            pairs.groupby(by)[n].nunique().max() > 1 for by, n in (("there", 0), ("here", 1))
        ):
            raise StrepError(
                f"With the key {listing(keys)}, several rows of each table would meet several of "
                f"the other. They differ in {own!r}: add that to on=."
            )


def _refuse_renamed(left: Side, right: Side, keys: Keys) -> None:
    """Settings with values in common may be one under two names, such as n_trees and n_estimators.

    Crossing those would give the large model's accuracy the small one's speed.
    """
    for own, theirs in product(left.named(*KEY_ROLES), right.named(*KEY_ROLES)):
        if own in keys or theirs in keys.values():
            continue
        values = [{*column_key(one).listed} for one in (left.frame[own], right.frame[theirs])]
        if len(both := sorted(values[0] & values[1] - {UNKNOWN})) > 1:
            apart = [[*keys], [*keys.values()]]
            raise StrepError(
                f"{own!r} of one table and {theirs!r} of the other both hold {listing(both, 3)}. "
                f"If they are one setting, pass on={[[*apart[0], own], [*apart[1], theirs]]!r}. "
                f"If every row of one is to meet every row of the other, pass on={apart!r}."
            )


def _with_columns(left: Side, right: Side, keys: Keys, names: pd.Index) -> Side:
    """`left`, and beside it the columns of `right` that it lacks."""
    frame, roles, properties = left.frame.copy(deep=False), dict(left.roles), dict(left.properties)
    notices, measured = [*left.notices], dict(left.about.measured)

    def add(name: Hashable, new: Hashable = None) -> Hashable:
        new = name if new is None else new
        while new in frame:
            new = f"{new} ({right.origins.columns[0]})"
        frame[new] = right.frame[name]
        return new

    for own, theirs in keys.items():
        if right.roles.get(theirs) in ROLES[1:] and roles.get(own) in (SETTING, ATTRIBUTE):
            roles[own] = right.roles[theirs]
    for name, role in right.roles.items():
        if (
            name not in keys.values()
            and role != ERROR
            and not (role == ATTRIBUTE and name in frame)
        ):
            roles[add(name)] = SETTING if role == "method" and left.named("method") else role
    for name, described in right.properties.items():
        if (twin := _twin(name, described, left.properties)) is not None:
            factor = float(conversion(described.unit, properties[twin].unit))
            notices.append(_disagreements(twin, frame[twin], right.frame[name] * factor, names))
            continue
        properties[new := add(name)] = described
        if name in right.about.measured:
            measured[new] = right.about.measured[name]
        if right.roles.get(error_of(name)) == ERROR:
            roles[add(error_of(name), error_of(new))] = ERROR
    a, b = left.about, right.about
    caveat = " ".join(dict.fromkeys(filter(None, (a.caveat, b.caveat))))
    about = About({**b.methods, **a.methods}, {**b.datasets, **a.datasets}, caveat, measured)
    runs, worse = left.runs.copy(), right.runs[:, 1] > left.runs[:, 1]
    runs[worse] = right.runs[worse]
    return Side(frame, roles, properties, left.origins, runs, about, tuple(notices))


def _twin(name: Hashable, described: Property, among: Mapping[Hashable, Property]) -> Hashable:
    """The property that measures the same: by its name, or by what its name says."""
    if name in among:
        return name
    for own, other in among.items():
        alike = folded(other.label or own) == folded(described.label or name)
        comparable = not (other.unit and described.unit) or convertible(other.unit, described.unit)
        if alike and comparable and other.better == described.better:
            return own
    return None


def _disagreements(name: Hashable, kept: pd.Series, other: pd.Series, names: pd.Index) -> Notice:
    rows = np.flatnonzero(abs(other - kept) > _MOST_APART * abs(kept))
    finding = f"{name!r} is in two tables, and counts once, from the first."
    if not len(rows):
        return Notice("join_twice", finding, (name,))
    apart = f"{counted(len(rows), 'row')}: {listing(names[rows].unique(), 4)}"
    return Notice(
        "join_differs", f"{finding} They differ by over 1 % in {apart}.", (name,), warns=True
    )


def _shortened(met: pd.DataFrame, names: pd.Index) -> Iterator[Notice]:
    hows = pd.Categorical(met["how"])
    for code, how in enumerate(hows.categories[1:], 1):
        if not len(own := np.flatnonzero(hows.codes == code)):
            continue
        example = " with ".join(repr(names[met[side].iloc[own[0]]]) for side in (0, 1))
        count = counted(int(marked([met["shown"].to_numpy()[own]], len(names)).sum()), "name")
        yield Notice("join_names", f"Matched {count} without the {how}, such as {example}.")


def aliases_line(suggested: Mapping[str, str]) -> str:
    if suggested:
        return f"If these are the same methods, pass aliases={suggested!r} to join."
    return "If some are the same methods, pass aliases={'one name': 'the other'} to join."
