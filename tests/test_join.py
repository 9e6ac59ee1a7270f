import warnings

import numpy as np
import pandas as pd
import pytest

from strep_widgets import (
    StrepError,
    StrepModel,
    StrepWarning,
    analysis,
    export,
    join,
    read_results,
    score,
)


def quality(names, **more):
    return pd.DataFrame({"model": names, **more, "accuracy": np.linspace(0.7, 0.9, len(names))})


def speed(names, **more):
    return pd.DataFrame({"name": names, **more, "latency (ms)": np.arange(len(names)) * 1.5 + 1})


def said(results, kind):
    return " ".join(notice.message for notice in score(results).notices if notice.kind == kind)


@pytest.mark.parametrize(
    ("first", "second", "paired"),
    [
        (["ResNet-50"], [" resnet_50"], ["ResNet-50"]),
        (["vit.in1k", "vit.in21k"], ["vit"], ["vit.in1k", "vit.in21k"]),
        (["vit"], ["vit.in1k", "timm/vit.in21k"], ["vit.in1k"]),
        (["meta/Llama-7B"], ["llama 7b"], ["meta/Llama-7B"]),
        (["meta/llama", "acme/llama"], ["llama"], []),
        (["meta/llama"], ["acme/llama"], []),
        (["resnet50"], ["resnet50d"], []),
        (["Qwen2.5"], ["Qwen2"], []),
        (["llama-3-1b"], ["llama-31b"], []),
    ],
)
def test_names_match_by_rule_and_never_by_likeness(first, second, paired):
    found = join(quality(["base", *first]), speed([*second, "base"]))
    assert score(found).table.method.tolist() == ["base", *paired]
    assert paired or found.unmatched.method.tolist() == [*first, *second]


def test_rows_without_a_partner_are_listed_and_the_offered_aliases_pair_them():
    tables = quality(["a", "llama2-7b", "c"]), speed(["a", "Llama-2-7b-hf", "c"])
    found = join(*tables)
    assert found.unmatched.to_numpy().tolist() == [[0, "llama2-7b"], [1, "Llama-2-7b-hf"]]
    with pytest.warns(
        StrepWarning, match="1 of 3 rows of table 0.*aliases={'llama2-7b': 'Llama-2-7b-hf'}"
    ):
        score(found)
    for aliases in ({"llama2-7b": "Llama-2-7b-hf"}, {"Llama-2-7b-hf": "llama2-7b"}):
        assert join(*tables, aliases=aliases).unmatched.empty


@pytest.mark.parametrize("sizes", [[288, 224, 224], [224, 224, 224]])
def test_a_speed_joins_only_the_accuracy_at_its_own_size(sizes):
    timed = speed([*"aab"], infer_img_size=sizes).drop_duplicates(["name", "infer_img_size"])
    found = join(quality([*"aab"], img_size=[224, 288, 288]), timed).frame
    expected = timed[timed.name == "a"].sort_values("infer_img_size")
    assert found.img_size.tolist() == expected.infer_img_size.tolist()
    assert found["latency (ms)"].tolist() == expected["latency (ms)"].tolist()


def test_an_accuracy_holds_on_every_gpu_and_seeds_are_averaged_first():
    timed = speed([*"aabb"] * 2, gpu=["A100"] * 4 + ["T4"] * 4, seed=[0, 1] * 4)
    scores = score(join(quality([*"aaabbb"], seed=[0, 1, 2] * 2), timed))
    assert scores.table[["method", "environment"]].sum(axis=1).tolist() == [
        "aA100",
        "aT4",
        "bA100",
        "bT4",
    ]
    assert scores.measurements.to_numpy().ravel().tolist() == pytest.approx(
        [0.74, 1.75, 0.74, 7.75, 0.86, 4.75, 0.86, 10.75]
    )
    assert scores.schema.properties["latency (ms)"].unit == "ms"
    noise = analysis.noise(scores)
    assert (noise.score_low < noise.score_high).all()


def test_rows_that_nothing_tells_apart_are_not_multiplied():
    found = join(quality([*"aab"]), speed([*"aab"]))
    assert found.frame.accuracy.tolist() == pytest.approx([0.75, 0.9]) and found.unmatched.empty
    assert "averaged" in said(found, "join_averaged")


def test_a_property_in_both_counts_once_and_differences_are_named():
    found = join(
        quality([*"abc"], latency_s=[0.001, 0.0025, 0.005]), speed([*"abc"], memory_mb=[5, 9, 7])
    )
    assert [*found.schema.properties] == ["latency_s", "accuracy", "memory_mb"]
    assert "1 row: 'c'" in said(found, "join_differs")


def test_a_run_that_ran_out_of_memory_gains_nothing_from_the_join():
    timed = speed([*"abc"], memory_mb=[5, "OOM", 7])
    assert (
        "b" not in score(join(quality([*"abc"]), timed)).table.dropna(subset="rank").method.tolist()
    )


def test_three_tables_and_keys_under_other_names():
    sizes = pd.DataFrame({"model": ["x", "y"], "hub_id": ["b", "c"], "memory_mb": [30, 45]})
    found = join(quality([*"abc"]), speed([*"bcd"]), sizes, on=["model", "name", "hub_id"])
    assert score(found).measurements.memory_mb.tolist() == [30, 45]
    assert found.unmatched.to_numpy().tolist() == [[0, "a"], [1, "d"]]


def test_a_model_follows_the_files_of_a_join(tmp_path):
    quality([*"abc"]).to_csv(one := tmp_path / "one.csv", index=False)
    speed([*"ab"]).to_csv(other := tmp_path / "other.csv", index=False)
    model = StrepModel(found := join(one, other), weights={"quality": 1})
    speed([*"abc"]).to_csv(other, index=False)
    model.refresh()
    assert model.scores.table["rank"].tolist() == [3, 2, 1] and len(score(found).table) == 2
    assert read_results(one).unmatched.empty


@pytest.mark.parametrize(
    ("second", "options", "message"),
    [
        (speed([*"xyz"]), {}, "'a', 'b'.*'x', 'y'"),
        (speed([*"aab"], img_size=[1, 2, 3]), {}, "never agree in 'img_size'"),
        (speed([*"abc"]), {"on": "model"}, "Unknown key for table 1: 'model'"),
        (speed([*"abc"]), {"on": [["model", "img_size"], "name"]}, "as many key columns"),
        (
            speed([*"aab"], img_size=[224, 288, 224]),
            {"on": ["model", "name"]},
            "differ in 'img_size'",
        ),
        (speed([*"abc"]).drop(columns="name"), {}, "no common key"),
        (speed([*"abc"]), {"aliases": ["a"]}, "Write a mapping"),
        (speed([*"abc"])[["name"]], {}, "Table 1"),
    ],
)
def test_bad_input_names_the_cause(second, options, message):
    with pytest.raises(StrepError, match=message):
        join(quality([*"aab"], img_size=[224, 288, 224]), second, **options)


def test_timms_accuracies_meet_its_speeds_at_the_same_size(shared):
    paths = [shared / "tables" / f"timm_{name}.csv" for name in ("imagenet", "benchmark_infer")]
    with warnings.catch_warnings(action="error"):
        found = join(*paths).frame
    accuracies, speeds = map(pd.read_csv, paths)
    accuracies["bare"] = accuracies.model.str.replace(r"\.[a-z].*", "", regex=True)
    merged = accuracies.merge(
        speeds, left_on=["bare", "img_size"], right_on=["model", "infer_img_size"]
    )
    expected = merged[["model_x", "img_size", "infer_samples_per_sec"]].itertuples(
        index=False, name=None
    )
    assert {
        *found[["model", "img_size", "infer_samples_per_sec"]].itertuples(index=False, name=None)
    } == {*expected}


def test_a_row_left_out_for_its_setting_says_so():
    found = join(quality([*"ab"], img_size=[224, 288]), speed([*"ab"], infer_img_size=224))
    assert "not with the same 'img_size'" in said(found, "unmatched")


def test_failed_seeds_stay_marked_after_a_join_and_in_its_report(tmp_path):
    seeds = quality([*"aaabbb"], seed=[0, 1, 2] * 2, status=["finished"] * 4 + ["failed"] * 2)
    found = join(speed([*"ab"]), seeds)
    report = export.to_html(score(found), tmp_path / "report.html")
    for results in (found, read_results(report)):
        assert "'b' rests on 1 of 3 runs" in said(results, "fewer_repeats")


def test_long_files_join_as_their_frames_do_and_leave_the_warning_filters_alone(tmp_path):
    names = [f"a_network_with_a_long_name_{row}" for row in range(60_000)]
    frames = quality(names), speed([name.upper() for name in names[:0:-1]])
    paths = [tmp_path / "one.csv", tmp_path / "other.csv"]
    for frame, path in zip(frames, paths, strict=True):
        frame.to_csv(path, index=False)
    expected, filters = join(*frames), [*warnings.filters]
    found = join(*paths)
    assert warnings.filters == filters
    pd.testing.assert_frame_equal(found.frame, expected.frame)
    assert found.unmatched.method.tolist() == names[:1]
    with paths[1].open("a") as file:
        file.write("x,1,2\n")
    with pytest.raises(StrepError, match=r"Table 1 .* has 3 cells"):
        join(*paths)


def test_one_setting_under_two_names_is_never_crossed():
    names = ["rf", "rf", "svm"]
    tables = quality(names, n_estimators=[10, 100, None]), speed(names, n_trees=[10, 100, None])
    with pytest.raises(StrepError, match=r"on=\[\['model', 'n_estimators'\], \['name', 'n_trees'"):
        join(*tables)
    assert len(join(*tables, on=[["model", "n_estimators"], ["name", "n_trees"]]).frame) == 3
    assert len(join(*tables, on=[["model"], ["name"]]).frame) == 5
    assert len(join(tables[0], speed(names, batch_size=[1, 32, 1])).frame) == 5
