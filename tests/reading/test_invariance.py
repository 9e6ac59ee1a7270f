"""What must not change a rank, in any table: or else a warning names the column."""

import itertools

import numpy as np
import pandas as pd
import pytest

from strep_widgets import score

NAMES = ["ash", "beech", "larch", "maple", "pine", "yew"]
DESIGNS = {
    "plain": {},
    "datasets": {"dataset": ["north", "south"]},
    "seeds": {"seed": [0, 1, 2]},
    "runs": {"run": [1, 2, 3]},
    "settings": {"batch_size": [8, 64]},
    "everything": {"dataset": ["north", "south"], "lr": [0.1, 0.01], "fold": [0, 1]},
    "history": {"epoch": [1, 2, 3, 4]},
    "crossed": {"habitat": ["bog", "dune", "heath"], "seed": [0, 1]},
}
MEASURES = {
    "accuracy": (0.5, 0.95),
    "f1": (0.4, 0.9),
    "rmse": (1, 9),
    "latency_ms": (5, 900),
    "memory (MB)": (50, 4000),
}


@pytest.fixture(params=itertools.product(DESIGNS, range(2)), ids=str)
def case(request):
    """A table, and the generator that made it."""
    design, seed = request.param
    rng = np.random.default_rng([seed, list(DESIGNS).index(design)])
    factors = {str(rng.choice(["model", "Method", "architecture"])): NAMES[: rng.integers(4, 7)]}
    factors |= DESIGNS[design]
    table = pd.DataFrame(itertools.product(*factors.values()), columns=list(factors))
    for name in ["accuracy", "latency_ms", *rng.choice(["f1", "rmse", "memory (MB)"], 1).tolist()]:
        table[name] = rng.uniform(*MEASURES[name], len(table)).round(4)
    return table, rng


def ranks(scores):
    """Each evaluation's rank, under its accuracy, since names may be put together otherwise."""
    return dict(zip(scores.measurements["accuracy"].round(9), scores.table["rank"], strict=True))


def test_the_order_of_rows_and_columns(case):
    table, rng = case
    shuffled = table.sample(frac=1, random_state=rng).sample(frac=1, axis=1, random_state=rng)
    assert ranks(score(shuffled.reset_index(drop=True))) == ranks(score(table))


def test_another_unit(case):
    table, _ = case
    other = table.assign(latency_ms=table["latency_ms"] / 1000, accuracy=table["accuracy"] * 100)
    other = score(other.rename(columns={"latency_ms": "latency (s)"}))
    as_text = table.assign(latency_ms=[f"{ms / 1000:.7f} s" for ms in table["latency_ms"]])
    expected = score(table).table["rank"].tolist()
    assert other.table["rank"].tolist() == score(as_text).table["rank"].tolist() == expected


def test_long_form(case):
    table, rng = case
    long = table.melt([name for name in table if name not in MEASURES], var_name="metric")
    long = long.sample(frac=1, random_state=rng).reset_index(drop=True)
    logged = long.assign(id=range(len(long)), host=rng.choice(["n1", "n2"], len(long)))
    assert ranks(score(long)) == ranks(score(logged)) == ranks(score(table))


def idle_columns(size, rng):
    """Columns that say nothing of which run a row is."""

    def some(*values):
        return rng.choice(values, size)

    start = pd.Timestamp("2025-05-01")
    return {
        "date": some("2025-05-01", "2025-05-02", "2025-05-03"),
        "timestamp": start + pd.to_timedelta(rng.permutation(size), unit="h"),
        "logged": 1.75e9 + rng.uniform(0, 1e5, size),
        "hostname": some("n1", "n2", "n3"),
        "machine": some("left", "right"),
        "gpu_id": some(0, 1, 2, 3),
        "worker": some(0, 1),
        "year": some(2024, 2025),
        "id": rng.permutation(size),
        "slurm_job": rng.integers(10**6, 10**7, size),
        "name": [f"job-{number}" for number in rng.permutation(size)],
        "ticket": [f"T{number}x" for number in rng.permutation(size)],
        "notes": some("rerun", "fine", "check this"),
        "mood": some("calm", "tense"),
        "user": some("ada", "bo"),
        "reviewed": some(True, False),
    }


def test_a_column_that_says_nothing_of_a_run(case):
    table, rng = case
    before, changed = ranks(score(table)), []
    for name, cells in idle_columns(len(table), rng).items():
        after = score(table.assign(**{name: cells}))
        warned = any(notice.warns and repr(name) in notice.message for notice in after.notices)
        changed += [] if ranks(after) == before or warned else [name]
    assert changed == []


def test_a_schema_repeats_the_reading(case):
    table, rng = case
    table = table.assign(**idle_columns(len(table), rng))
    first = score(table)
    again = score(table, schema=first.schema)
    assert again.schema == first.schema
    pd.testing.assert_frame_equal(again.table, first.table)
    pd.testing.assert_frame_equal(again.attributes, first.attributes)
