import numpy as np
import pandas as pd
import pytest

from strep_widgets import Property, score

PROPERTIES = {
    "accuracy": Property(group="quality", better="higher"),
    "f1": Property(group="quality", better="higher"),
    "latency": Property(group="resources", better="lower"),
}


@pytest.fixture
def frame():
    """Dataset "full" lacks one cell and has two environments; "thin" has one property."""
    nan = np.nan
    rows = [
        ("a", "full", "cpu", 0.9, 0.8, 40.0),
        ("b", "full", "cpu", 0.8, 0.7, 20.0),
        ("c", "full", "cpu", 0.7, nan, 10.0),
        ("d", "full", "cpu", 0.6, 0.65, 5.0),
        ("a", "full", "gpu", 0.9, 0.8, 2.0),
        ("b", "full", "gpu", 0.8, 0.7, 4.0),
        ("a", "thin", None, 0.5, nan, nan),
        ("b", "thin", None, 0.4, nan, nan),
        ("e", "thin", None, 0.3, nan, nan),
    ]
    columns = ["model", "dataset", "environment", *PROPERTIES]
    return pd.DataFrame(rows, columns=columns, index=range(10, 19))


@pytest.fixture
def scores(frame):
    return score(frame, method="model", properties=PROPERTIES)
