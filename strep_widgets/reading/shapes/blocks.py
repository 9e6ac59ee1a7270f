"""Tables in which a name stands only in the first row of its block, as papers print them."""

from ..data import worded
from .draft import Draft

_MOST_PRINTED = 500


def names_above(draft: Draft) -> Draft | None:
    """Where another column names the rows of each block, and so shows that they are blocks."""
    shown = draft.profile.shown
    if draft.profile.tool.name or not shown or len(draft.profile.frame) > _MOST_PRINTED:
        return None
    first, named = shown[0], shown[0].series.notna().to_numpy()
    if not named[0] or not first.distinct - 1 == named.sum() <= len(named) / 2:
        return None
    blocks, texts = named.cumsum() - 1, [column for column in shown[:4] if column.form == "text"]
    within = [c for c in texts if c.recurs and c.count_within(blocks) == len(blocks)]
    if first not in texts or not within:
        return None
    notice = worded("filled", [first.name])
    return draft.with_cells({first.name: first.series.ffill()}).saying(notice)
