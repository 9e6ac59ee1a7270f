import numpy as np
import pytest
from core.tables import AGGREGATES, ROLES, near, random_table, scored

from strep_widgets import StrepError, analysis
from strep_widgets.analysis import _sampling
from strep_widgets.analysis._robustness import rescorer
from strep_widgets.core.scores import outcome_of

# With the share w on quality, a scores 0.25 + 0.75 w and b scores 1 - 0.25 w: a wins from 3/4 on.
DUEL = {"q": [4, 3, 0.1], "r": [4, 1, 40]}


def shares(scores, **options):
    return analysis.robustness(scores, samples=20_000, **options)["win_share"].tolist()


def test_win_shares_and_ranks_of_a_case_solved_by_hand():
    found = analysis.robustness(scored(DUEL), samples=20_000, seed=1)
    assert found.columns.tolist() == [*ROLES, "win_share", "rank_low", "rank_high"]
    assert found["win_share"].tolist() == near([0.25, 0.75, 0], 0.01)
    assert found[["rank_low", "rank_high"]].to_numpy().tolist() == [[1, 2], [1, 2], [3, 3]]


def test_a_group_gains_nothing_from_having_many_columns():
    wide = DUEL | {f"r{copy}": DUEL["r"] for copy in range(5)}
    assert shares(scored(wide)) == near([0.25, 0.75, 0], 0.01)


def test_weights_are_uniform_within_a_group_and_an_unweighted_one_stays_out():
    columns = {"q1": [1, 0], "q2": [0, 1], "q3": [0, 1], "r": [1, 9]}
    # The first of three uniform shares is above one half with chance (1/2)².
    assert shares(scored(columns, weights={"quality": 1})) == near([0.25, 0.75], 0.01)


def test_near_the_current_weights():
    for quality, expected in ((0.7, 0), (3, 0.5), (6, 0.875), (13, 1)):
        scores = scored(DUEL, weights={"quality": quality, "resources": 1})
        assert shares(scores, near=True)[0] == near(expected, 0.01)


def test_a_tie_splits_the_win_and_a_row_outside_the_limits_takes_no_part():
    scores = scored({"q": [9, 2, 2, 1], "r": 1}, limits={"q": (None, 5)})
    found = analysis.robustness(scores, samples=10)
    assert found["win_share"].tolist() == [0, 0.5, 0.5, 0]
    assert found["rank_high"].fillna(0).tolist() == [0, 1, 1, 3]


def test_each_comparison_is_sampled_alone_and_the_seed_decides():
    frame = random_table(0, 30, 3).sample(frac=1, random_state=0)
    scores = scored(frame)
    found = analysis.robustness(scores, samples=200, seed=5)
    assert found[list(ROLES)].equals(scores.table[list(ROLES)])
    assert found.groupby("dataset")["win_share"].sum().tolist() == near([1, 1, 1])
    one = analysis.robustness(scores, samples=200, seed=5, where={"dataset": "d1"})
    assert one.equals(found[found["dataset"] == "d1"])
    assert not found.equals(analysis.robustness(scores, samples=200, seed=6))


def test_working_in_chunks_changes_nothing(monkeypatch):
    scores = scored(random_table(3, 40, 1))
    whole = analysis.robustness(scores, samples=300)
    monkeypatch.setattr(_sampling, "_CHUNK_CELLS", 700)
    assert analysis.robustness(scores, samples=300).equals(whole)


def test_an_interval_is_the_central_95_percent():
    interval = _sampling.Interval(1000, 1)
    for draws in np.random.default_rng(0).permutation(1000).reshape(100, 10, 1):
        interval.add(draws)
    assert [end.item() for end in interval.ends()] == [25, 974]


@pytest.mark.parametrize("missing", ["zero", "skip"])
@pytest.mark.parametrize("aggregate", AGGREGATES)
def test_a_sample_is_scored_as_score_would(aggregate, missing):
    scores = scored(random_table(2, 30, 1, coarse=True), aggregate=aggregate, missing=missing)
    weightings = np.array([[0.2] * 5, [0.25, 0.25, 0.1, 0.2, 0.2], [0.9, 0.01, 0.02, 0.03, 0.04]])
    found = rescorer(scores.indices.to_numpy(), outcome_of(scores).rules)(weightings)
    for weights, drawn in zip(weightings, found, strict=True):
        expected = scores.with_weights(dict(zip(scores.indices, weights, strict=True)))
        assert drawn.tolist() == near(expected.table["score"].tolist())


@pytest.mark.parametrize("bad", [{"samples": 0}, {"samples": 1.5}, {"seed": -1}, {"seed": "x"}])
def test_bad_sampling_is_refused(bad):
    with pytest.raises(StrepError, match="whole number"):
        analysis.robustness(scored(DUEL), **bad)
