"""`noise` against simulations whose truth is known, and the runs that it draws on."""

import numpy as np
import pandas as pd
import pytest
import simulated
from core.tables import near

from strep_widgets import analysis, score

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(params=["balanced", "ratio"])
def scale(request):
    return request.param


def test_identical_methods_are_seldom_called_different(scale):
    twins = simulated.twins(np.random.default_rng(0), 200, 5, scale=scale)
    assert simulated.share_told_apart(twins) <= 0.10


@pytest.mark.parametrize("timed", [False, True], ids=["one noisy property", "two"])
def test_the_interval_covers_the_true_score(timed, scale):
    field = simulated.close_field(np.random.default_rng(0), 80, 5, timed=timed, scale=scale)
    assert 0.91 <= simulated.share_covered(*field) <= 0.99


def test_a_steady_lead_on_shared_folds_is_found(scale):
    scores = simulated.steady_lead(np.random.default_rng(0), 60, 10, scale=scale)
    assert simulated.share_told_apart(scores) >= 0.90


def folds():
    hardness = np.array([0.0, 0.08, -0.06, 0.03, -0.05])
    own = np.array([0.001, -0.001, 0, 0.002, -0.002])
    accuracy = np.concatenate([0.81 + hardness + own, 0.8 + hardness])
    return pd.DataFrame({"model": [*"aaaaabbbbb"], "fold": [*range(5)] * 2, "accuracy": accuracy})


@pytest.mark.parametrize(
    "changed",
    [
        lambda frame: frame.sample(frac=1, random_state=0),
        lambda frame: frame.assign(seed=np.arange(10) * 977 + 13),
        lambda frame: frame.assign(timestamp=pd.date_range("2026-01-01", periods=10, freq="h")),
        lambda frame: frame.rename(columns={"fold": "seed"}),
    ],
    ids=["shuffled", "a seed per run", "a timestamp", "shared seeds"],
)
def test_folds_stay_paired(changed):
    assert not analysis.noise(score(changed(folds())))["tied"].any()


def test_runs_that_share_nothing_are_not_paired():
    frame = folds().drop(columns="fold").assign(seed=np.arange(10))
    assert analysis.noise(score(frame))["tied"].all()


def test_a_filter_gives_what_the_remaining_rows_would():
    frame = pd.concat([folds().query("model == 'a'").assign(model="c", accuracy=0.9), folds()])
    filtered = analysis.noise(score(frame, filters={"model": ["a", "b"]}))
    assert filtered.to_numpy().tolist() == analysis.noise(score(folds())).to_numpy().tolist()


def test_the_reference_is_measured_against_the_runner_up():
    frame = folds().drop(columns="fold").assign(seed=np.arange(10))
    found = analysis.noise(score(frame, scale="ratio"))
    assert found["score_high"].tolist() == [1, 1]
    assert 0.8 < found["score_low"].min() <= found["score_low"].max() < 0.95


def test_a_wild_time_stays_positive_and_a_placeholder_is_no_repeat():
    frame = folds().assign(latency_ms=[1, 1, 1, 1, 900, 5, 6, 5, 6, 5.0])
    found = analysis.noise(score(frame))
    assert found["score_low"].min() > 0 and found["win_share"].sum() == near(1, 1e-9)
    sized = folds().assign(accuracy=0.8, memory_mb=[50, 50, 0, 50, 50, 60, 60, 60, 60, 60.0])
    found = analysis.noise(score(sized))
    assert found["score_low"].equals(found["score_high"])
