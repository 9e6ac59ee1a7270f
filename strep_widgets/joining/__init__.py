"""`join`: several tables about the same methods, as one."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..core.errors import StrepError, counted, listing
from ..core.keys import text_of
from ..core.notices import Notice, gather
from ..core.schema import ROLES, Schema
from ..core.table import RUN_COUNTS
from ..reading import Results, can_be_read_again, open_results
from ..reading.raw_table import RawTable
from ..reading.results import results_of
from .merging import aliases_line, merged
from .sides import ATTRIBUTE, SETTING, Side, evaluated, side_of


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
        joined = merged(joined, side, given, same, suggested)
    lone = [own.delete(joined.origins[at].to_numpy()).dropna() for at, own in enumerate(methods)]
    unmatched = pd.DataFrame(
        {
            "table": np.repeat(np.arange(len(lone)), [*map(len, lone)]),
            "method": lone[0].append(lone[1:]),
        }
    )
    notices = gather([*_left_out(lone, methods, suggested), *joined.notices])
    raw = _raw_table(joined, notices)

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
    read = evaluated(tables)
    fitting = (
        o
        for o in options
        if all(n in e.table.frame for e, own in zip(read, o, strict=True) for n in own)
    )
    keys = [[*dict.fromkeys(own)] for own in next(fitting, options[-1])]
    sides, methods = zip(*map(side_of, read, range(len(read)), keys), strict=True)
    return [*sides], [*methods], keys


def _left_out(
    lone: list[pd.Index], methods: list[pd.Index], suggested: Mapping[str, str]
) -> Iterator[Notice]:
    counts = [
        f"{len(own):,} of {counted(len(methods[place].dropna()), 'row')} of table {place} "
        f"({listing(own.unique().to_numpy(), 2)})"
        for place, own in enumerate(lone)
        if len(own)
    ]
    if counts:
        finding = f"The join left out what has no partner: {', and '.join(counts)}."
        fix = f"Its `unmatched` lists them. {aliases_line(suggested)}"
        yield Notice("unmatched", finding, warns=True, fix=fix)


def _raw_table(side: Side, notices: tuple[Notice, ...]) -> RawTable:
    reasons = {SETTING: "a setting", ATTRIBUTE: "describes the row"}
    ignored = {name: reasons[side.roles[name]] for name in side.named(*reasons)}
    counts = dict(zip(RUN_COUNTS, side.runs.T, strict=True)) if side.runs[:, 1].any() else {}
    roles: dict[str, Any] = {role: side.named(role) for role in ROLES}
    schema = Schema(
        **roles,
        properties=side.properties,
        ignored={**ignored, **dict.fromkeys(counts, "a count of runs")},
        attributes=tuple(ignored),
    )
    about = replace(side.about, run_counts=tuple(counts))
    return RawTable(frame=side.frame.assign(**counts), schema=schema, about=about, notices=notices)
