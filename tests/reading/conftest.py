import io

import pandas as pd
import pytest

from strep_widgets import score


@pytest.fixture
def frame():
    return pd.DataFrame(
        {"model": ["a", "b", "c"], "accuracy": [0.9, 0.8, 0.7], "latency_ms": [30.0, 20.0, 10.0]}
    )


@pytest.fixture(scope="session")
def csv():
    """Scores a table that is written as CSV, once pandas has loaded it."""
    return lambda text, **options: score(pd.read_csv(io.StringIO(text)), **options)


@pytest.fixture(scope="session")
def notices():
    return lambda scores: {notice.kind: notice for notice in scores.notices}


@pytest.fixture(scope="session")
def directions():
    """Each property's direction, with a question mark where it is guessed."""

    def of(scores):
        return {name: p.better + "?" * p.guessed for name, p in scores.schema.properties.items()}

    return of
