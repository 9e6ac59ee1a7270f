"""Measurements on the training data whose names do not plainly say so."""

import re
from collections.abc import Sequence

from ...core.schema import QUALITY
from .columns import Column

_LOGGED = re.compile(r"(?:train(?:ing)?[_/])?(.+?)(?:_step|_epoch)?")
_HELD_OUT = ("val_", "val/", "valid_", "validation_", "eval_")


def beside_validation(columns: Sequence[Column]) -> dict[Column, Column]:
    """Each one's counterpart: Keras logs "loss" beside "val_loss", Lightning "train_loss_step"."""
    by_text = {column.text: column for column in columns}
    found = {}
    for column in columns:
        measure, logged = column.header.meaning.measure, _LOGGED.fullmatch(column.text)
        if logged and (measure is None or measure.group == QUALITY):
            names = (f"{start}{logged[1]}{end}" for start in _HELD_OUT for end in ("", "_epoch"))
            if held_out := next((by_text[name] for name in names if name in by_text), None):
                found[column] = held_out
    return found
