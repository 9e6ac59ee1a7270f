"""One table in many shapes and types."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from strep_widgets import Property, Results, StrepError, score

SPARSE = {"model": pd.SparseDtype(object), "accuracy": pd.SparseDtype(float)}
SHAPES = {
    "nullable": lambda df: df.convert_dtypes(),
    "arrow dtypes": lambda df: df.convert_dtypes(dtype_backend="pyarrow"),
    "categorical": lambda df: df.astype("category"),
    "sparse": lambda df: df.astype(SPARSE | {"latency_ms": pd.SparseDtype(float, 10.0)}),
    "text": lambda df: df.astype(str),
    "polars": lambda df: pl.DataFrame(df.to_dict("list")),
    "lazy polars": lambda df: pl.LazyFrame(df.to_dict("list")),
    "arrow": lambda df: pa.Table.from_pandas(df),
    "records": lambda df: df.to_dict("records"),
    "columns": lambda df: df.to_dict("list"),
    "by method": lambda df: df.set_index("model").to_dict("index"),
    "named index": lambda df: df.set_index("model"),
    "unnamed index": lambda df: df.set_index("model").rename_axis(None),
    "two row levels": lambda df: df.assign(dataset="x").set_index(["dataset", "model"]),
    "repeated labels": lambda df: df.set_axis([0, 0, 1]),
    "long": lambda df: df.melt("model"),
    "long with scores": lambda df: df.melt("model", var_name="metric", value_name="score"),
    "stacked": lambda df: df.set_index("model").stack(),
    "turned": lambda df: df.set_index("model").T,
    "turned, no titles": lambda df: df.set_index("model").rename_axis(None).T.reset_index(),
    "turned by dataset": lambda df: df.set_index("model").T.reset_index().assign(dataset="x"),
    "pivoted": lambda df: df.assign(dataset="x").pivot(index="dataset", columns="model"),
}


@pytest.fixture(params=SHAPES)
def shaped(request, frame):
    return SHAPES[request.param](frame)


def test_every_shape_reads_alike(shaped, frame, directions):
    scores = score(shaped)
    assert scores.table["method"].tolist() == ["a", "b", "c"]
    assert scores.measurements.to_dict("list") == frame.drop(columns="model").to_dict("list")
    assert directions(scores) == {"accuracy": "higher", "latency_ms": "lower"}


def test_a_schema_reproduces_the_reading(shaped):
    first = score(shaped, better={"accuracy": "lower"}, groups={"latency_ms": "speed"})
    for also in ({}, {"properties": list(first.schema.properties)}):
        again = score(shaped, schema=first.schema, **also)
        assert again.schema == first.schema
        pd.testing.assert_frame_equal(again.table, first.table)


def test_ignore_excludes_in_every_shape(shaped):
    scores = score(shaped, schema=score(shaped).schema, ignore=["latency_ms"], scale="ratio")
    assert scores.table["score"].round(3).tolist() == [1, 0.889, 0.778]


def test_a_correction_includes_an_ignored_column(frame, directions):
    table = frame.assign(zorp=[3, 1, 2], epochs=[10, 20, 30])
    for schema in (None, score(table).schema):
        scores = score(table, schema=schema, better={"zorp": "lower"}, groups={"epochs": "cost"})
        # A group says nothing about the direction, which so stays a guess.
        assert (directions(scores)["zorp"], directions(scores)["epochs"]) == ("lower", "lower?")
        assert scores.schema.properties["epochs"].group == "cost"
        assert not scores.schema.ignored


def test_a_flip_clears_the_guess_of_a_schema(frame, directions):
    table = frame.assign(zorp=[0.31, 0.12, 0.23])
    schema = score(table).schema
    assert directions(score(table, schema=schema))["zorp"] == "higher?"
    assert directions(score(table, schema=schema, better={"zorp": "higher"}))["zorp"] == "higher"


def test_a_stated_unit_converts_the_cells(frame):
    table = frame.assign(time=["2 s", "500 ms", "1 min"])
    scores = score(table, properties={"time": Property(unit="ms")})
    assert scores.measurements["time"].tolist() == [2000, 500, 60000]


@pytest.mark.parametrize("wrap", [lambda df: df, Results])
def test_the_frame_and_the_scores_stay_apart(frame, wrap):
    frame = frame.set_index("model")
    before = frame.copy(deep=True)
    scores = score(wrap(frame))
    pd.testing.assert_frame_equal(frame, before)
    frame.iloc[0, 0] = 0.1
    frame["latency_ms"] *= 2
    assert scores.measurements.to_dict("list") == before.to_dict("list")


def test_headers_of_two_levels_keep_their_names():
    runs = pd.DataFrame({"model": [*"aabb"], "acc": [0.5, 0.75, 0.25, 0.5]})
    scores = score(runs.groupby("model").agg({"acc": ["mean", "std"]}))
    assert scores.measurements.to_dict("list") == {("acc", "mean"): [0.625, 0.375]}
    assert scores.schema.ignored == {("acc", "std"): "the spread of ('acc', 'mean')"}


def test_headers_that_are_numbers_or_repeat(frame, notices):
    assert list(score(frame.set_axis([0, 1, 2], axis=1)).schema.properties) == [1, 2]
    scores = score(frame.set_axis(["model", "acc", "acc"], axis=1))
    assert scores.measurements.iloc[0].to_dict() == {"acc": 0.9, "acc (2)": 30}
    assert notices(scores)["duplicate_headers"].columns == ("acc (2)",)


def test_own_score_and_rank_columns(frame):
    scores = score(frame.assign(score=[1.5, 2.5, 9.5], rank=[3, 2, 1]))
    assert scores.measurements["score"].tolist() == [1.5, 2.5, 9.5]
    assert list(scores.schema.ignored) == ["rank"]


def test_long_form_with_units_and_a_metric_per_dataset(csv):
    scores = csv(
        "model,dataset,metric,value,unit\n"
        "a,x,rmse,3,\na,x,latency,500,ms\nb,x,rmse,2,\nb,x,latency,2,s\na,y,auc,.9,\nb,y,auc,.6,",
        scale="ratio",
    )
    assert scores.measurements["latency"].tolist()[:2] == [0.5, 2]
    assert scores.indices["rmse"].round(2).tolist()[:2] == [0.67, 1]
    assert scores.indices["auc"].round(2).tolist()[2:] == [1, 0.67]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "modle"}, "Did you mean 'model'"),
        ({"method": "model", "dataset": "model"}, "a column has one role"),
        ({"better": {"accuracy": "up"}}, "Choose from 'higher', 'lower'"),
        ({"better": "lower"}, "better is a mapping by column"),
        ({"properties": []}, "properties is empty"),
        ({"schema": {}}, "schema is a Schema"),
    ],
)
def test_bad_options_name_the_mend(frame, options, message):
    with pytest.raises(StrepError, match=message):
        score(frame, **options)


@pytest.mark.parametrize("data", [None, 3, np.zeros((2, 2)), pd.DataFrame(), {"a": [1], "b": []}])
def test_what_is_no_table_is_refused(data):
    with pytest.raises(StrepError):
        score(data)


UNUSUAL = {
    "arrow lists": pd.array([[1], [2], None, [4]], dtype=pd.ArrowDtype(pa.list_(pa.int64()))),
    "arrow structs": pd.arrays.ArrowExtensionArray(pa.array([{"a": 1}, {"a": 2}, None, {"a": 4}])),
    "numbers beside NA": pd.Series([1, 2.5, pd.NA, 4], dtype=object),
    "sparse flags": pd.arrays.SparseArray([True, False, True, True]),
    "sparse durations": pd.arrays.SparseArray(pd.to_timedelta([1, 2, None, 4], unit="s")),
}


@pytest.mark.parametrize("kind", UNUSUAL)
def test_a_setting_of_an_unusual_type_leaves_the_scores_alone(kind):
    runs = pd.DataFrame(
        {"model": [*"aabb"], "accuracy": [0.9, 0.8, 0.7, 0.6], "latency_ms": [4.0, 6, 1, 3]}
    )
    scores = score(runs.assign(batch_size=UNUSUAL[kind]), repeats="mean")
    pd.testing.assert_frame_equal(scores.table, score(runs, repeats="mean").table)
    assert len(scores.attributes) == 2
