"""Which columns name things, and which only repeat others."""

import pandas as pd
import pytest
from vega_datasets import data

from strep_widgets import score


def test_the_four_roles_are_found_by_name(csv):
    schema = csv(
        "GPU,Algorithm,Benchmark,Task,acc\nA100,a,x,infer,.9\nA100,b,x,infer,.8\nT4,a,x,infer,.7"
    ).schema
    roles = (schema.method, schema.dataset, schema.task, schema.environment)
    assert roles == (("Algorithm",), ("Benchmark",), ("Task",), ("GPU",))


@pytest.mark.parametrize(
    ("text", "methods"),
    [
        ("thing,acc\nred,.9\nblue,.8", ["red", "blue"]),
        ("lr,batch_size,acc\n0.1,8,.9\n0.01,8,.8", ["lr=0.1", "lr=0.01"]),
        ("lr,curve,acc\n0.1,a.png,.9\n0.2,b.png,.8", ["lr=0.1", "lr=0.2"]),
        ("lr,f1_per_class,acc\n0.1,.9|.3,.9\n0.2,.8|.4,.8", ["lr=0.1", "lr=0.2"]),
        ("use_amp,acc\nTrue,.9\nFalse,.8", ["use_amp=True", "use_amp=False"]),
        ("nblocks,acc\n2,.9\n6,.8", ["nblocks=2", "nblocks=6"]),
        ("Backbone,acc,Download\nR-50,.9,[model](https://example.org/a)", ["R-50"]),
        ("model,img_size,acc\na,224,.8\na,384,.9", ["a (img_size=224)", "a (img_size=384)"]),
        ("acc,f1\n.9,.7\n.8,.6", ["row 0", "row 1"]),
    ],
)
def test_methods_get_names(csv, text, methods):
    assert csv(text).table["method"].tolist() == methods


def test_seeds_are_averaged(csv):
    scores = csv("model,seed,acc\na,1,.5\na,2,.75\nb,1,.25\nb,2,.5")
    assert scores.measurements["acc"].tolist() == [0.625, 0.375]


@pytest.mark.filterwarnings("ignore:The .convert_dates. keyword")
def test_a_table_from_outside_machine_learning(directions):
    scores = score(data.cars())
    assert scores.schema.method == ("Name",)
    assert directions(scores) == {
        "Miles_per_Gallon": "higher",
        "Horsepower": "higher",
        "Weight_in_lbs": "lower?",
    }
    assert scores.table["method"][0] == "chevrolet chevelle malibu (Year=1970)"


@pytest.mark.parametrize(
    ("column", "values", "reason"),
    [
        ("error", [0.1, 0.2, 0.3], "is 1 minus 'accuracy'"),
        ("accuracy (%)", [90.0, 80.0, 70.0], "is 'accuracy' in another unit"),
        ("accuracy_fold1", [0.91, 0.79, 0.72], "one repeat behind 'accuracy'"),
        ("accuracy_std", [0.01, 0.02, 0.01], "the spread of 'accuracy'"),
        ("score", [0.9, 0.8, 0.7], "repeats 'accuracy'"),
    ],
)
def test_a_repeated_column_is_not_counted_twice(frame, column, values, reason):
    assert score(frame.assign(**{column: values})).schema.ignored == {column: reason}


def test_a_column_from_both_sides_of_a_merge_counts_once(frame):
    sized = frame.assign(param_count=[25.6, 5.3, 1.2])
    schema = score(sized.merge(sized[["model", "param_count"]], on="model")).schema
    assert schema.properties["param_count_x"].label == "Parameters"
    assert schema.ignored == {"param_count_y": "repeats 'param_count_x'"}


def test_describe_counts_only_the_mean():
    runs = pd.DataFrame({"model": [*"aaabbb"], "time": [1.0, 2, 6, 3, 4, 8]})
    scores = score(runs.groupby("model")[["time"]].describe())
    assert scores.measurements.to_dict("list") == {("time", "mean"): [3, 5]}


def test_the_direction_may_stand_in_another_column(csv, directions):
    assert directions(csv("name,metric_type,metric_value\na,rmse,3.5\nb,rmse,2.5")) == {
        "metric_value": "lower"
    }
    stated = "model,metric,value,higher_is_better\na,foo,1.5,False\na,bar,2.5,True"
    assert directions(csv(stated)) == {"foo": "lower", "bar": "higher"}


def test_a_stray_spelling_of_a_dataset_warns(csv, notices):
    scores = csv("model,dataset,acc\na,CIFAR-10,.9\nb,cifar10,.8\na,CIFAR-100,.7")
    notice = notices(scores)["alike_names"]
    assert notice.warns
    assert notice.message.startswith("'CIFAR-10', 'cifar10' are compared apart, as two datasets.")


def test_the_schema_prints_with_its_reasons(frame):
    lines = [line.split() for line in repr(score(frame.assign(seed=1)).schema).splitlines()]
    assert lines[3] == ["latency_ms", "property", "resources", "lower", "ms", "by", "its", "name"]
    assert lines[4] == ["seed", "ignored", "tells", "repeats", "apart"]


def test_a_place_under_which_the_methods_repeat_is_the_dataset(csv):
    repeating = "Country,Model,MASE\nDE,a,.5\nDE,b,.4\nFR,a,.8\nFR,b,.6"
    assert csv(repeating).schema.dataset == ("Country",)
    assert csv("Country,Model,MASE\nDE,a,.5\nDE,b,.4\nFR,c,.8").schema.dataset == ()


def test_names_written_once_per_block_are_filled_in_where_the_blocks_show(csv, notices):
    scores = csv("dataset,model,acc\nx,a,.9\n,b,.8\ny,a,.7\n,b,.6")
    assert scores.table["dataset"].tolist() == ["x", "x", "y", "y"]
    assert "filled" in notices(scores)
    scores = csv("dataset,model,acc\nx,a,.9\n,b,.8\ny,c,.7\n,d,.6")
    assert scores.table["dataset"].tolist() == ["x", "unknown", "y", "unknown"]
    assert "ffill()" in notices(scores)["continued"].message


def test_correcting_a_column_keeps_its_place():
    table = pd.DataFrame({"acc": [0.9, 0.8], "zorp": [1.5, 2.5], "latency": [3.0, 2.0]})
    corrected = score(table, better={"zorp": "lower"}, groups={"latency": "resources"})
    assert list(corrected.schema.properties) == ["acc", "zorp", "latency"]


def test_names_that_look_alike_are_one():
    places = ["Zürich 1", "Zu\u0308rich\xa01"]
    scores = score({"model": ["a", "b"], "dataset": places, "acc": [0.9, 0.8]})
    assert scores.table["dataset"].tolist() == [places[0]] * 2
