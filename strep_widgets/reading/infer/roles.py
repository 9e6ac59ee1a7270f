"""Which columns name the method, the dataset, the task and the environment."""

from dataclasses import replace

from ...core.schema import ROLES
from . import comparison_columns, method_columns
from .candidates import Candidates
from .column_kinds import Kinds
from .columns import Columns
from .settled import Settled

_STEPS = (
    method_columns.by_name,
    comparison_columns.by_known_datasets,
    method_columns.by_text,
    comparison_columns.by_name,
    comparison_columns.by_place,
    method_columns.by_settings,
    method_columns.by_any_text,
)
"""From the surest evidence to the weakest. Each settles only roles that are still open."""


def with_roles(columns: Columns, kinds: Kinds, settled: Settled, by_crossing: bool) -> Settled:
    """With `by_crossing`, text of no known name may divide the table into comparisons."""
    stated = frozenset(settled.roles)
    for step in _STEPS:
        settled = step(Candidates(columns, kinds, settled))
    if by_crossing:
        settled = comparison_columns.by_crossing(Candidates(columns, kinds, settled), stated)
    return replace(settled, roles={role: settled.roles.get(role, ()) for role in ROLES})
