"""A profile in; evidence out. A rule only adds evidence, and never sees another's."""

from collections.abc import Callable, Iterable

from ..evidence import Evidence
from ..profile import Profile
from ..shapes import Draft
from . import kinds, meanings, needless, roles, stated

_Rule = Callable[[Profile], Iterable[Evidence]]

_ALWAYS: tuple[_Rule, ...] = (
    kinds.clocks_beside_dates,
    kinds.sibling_fractions,
    kinds.grids,
    kinds.sibling_scores,
    kinds.false_spreads,
    roles.method_by_name,
    roles.known_datasets,
    roles.method_by_text,
    roles.constant_model,
    roles.comparisons_by_name,
    roles.places,
    roles.method_by_settings,
    roles.constant_name,
    roles.method_by_any_text,
    roles.compared_hardware,
    needless.unused_by_tool,
    needless.constants,
    needless.parts_and_bounds,
    needless.training_scores,
    needless.last_steps,
    needless.copies,
    needless.summaries,
    needless.differences,
    needless.bare_training_scores,
    meanings.tool_habits,
    meanings.units_of_cells,
)
_BY_DESIGN: tuple[_Rule, ...] = (roles.crossed_text, roles.problem_sizes)
"""Not where the user says that a method's rows are to be averaged."""
_BY_VALUES: tuple[_Rule, ...] = (roles.factors, meanings.top_k_errors, meanings.signs)
"""Not where the source's values are to be taken at their word."""
_BY_NAMES: tuple[_Rule, ...] = (meanings.open_acronyms, meanings.names, meanings.guesses)


def gather_evidence(draft: Draft) -> list[Evidence]:
    """Within a tier, the order here is the order of precedence."""
    rules = _ALWAYS
    if not draft.raw.verbatim:
        rules += _BY_VALUES if draft.options.averages else _BY_DESIGN + _BY_VALUES
    return [
        *stated.by_user_and_source(draft),
        *meanings.caption(draft.profile, draft.raw.caption),
        *(evidence for rule in rules + _BY_NAMES for evidence in rule(draft.profile)),
    ]
