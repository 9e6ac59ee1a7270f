import numpy as np
import pandas as pd
import pytest
from core.tables import cost, kinds, merit, nan, near, notice, random_table, ranks, scored

from strep_widgets import Property, StrepError, score


def test_a_percentile_is_the_share_matched_or_beaten():
    scores = scored({"q": [3, -1, 3, 0, 9], "r": [0, 5, nan, 5, 70]}, scale="percentile")
    assert scores.indices["q"].tolist() == near([0.8, 0.2, 0.8, 0.4, 1])
    assert scores.indices["r"].tolist() == near([1, 0.75, nan, 0.75, 0.25])
    assert scores.table["score"].tolist() == near([0.9, 0.475, 0.4, 0.575, 0.625])
    assert not kinds(scores) & {"negative", "zero_best"}


@pytest.mark.parametrize("seed", range(6))
def test_percentiles_agree_with_pandas(seed):
    frame = random_table(seed, rows=60, datasets=3, coarse=seed % 2)
    indices = scored(frame, scale="percentile").indices
    for name in indices:
        expected = frame.groupby("dataset")[name].rank("max", name[0] == "q", pct=True)
        assert indices[name].tolist() == near(expected.tolist())


def test_means_that_differ_in_the_last_bit_tie():
    scores = scored({"q": [0.1 + 0.2, 0.3, 0.1]}, scale="percentile")
    assert ranks(scores) == [1, 1, 3]


def test_a_property_keeps_its_own_scale_and_ends():
    columns = {"q1": [1, 2, 4], "q2": [1, 2, 4], "r": [1, 2, 5]}
    own = {"q1": merit(best=8), "r": cost(scale="range")}
    indices = scored(columns, own, scale="percentile").indices
    assert indices.T.to_numpy() == near(
        np.array([[1 / 8, 0.25, 0.5], [1 / 3, 2 / 3, 1], [1, 0.75, 0]])
    )
    alone = scored(columns, {"q2": merit(scale="percentile")}).indices
    assert alone["q2"].tolist() == near([1 / 3, 2 / 3, 1])
    assert alone["q1"].tolist() == near([0.25, 0.5, 1])
    with pytest.raises(StrepError, match="no fixed end"):
        Property(scale="percentile", best=1)


def zoo():
    return pd.DataFrame(
        {
            "model": ["ant", "bee", "cat", "dog", "eel"],
            "accuracy": [0.5, 0.6, 0.7, 0.8, 0.9],
            "params": [1.0, 10.0, 20.0, nan, 400.0],
            "license": ["mit", "mit", "gpl", None, "apache"],
            "batch_size": [16, 32, 32, 64, 64],
        },
        index=list("vwxyz"),
    )


@pytest.mark.parametrize(
    ("filters", "left"),
    [
        ({"params": (10, 20)}, "wx"),
        ({"params": (None, 1e9)}, "vwxz"),
        ({"params": [1, 400]}, "vz"),
        ({"license": ["mit", "apache"]}, "vwz"),
        ({"license": "gpl"}, "x"),
        ({"license": {"without": ["mit"]}}, "xyz"),
        ({"batch_size": (32, None), "accuracy": (None, 0.8)}, "wxy"),
        ({"batch_size": [64.0]}, "yz"),
        ({"model": ["eel", "ant"]}, "vz"),
        ({"method": {"without": ["eel"]}}, "vwxy"),
    ],
)
@pytest.mark.parametrize("scale", ["ratio", "percentile"])
def test_a_filter_gives_what_the_remaining_rows_give_alone(filters, left, scale):
    filtered = score(zoo(), filters=filters, scale=scale)
    alone = score(zoo().loc[list(left)], schema=filtered.schema, scale=scale)
    for frame in ("table", "measurements", "indices", "ratings"):
        pd.testing.assert_frame_equal(getattr(filtered, frame), getattr(alone, frame))
    assert filtered.attributes.index.tolist() == list(left)
    assert filtered.with_weights({"quality": 1}).table.index.tolist() == list(left)


def test_filters_apply_to_the_means_of_repeats():
    runs = {"method": list("aabb"), "seed": [0, 1, 0, 1], "q": [1, 3, 4, 8], "r": [1, 9, 5, 7]}
    scores = scored(runs, filters={"r": (None, 5)})
    assert scores.measurements.to_numpy().tolist() == [[2, 5]]


def test_a_method_is_filtered_with_all_its_variants():
    frame = zoo().assign(model=["ant", "ant", "cat", "dog", "eel"]).drop(columns="license")
    assert len(score(frame, filters={"model": ["ant"]}).table) == 2
    assert len(score(frame, filters={"model": ["ant (batch_size=16)"]}).table) == 1


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        ({"licence": ["mit"]}, "Did you mean 'license'"),
        ({"license": ("mit", "gpl")}, "in a list"),
        ({"params": (3, 1)}, "lowest value first"),
        ({"params": (1, 2, 3)}, "A list names"),
        ({"params": [None, 10]}, "write a tuple"),
        ({"params": (500, None)}, "run from 1 to 400"),
        ({"license": {"not": ["mit"]}}, "without"),
        (["license"], "is a mapping"),
    ],
)
def test_a_bad_filter_is_answered(filters, words):
    with pytest.raises(StrepError, match=words):
        score(zoo(), filters=filters)


def test_a_value_that_no_row_has_is_pointed_out():
    scores = score(zoo(), filters={"license": ["mit", "apahce"]})
    assert "'apahce'" in notice(scores, "filter_unmatched").message


def test_a_limit_is_met_by_a_mean_right_on_it():
    runs = {"method": list("aaab"), "seed": [0, 1, 2, 0], "r": [0.015, 0.02, 0.025, 0.020001]}
    assert ranks(scored(runs, limits={"r": (None, 0.02)})) == [1, 0]


def test_a_limit_that_nobody_reports_is_not_said_to_be_failed():
    columns = {"dataset": list("xxyy"), "q": [1, 2, 3, 4], "r": [1, 2, nan, nan]}
    scores = scored(columns, limits={"r": (None, 5)})
    assert ranks(scores) == [1, 1, 0, 0]
    assert "nothing_fits" not in kinds(scores)
    assert "in 'y': 'r' is not reported" in notice(scores, "limit_unreported").message


def test_attributes_keep_their_types_and_only_what_repeats_agree_on():
    frame = pd.DataFrame(
        {
            "model": list("aabb"),
            "seed": [0, 1, 0, 1],
            "accuracy": [0.5, 0.6, 0.7, 0.8],
            "batch_size": [16, 16, 32, 64],
            "license": [None, "mit", "gpl", "gpl"],
            "token": list("wxyz"),
        }
    )
    attributes = score(frame, repeats="mean", ignore=["token"]).attributes
    assert attributes.index.tolist() == [0, 2]
    assert attributes.to_dict("list") == {"batch_size": [16, None], "license": ["mit", "gpl"]}
    assert attributes["batch_size"].dtype.kind == "i"


@pytest.mark.parametrize("frame", ["table", "measurements", "attributes"])
def test_renaming_a_returned_index_changes_no_other(frame):
    scores = score(zoo().rename_axis("row"))
    getattr(scores, frame).index.name = "mine"
    assert {getattr(scores, f).index.name for f in ("table", "indices", "attributes")} == {"row"}
