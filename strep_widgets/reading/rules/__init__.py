"""A profile in; evidence out. A rule only adds evidence, and never sees another's."""

from collections.abc import Callable, Iterable, Sequence

from ...core.schema import ROLES
from ..evidence import Evidence
from ..profile import Profile
from ..shapes import Draft
from . import kinds, meanings, needless, roles, stated

_Rule = Callable[[Profile], Iterable[Evidence]]


_KINDS = (
    kinds.clocks_beside_dates,
    kinds.sibling_fractions,
    kinds.grids,
    kinds.sibling_scores,
    kinds.false_spreads,
)
_METHOD_BY_NAME = (
    roles.method_by_name,
    roles.method_in_corner,
    roles.method_by_text,
    roles.constant_model,
)
_METHOD_BY_GUESS = (
    roles.method_by_settings,
    roles.constant_name,
    roles.method_by_any_text,
    roles.compared_hardware,
)
_COMPARISONS = (roles.known_datasets, roles.comparisons_by_name, roles.places)
_NEEDLESS = (
    needless.unused_by_tool,
    needless.constants,
    needless.parts_and_bounds,
    needless.training_scores,
    needless.last_steps,
    needless.copies,
    needless.summaries,
    needless.differences,
    needless.bare_training_scores,
)


def gather_evidence(draft: Draft) -> list[Evidence]:
    """Within a tier, the order here is that of precedence. What the user gives is not asked."""
    options, is_verbatim = draft.options, draft.raw.verbatim
    has_method, has_properties = options.method is not None, options.properties is not None
    has_comparisons = all(getattr(options, role) is not None for role in ROLES[1:])
    skipped_if: tuple[tuple[Sequence[_Rule], bool], ...] = (
        (_KINDS, False),
        (_METHOD_BY_NAME, has_method),
        (_COMPARISONS, has_comparisons),
        (_METHOD_BY_GUESS, has_method),
        (
            (roles.crossed_text, roles.problem_sizes),
            has_comparisons or is_verbatim or options.averages,
        ),
        ((roles.factors, meanings.top_k_errors, meanings.signs), is_verbatim),
        (_NEEDLESS, has_properties),
        ((meanings.tool_habits, meanings.units_of_cells, meanings.open_acronyms), False),
        ((meanings.names,), False),
        ((meanings.guesses,), options.has_directions),
    )
    rules = [rule for some, is_skipped in skipped_if if not is_skipped for rule in some]
    return [
        *stated.by_user_and_source(draft),
        *meanings.caption(draft.profile, draft.raw.caption),
        *(evidence for rule in rules for evidence in rule(draft.profile)),
    ]
