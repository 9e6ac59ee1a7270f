import pandas as pd
import pytest

from strep_widgets import score


def long_table(*metrics):
    return pd.DataFrame({"model": [*"abc"], "metric": metrics, "value": [0.9, 0.2, 0.4]})


@pytest.mark.filterwarnings("ignore:Guessed")
@pytest.mark.parametrize(
    ("usual", "stray"),
    [
        ("rmse", "rmse."),
        ("rmse", "\uff52\uff4d\uff53\uff45"),
        ("pr\u00e9cision", "pre\u0301cision"),
    ],
)
def test_one_stray_spelling_does_not_split_a_metric(usual, stray):
    found, clean = score(long_table(stray, usual, usual)), score(long_table(usual, usual, usual))
    pd.testing.assert_frame_equal(found.table, clean.table)
    assert any("spelt nearly so" in str(notice) for notice in found.notices)
