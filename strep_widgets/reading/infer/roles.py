"""Which columns name the method, the dataset, the task and the environment."""

from dataclasses import replace

from ...core.schema import ROLES
from . import comparison_columns, method_columns
from .candidates import Candidates
from .column_kinds import Kinds
from .columns import Columns
from .factors import with_factors
from .options import Options
from .settled import Settled

_STEPS = (
    method_columns.by_name,
    comparison_columns.by_known_datasets,
    method_columns.by_text,
    comparison_columns.by_name,
    comparison_columns.by_place,
    method_columns.by_settings,
    method_columns.by_any_text,
    method_columns.by_hardware_or_language,
)
"""From the surest evidence to the weakest. Each settles only roles that are still open."""


def with_roles(
    columns: Columns, kinds: Kinds, settled: Settled, options: Options, literal: bool
) -> Settled:
    """A `literal` table is taken at its word, so its shape settles nothing."""
    stated = frozenset(settled.roles)
    for step in _STEPS:
        settled = step(Candidates(columns, kinds, settled))
    if not literal and not options.averages:
        settled = comparison_columns.by_crossing(Candidates(columns, kinds, settled), stated)
    if not literal:
        found = Candidates(columns, kinds, settled)
        settled = with_factors(found, options.wanted, may_divide=not options.averages)
    return replace(settled, roles={role: settled.roles.get(role, ()) for role in ROLES})
