"""`join`: several tables about the same methods, as one."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Ints, combine
from ..core.errors import StrepError, counted, listing
from ..core.keys import column_key, text_of
from ..core.notices import Notice, gather
from ..core.schema import ROLES, Property, Schema
from ..core.table import About
from ..core.units import conversion, convertible
from ..reading import Results, can_be_read_again, open_results
from ..reading.raw_table import RawTable
from ..reading.results import results_of
from .names import folded, near_misses, partners
from .sides import (
    ATTRIBUTE,
    ERROR,
    SETTING,
    Side,
    error_of,
    evaluated,
    shared_keys,
    side_of,
)

Keys = dict[Hashable, Hashable]
"""Each key column of the earlier tables, and its name in the next."""
_MOST_APART = 0.01


def join(
    *tables: Any,
    on: Hashable | Sequence[Any] = None,
    aliases: Mapping[str, str] | None = None,
) -> Results:
    """Join tables about the same methods, such as one of accuracies and one of speeds.

    Names match but for case, `_`, `-` and spaces, or else without an `owner/` or a `.tag`; never by
    likeness. Repeats are averaged first. Rows with no partner are left out, and listed in the
    result's `unmatched`. A model that holds the result reads its files again on `refresh()`.

    Args:
        tables: Two or more of whatever `score` takes.
        on: The key columns: a name, a list, or a list with an entry per table. The default is the
            method, and every dataset, task, environment or setting that both tables have.
        aliases: Names that are the same method, as in `{"llama2-7b": "Llama-2-7b-hf"}`.
    """
    if len(tables) < 2:
        raise StrepError("join takes two tables or more, as in join('quality.csv', 'speed.csv').")
    if not isinstance(aliases, Mapping | None):
        raise StrepError(f"aliases is {aliases!r}. Write a mapping, as in {{'one name': 'other'}}.")
    same = {text_of(one): text_of(other) for one, other in (aliases or {}).items()}
    sides, methods, keys = _read(tables, on)
    joined, suggested = sides[0], dict[str, str]()
    for position, side in enumerate(sides[1:], 1):
        given = dict(zip(keys[0], keys[position], strict=True))
        joined = _merged(joined, side, given or shared_keys(joined, side), same, suggested)
    lone = [
        own.delete(joined.origins[place].unique()).dropna() for place, own in enumerate(methods)
    ]
    unmatched = pd.DataFrame(
        {
            "table": np.repeat(np.arange(len(lone)), [*map(len, lone)]),
            "method": lone[0].append(lone[1:]),
        }
    )
    notices = gather([*joined.notices, *_left_out(lone, methods, suggested)])
    raw = RawTable(frame=joined.frame, schema=_schema(joined), about=joined.about, notices=notices)

    def again() -> Results:
        return join(*(open_results(data, again=True) for data in tables), on=on, aliases=same)

    follows = again if any(map(can_be_read_again, tables)) else None
    return replace(results_of(raw, private=False), _unmatched=unmatched, _again=follows)


def _read(
    tables: Sequence[Any], on: Any
) -> tuple[list[Side], list[pd.Index], list[list[Hashable]]]:
    """Each table's side, the methods of its rows, and its columns of `on`."""

    def listed(names: Any) -> list[Hashable]:
        return [*names] if isinstance(names, list | tuple) else [] if names is None else [names]

    entries = listed(on)
    options = (
        [[entries] * len(tables)] if all(isinstance(own, str | int) for own in entries) else []
    )
    if len(entries) == len(tables) and len({len(listed(own)) for own in entries}) == 1:
        options.append([listed(own) for own in entries])
    if not options:
        raise StrepError(
            f"on={on!r} does not fit {counted(len(tables), 'table')}. Give as many key columns for "
            "each, as in on=[['model', 'size'], ['name', 'resolution']]."
        )
    read = [evaluated(data, place) for place, data in enumerate(tables)]
    fitting = (
        o
        for o in options
        if all(n in e.table.frame for e, own in zip(read, o, strict=True) for n in own)
    )
    keys = [[*dict.fromkeys(own)] for own in next(fitting, options[-1])]
    sides, methods = zip(*map(side_of, read, range(len(read)), keys), strict=True)
    return [*sides], [*methods], keys


def _merged(
    left: Side, right: Side, keys: Keys, aliases: dict[str, str], suggested: dict[str, str]
) -> Side:
    """The rows that have a partner. Near misses among the others are added to `suggested`."""
    naming = [n for n in keys if "method" in (left.roles.get(n), right.roles.get(keys[n]))]
    by_name = (naming or [*keys])[0]
    texts = [_texts(left, by_name), _texts(right, keys[by_name])]
    codes, names = texts[0].append(texts[1]).factorize()
    sides = np.split(codes, [len(left.frame)])
    has = [np.bincount(own, minlength=len(names)) > 0 for own in sides]
    pairs = partners(names, has, aliases)
    lone = (has[own] & (np.bincount(pairs[own], minlength=len(names)) == 0) for own in (0, 1))
    suggested |= near_misses(*(names[own] for own in lone))
    others = {own: theirs for own, theirs in keys.items() if own != by_name}
    settings = _settings(left, right, others)
    width = settings[0].max(initial=0) + settings[1].max(initial=0) + 1
    met = pd.DataFrame({0: sides[0], "here": np.arange(len(sides[0]))}).merge(pairs, on=0)
    met["key"] = met[1] * width + settings[0][met["here"]]
    met = met.merge(
        pd.Series(sides[1] * width + settings[1], name="key").rename_axis("there").reset_index()
    )
    if met.empty:
        alike = f"The names in both never agree in {listing(others)}. Choose the key with on=."
        raise StrepError(
            f"No row has a partner. One table has {listing(names[has[0]], 4)}, and the other "
            f"{listing(names[has[1]], 4)}. {alike if len(pairs) else _aliases(suggested)}"
        )
    here, there, shown = met["here"].to_numpy(), met["there"].to_numpy(), names.take(met["shown"])
    _refuse_multiplying(left, right, keys, here, there)
    notices = (*left.notices, *right.notices, *_shortened(met, names))
    left, right = left.rows(here), right.rows(there)
    if (met["shown"] != met[0]).any():
        left.frame[by_name] = shown
    left = replace(left, origins=pd.concat([left.origins, right.origins], axis=1), notices=notices)
    return _with_columns(left, right, keys, shown)


def _texts(side: Side, name: Hashable) -> pd.Index:
    column = side.frame[name]
    tidy = side.named("method") == [name] and column.dtype.kind == "O"
    return pd.Index(column if tidy else column_key(column).spelled)


def _settings(left: Side, right: Side, keys: Keys) -> list[Ints]:
    """For the rows of each side, a number that is equal where all these keys are."""
    codes = [np.zeros(len(left.frame) + len(right.frame), dtype=np.intp)]
    for own, theirs in keys.items():
        one, other = column_key(left.frame[own]), column_key(right.frame[theirs])
        texts = [*one.names, *other.names]
        spelled = [
            "−" * text.startswith("-") + fold
            for text, fold in zip(texts, folded(texts), strict=True)
        ]
        same = pd.factorize(np.array(spelled, dtype=object))[0]
        codes.append(same[np.concatenate([one.codes, len(one.names) + other.codes])])
    return np.split(combine(*codes), [len(left.frame)])


def _refuse_multiplying(left: Side, right: Side, keys: Keys, here: Ints, there: Ints) -> None:
    """Several rows may meet several only where each side has a reason of its own to have them."""
    if not ((np.bincount(here)[here] > 1) & (np.bincount(there)[there] > 1)).any():
        return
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
    return Side(frame, roles, properties, left.origins, about, tuple(notices))


def _twin(name: Hashable, described: Property, among: Mapping[Hashable, Property]) -> Hashable:
    """The property that measures the same: by its name, or by what its name says."""
    if name in among:
        return name
    for own, other in among.items():
        alike = len({*folded([other.label or str(own), described.label or str(name)])}) == 1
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
    for how, own in met[met["how"] != "spelling"].groupby("how", observed=True):
        example = " with ".join(repr(names[own[side].iloc[0]]) for side in (0, 1))
        count = counted(own["shown"].nunique(), "name")
        yield Notice("join_names", f"Matched {count} without the {how}, such as {example}.")


def _aliases(suggested: Mapping[str, str]) -> str:
    if suggested:
        return f"If these are the same methods, pass aliases={suggested!r} to join."
    return "If some are the same methods, pass aliases={'one name': 'the other'} to join."


def _left_out(
    lone: list[pd.Index], methods: list[pd.Index], suggested: Mapping[str, str]
) -> Iterator[Notice]:
    counts = [
        f"{len(own):,} of {counted(methods[place].notna().sum(), 'row')} of table {place} "
        f"({listing(own.unique(), 2)})"
        for place, own in enumerate(lone)
        if len(own)
    ]
    if counts:
        finding = f"The join left out what has no partner: {', and '.join(counts)}."
        fix = f"Its `unmatched` lists them. {_aliases(suggested)}"
        yield Notice("unmatched", finding, warns=True, fix=fix)


def _schema(side: Side) -> Schema:
    reasons = {SETTING: "a setting", ATTRIBUTE: "describes the row"}
    return Schema(
        method=tuple(side.named("method")),
        dataset=tuple(side.named("dataset")),
        task=tuple(side.named("task")),
        environment=tuple(side.named("environment")),
        properties=side.properties,
        ignored={name: reasons[side.roles[name]] for name in side.named(*reasons)},
        attributes=tuple(side.named(*reasons)),
    )
