"""What holds for any table, tried on seeded random ones."""

import numpy as np
import pandas as pd
import pytest
from core.tables import AGGREGATES, cost, merit, near, random_table, scored
from hypothesis import given, settings
from hypothesis import strategies as st

PROPERTIES = ["q1", "q2", "r1", "r2", "r3"]


@settings(max_examples=120)
@given(
    st.lists(st.floats(-1.79e308, 1.79e308), min_size=1, max_size=6),
    st.sampled_from([merit, cost]),
    st.sampled_from(["balanced", "ratio", "log", "range"]),
)
def test_indices_lie_between_0_and_1_and_follow_the_measurements(values, kind, scale):
    own, table = ("ratio", scale) if scale == "balanced" else (scale, "ratio")
    index = scored({"x": sorted(values)}, {"x": kind(scale=own)}, table).indices["x"]
    assert index.between(0, 1).all()
    assert index.max() == 1 or (scale, kind) == ("balanced", cost)
    assert index.is_monotonic_increasing if kind is merit else index.is_monotonic_decreasing


@pytest.mark.parametrize("aggregate", AGGREGATES)
@pytest.mark.parametrize("seed", range(4))
def test_neither_unit_nor_row_order_changes_anything(seed, aggregate):
    scale = "ratio" if seed in (0, 3) else "balanced"
    frame = random_table(seed, coarse=seed % 2 == 1)
    frame["r3"] -= seed  # zeros and mixed signs
    before = scored(frame, aggregate=aggregate, scale=scale)
    changed = frame.sample(frac=1, random_state=seed)
    changed[PROPERTIES] *= [100, 0.01, 3.6e6, 1 / 1024, 1e-9]
    after = scored(changed, aggregate=aggregate, scale=scale)
    for name in ("table", "indices", "ratings"):
        pd.testing.assert_frame_equal(
            getattr(after, name).sort_index(), getattr(before, name), atol=1e-11, rtol=0
        )


@pytest.mark.parametrize("aggregate", AGGREGATES)
@pytest.mark.parametrize("missing", ["zero", "skip"])
def test_improving_a_measurement_never_lowers_the_score(aggregate, missing):
    rng, frame = np.random.default_rng(0), random_table(1, rows=60, datasets=20)
    before = scored(frame, aggregate=aggregate, missing=missing).table["score"]
    for name in PROPERTIES:
        # The first 20 rows are one from each comparison.
        factor = np.where(frame.index < 20, rng.uniform(1, 5, len(frame)), 1)
        improved = frame.assign(**{name: frame[name] * factor ** (1 if name[0] == "q" else -1)})
        after = scored(improved, aggregate=aggregate, missing=missing).table["score"]
        assert (after >= before)[:20].all()
        assert after.between(0, 1).all()


@pytest.mark.parametrize("seed", range(6))
def test_many_comparisons_at_once_agree_with_plain_pandas_on_each(seed):
    frame = random_table(seed, rows=90, datasets=9, missing=0.15 * seed, coarse=seed % 2 == 1)
    table = scored(frame).table
    for _, rows in frame.groupby("dataset"):
        values = rows[PROPERTIES].dropna(axis=1, how="all")
        merits, costs = values.filter(like="q"), values.filter(like="r")
        groups = [part for part in (merits / merits.max(), costs.min() / costs) if part.shape[1]]
        expected = (sum(part.fillna(0).mean(axis=1) for part in groups) / len(groups)).round(12)
        assert table["score"][rows.index].tolist() == near(expected.tolist())
        rank = expected.rank(method="min", ascending=False)
        assert table["rank"][rows.index].tolist() == rank.tolist()
