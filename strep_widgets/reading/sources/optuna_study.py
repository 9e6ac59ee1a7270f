"""An Optuna study, with its own directions and metric names."""

import sys
from typing import Any

from ..raw_table import RawTable


def is_study(data: Any) -> bool:
    optuna = sys.modules.get("optuna")  # whoever holds a study has imported it
    return optuna is not None and isinstance(data, optuna.Study)


def read_study(study: Any) -> RawTable:
    return RawTable(frame=study.trials_dataframe())
