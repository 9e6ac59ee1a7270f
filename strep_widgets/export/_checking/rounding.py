"""What may differ on a true label, where its table has since been saved with fewer digits."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ...core.arrays import Floats, rounded
from ...core.blocks import Block
from ...core.errors import listing
from ...core.ranking import letter, together
from ...core.rules import score_key
from ...core.schema import QUALITY

CLOSE, NINTH_DECIMAL = 2e-7, 5.001e-10
_NEAR_A_TIE = (
    "Rounding may be the cause: a rival or a boundary is level with this method to its last "
    "digits. If the table was rounded, verify against one with all its digits."
)


def doubt(block: Block, j: int) -> float:
    """By what share rounding may have moved a property's values, and left the digest as it was."""
    values = block.values[:, j]
    if block.columns[j].cells.count is None and np.nansum(abs(values - values.round(10))) > 1e-14:
        return CLOSE
    least = np.abs(values[np.abs(values) > 0]).min(initial=np.inf)
    return float(np.clip(NINTH_DECIMAL / least, CLOSE, 5e-4))


def allow_for_rounding(said: Any, due: Any, block: Block, position: int) -> list[str]:
    """Take the label's score, rank and ratings as `due`, where that doubt reaches them.

    A rating is allowed for only where the method's own values show that they were rounded. A
    rival's rounding leaves no trace in a label, which then equals one whose letter was changed.
    Returns what to say of rounding, should the label fail all the same.
    """
    outcome, evaluations = block.outcome, block.outcome.evaluations
    # A quality's index may be its ratio to the 20th power.
    gains = [40 if column.group == QUALITY else 2 for column in block.columns]
    slacks = [gain * doubt(block, j) for j, gain in enumerate(gains)]
    slack, scores = max(slacks), outcome.score().values[block.rows]
    if said["score"] is not None and abs(said["score"] - scores[position]) <= slack:
        leads, due["score"] = scores[block.ranked] - scores[position], said["score"]
        if due["rank"] and (leads > slack).sum() < (said["rank"] or 0) <= (leads >= -slack).sum():
            due["rank"] = said["rank"]
    stated = {p["column"]: p for p in said["properties"]}
    groups = {None: said} | {group["name"]: group for group in said["groups"]}
    flipped: list[tuple[Any, str]] = []
    for name, own in [(None, due), *((group["name"], group) for group in due["groups"])]:
        cuts = outcome.fixed_cuts(score_key(evaluations, name), score_key(evaluations))
        values = outcome.score(name).values[block.rows]
        flipped += _flipped(groups.get(name, own), own, values, position, slack, cuts)
    for j, (column, own) in enumerate(zip(block.columns, due["properties"], strict=True)):
        values, at = block.indices[:, j], position
        if outcome.rules.boundaries == "database":
            values, at = column.index, block.cells[position, j]
        cuts = outcome.fixed_cuts(column.name)
        flipped += _flipped(stated.get(own["column"], own), own, values, at, slacks[j], cuts)
    if not (names := list(_shortened(stated, block, position))):
        return [_NEAR_A_TIE] if flipped else []
    for own, rating in flipped:
        own["rating"] = rating
    return [
        f"Rounding is a likely cause: {listing(names)} has too few digits left in the data. "
        "Save the table again with all its digits, as to_csv does."
    ]


def _flipped(
    said: Any, due: Any, values: Floats, at: int, slack: float, cuts: Sequence[float] | None
) -> Iterator[tuple[Any, str]]:
    """`due` and the label's rating, if a rival or a fixed boundary within the slack explains it."""

    def grade(factor: float) -> int:
        moved = values.copy()
        moved[at] = min(values[at] * factor, 1)
        return sum(moved[at] < cut for cut in cuts) if cuts else together(rounded(moved)).grades[at]

    if due["rating"] not in (None, said["rating"]):
        reached = map(letter, range(grade(1 + slack), grade(1 - slack) + 1))
        if said["rating"] in reached:
            yield due, said["rating"]


def _shortened(stated: Mapping[str, Any], block: Block, position: int) -> Iterator[str]:
    """The properties whose value in the data is the label's with fewer decimals."""
    for column, due in zip(block.columns, block.values[position].tolist(), strict=True):
        said = stated.get(str(column.name), {}).get("value")
        if said is not None and not math.isclose(said, due, rel_tol=1e-12):
            shorter = any(round(said, places) == due for places in range(1, 12))
            if shorter or abs(said - due) <= NINTH_DECIMAL:
                yield column.label
