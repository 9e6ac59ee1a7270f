"""Pickles, where the caller allows them."""

import io

import pandas as pd

from ...core.errors import StrepError
from ..raw_table import RawTable
from .choices import Choices
from .frames import as_frame


def read_pickle(data: bytes, choices: Choices) -> RawTable:
    if not choices.allow_pickle:
        raise StrepError(
            "It is a pickle, and opening a pickle can run any code. If you trust its source, "
            "use read_results(path, allow_pickle=True)."
        )
    try:
        content = pd.read_pickle(io.BytesIO(data))
    except Exception as error:  # unpickling runs other people's code, which may raise anything
        raise StrepError(f"The pickle does not load ({error!r}). Save the table as CSV.") from error
    return RawTable(frame=as_frame(content))
