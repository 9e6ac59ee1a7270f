"""A column such as "value" holds another metric in each table, whatever an earlier schema says."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

from ...core.notices import Notice
from ...core.schema import Property
from ..headers.header import read_header
from .columns import Columns
from .options import Options
from .settled import Settled


def with_lent_meanings(
    columns: Columns, settled: Settled, lent: Mapping[Hashable, Hashable], options: Options
) -> Settled:
    """`lent` gives, for each such column, the one that names its metric."""
    earlier = options.schema.properties if options.schema else {}
    for name, lender in lent.items():
        if name not in settled.properties or name not in earlier or name in (options.better or ()):
            continue
        stated, header = earlier[name], columns[name].header
        if not stated.label or stated.label == header.label:
            continue
        metric = columns[lender].key.names[0]
        was = read_header(stated.label).meaning
        if was.measure is not None and was.measure != header.meaning.measure:
            settled = replace(settled, properties={**settled.properties, name: Property()})
            outcome = "so it is read afresh"
        elif header.meaning.better not in (None, stated.better):
            outcome = (
                f"and is obeyed. To turn it round, pass better={ {name: header.meaning.better}!r}"
            )
        else:
            continue
        message = (
            f"The schema has {name!r} as {stated.label!r}, where {stated.better} is better, but "
            f"{lender!r} says that it now holds {metric!r}, {outcome}."
        )
        settled = settled.saying(Notice("other_metric", message, (name, lender), warns=True))
    return settled
