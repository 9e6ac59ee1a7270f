"""Tables in which a name stands only in the first row of its block, as papers print them."""

import numpy as np

from ..data import worded
from .draft import Draft

_MOST_PRINTED = 2_000


def names_above(draft: Draft) -> Draft | None:
    """Where the next column of names starts again with each block, and so shows the blocks."""
    profile = draft.profile
    if profile.tool.name or not profile.shown or len(profile.frame) > _MOST_PRINTED:
        return None
    first, named = profile.shown[0], profile.shown[0].series.notna().to_numpy()
    if named.all() or not named[0] or named.sum() < 2 or first.form != "text":
        return None
    inner = next((column for column in profile.shown[1:5] if column.form == "text"), None)
    blocks = named.cumsum() - 1
    if not inner or np.ptp(inner.codes[named]) or inner.count_within(blocks) < len(blocks):
        return None
    notice = worded("filled", [first.name])
    return draft.with_cells({first.name: first.series.ffill()}).saying(notice)
