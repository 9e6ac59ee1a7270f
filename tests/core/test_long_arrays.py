"""The ways that only long arrays take give what pandas gives."""

import numpy as np
import pandas as pd
from core.tables import balanced, random_table

from strep_widgets import analysis, score
from strep_widgets.analysis import _sampling
from strep_widgets.core import arrays
from strep_widgets.core.arrays import combine


def test_many_close_codes_are_numbered_in_order_of_appearance():
    first, second = np.random.default_rng(0).integers(0, 250, (2, 70_000))
    assert (combine(first, second) == pd.factorize(first * 1000 + second)[0]).all()


def test_scores_and_ratings_of_a_long_table():
    rng, size = np.random.default_rng(0), 70_000
    table = pd.DataFrame(
        {"accuracy": rng.uniform(0.5, 1, size), "latency": rng.uniform(1, 9, size)}
    )
    table = table.assign(model=np.arange(size) // 2, dataset=np.tile(["a", "b"], size // 2))
    by_dataset = table.groupby("dataset")
    quality = table["accuracy"] / by_dataset["accuracy"].transform("max")
    expected = (quality + by_dataset["latency"].transform("min") / table["latency"]) / 2
    found = score(table, method="model", scale="ratio").table
    np.testing.assert_allclose(found["score"], expected, atol=1e-9)
    fifth = (expected.groupby(table["dataset"]).rank(ascending=False) - 1) // (size / 10)
    assert found["rating"].tolist() == ["ABCDE"[int(n)] for n in fifth]


def test_several_cores_and_small_parts_change_no_result(monkeypatch):
    frame = random_table(0, rows=600, datasets=3, coarse=True)

    def results():
        scores = balanced(frame)
        return scores.table, scores.indices, analysis.robustness(scores, samples=400)

    expected = results()
    monkeypatch.setattr(arrays.os, "cpu_count", lambda: 2)
    monkeypatch.setattr(arrays, "_WORTH_A_THREAD", 0)
    for name in ("_CHUNK_CELLS", "_ROWS_AT_ONCE"):
        monkeypatch.setattr(_sampling, name, 64)
    for found, own in zip(results(), expected, strict=True):
        pd.testing.assert_frame_equal(found, own, atol=1e-12, rtol=0)


def test_new_weights_give_what_scoring_afresh_does():
    frame = random_table(1)
    scores = balanced(frame)
    assert len(scores.table)  # so that its groups' scores are there to be shared
    for weights in ({"quality": 3, "resources": 0}, {"q1": 2, "quality": 1, "resources": 1}):
        assert scores.with_weights(weights).table.equals(balanced(frame, weights=weights).table)


def test_scores_keep_their_names_when_the_frame_changes():
    table = pd.DataFrame({"model": ["a", "b", "c"], "task": "x", "accuracy": [0.5, 0.6, 0.7]})
    scores = score(table)
    table.loc[0, ["model", "task"]] = "changed"
    assert scores.table[["method", "task"]].iloc[0].tolist() == ["a", "x"]
