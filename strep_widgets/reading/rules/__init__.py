"""A profile in; evidence out. A rule only adds evidence, and never sees another's."""

from collections.abc import Iterator

from ..evidence import Evidence
from ..shapes import Draft
from . import directions, kinds, meanings, needless, roles, stated


def gather_evidence(draft: Draft) -> Iterator[Evidence]:
    """Within a tier, the order here is that of precedence. What the user gives is not asked."""
    profile, options = draft.profile, draft.options
    yield from stated.by_user_and_source(draft)
    yield from directions.by_caption(profile, draft.raw.caption)
    yield from roles.candidates(draft)
    rules = [*kinds.RULES, *(needless.RULES if options.properties is None else ())]
    rules += [*(() if draft.raw.verbatim else meanings.BY_VALUES), *meanings.BY_NAMES]
    for rule in (
        rules if options.has_directions else (*rules, directions.timings, directions.guesses)
    ):
        yield from rule(profile)
