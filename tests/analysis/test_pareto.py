import numpy as np
import pandas as pd
import pytest
from core.tables import nan, random_table, scored

from strep_widgets import analysis


def brute_force(merit):
    merit = merit.fillna(-np.inf).to_numpy()
    return [not ((merit >= row).all(axis=1) & (merit > row).any(axis=1)).any() for row in merit]


@pytest.mark.parametrize("coarse", [False, True])
@pytest.mark.parametrize(("rows", "datasets"), [(30, 3), (400, 2), (1500, 1)])
def test_the_front_is_what_brute_force_finds(rows, datasets, coarse):
    frame = random_table(rows, rows, datasets, coarse=coarse).sample(frac=1, random_state=0)
    front = analysis.pareto(scored(frame))
    assert front.dtype == bool and front.index.equals(frame.index)
    for _, part in frame.groupby("dataset"):
        assert front[part.index].tolist() == brute_force(part.iloc[:, :5] * [1, 1, -1, -1, -1])


def test_a_front_of_thousands():
    rng = np.random.default_rng(0)
    values = rng.dirichlet(np.ones(4), 2600) * rng.uniform(0.9, 1, (2600, 1))
    frame = pd.DataFrame(values).add_prefix("q")
    front = analysis.pareto(scored(frame.assign(method=frame.index)))
    assert 1024 < front.sum() < len(frame)
    assert front.tolist() == brute_force(frame)


def test_only_weighted_properties_count():
    columns = {"q": [3, 2, 3, 1], "r1": [3, 4, 3, nan], "r2": [2, 1, 2, 2]}
    assert analysis.pareto(scored(columns)).tolist() == [True, True, True, False]
    narrower = scored(columns, weights={"q": 1, "r1": 1})
    assert analysis.pareto(narrower).tolist() == [True, False, True, False]


def test_measurements_with_equal_indices_are_still_told_apart():
    scores = scored({"q": [-1, -2, 1], "r": [1, 1, 2]})
    assert analysis.pareto(scores).tolist() == [True, False, True]
