"""Evidence in; a `Schema`, its reasons and its doubts out. Nothing else decides."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...core.errors import NoResultsYet, StrepError, listing, shorten
from ...core.keys import Key
from ...core.schema import ROLES, Schema
from ..data import worded
from ..evidence import Evidence
from ..profile import MEASURED, Column, Profile
from ..profile.names import holds_several_numbers
from ..row_names import keys_and_links
from .companions import with_gaps_filled, with_spreads
from .decisions import Decisions
from .properties import Scored, describe_all
from .roles import give_roles
from .rows import Unscored, sort_unscored


class Resolution(NamedTuple):
    made: Decisions
    scored: dict[Column, Scored]
    unscored: Unscored
    keys: Mapping[str, Key]
    links: Key | None
    schema: Schema


def resolve(profile: Profile, evidence: Iterable[Evidence], is_verbatim: bool) -> Resolution:
    made = Decisions(profile, evidence)
    give_roles(made)
    _check_properties(made)
    scored = describe_all(made, is_verbatim)
    scored = with_spreads(made, scored if is_verbatim else with_gaps_filled(made, scored))
    roles = {role: made.having(role) for role in ROLES}
    keys, links = keys_and_links(profile.frame, roles, {c.name for c in made.having("left_out")})
    unscored = sort_unscored(made, keys)
    reasons = {column.name: made.roles[column].reason for column in made.having(*ROLES)}
    reasons |= {column.name: one.reason for column, one in scored.items()}
    schema = Schema(
        **{role: tuple(column.name for column in columns) for role, columns in roles.items()},
        properties={column.name: one.described for column, one in scored.items()},
        ignored={n: made.roles[c].reason for n, c in profile.columns.items() if n not in reasons},
        reasons=reasons,
        repeat=tuple(column.name for column in unscored.repeats),
        attributes=tuple(column.name for column in unscored.attributes),
    )
    return Resolution(made, scored, unscored, keys, links, schema)


def _check_properties(made: Decisions) -> None:
    if not (scored := made.having("property")):
        raise _nothing_to_score(made)
    for column in (column for column in scored if not len(column.cells.values)):
        if column.form != "empty":
            raise StrepError(
                f"{shorten(repr(column.name))} cannot be scored, since it holds no numbers, only "
                f"cells such as {listing(column.sample[:2])}. Leave it out, or turn it into "
                "numbers."
            )
    if not any(len(column.cells.values) for column in scored):
        raise NoResultsYet(
            f"No row is left to score in {listing(column.name for column in scored)}, where no "
            "cell is filled. Name columns that hold measurements with properties=[...]."
        )


def _nothing_to_score(made: Decisions) -> StrepError:
    if several := next(filter(holds_several_numbers, made.kinds), None):
        notice = worded("several_numbers", [several.name], cell=listing(several.sample[:1]))
        return StrepError(f"No numeric column to score. {notice.message}")
    others = (column for column, given in made.roles.items() if given.value not in ROLES)
    unused = [f"{shorten(repr(column.name))} ({made.roles[column].reason})" for column in others]
    # A column may await its values, and a tracker may have runs that have logged nothing yet.
    is_awaited = any(c.header.kind in (*MEASURED, "value") for c in made.profile.of_kind("empty"))
    return (NoResultsYet if is_awaited or made.profile.headed("status") else StrepError)(
        f"No numeric column to score: {', '.join(unused[:8]) or 'none is left beside the names'}. "
        "Add a column of measurements such as accuracy, or name the columns to score with "
        "properties=[...]."
    )
