"""Tables as papers, benchmarks and trackers lay them out. All values are made up."""

import sys

import pandas as pd
import pytest

from strep_widgets import score
from strep_widgets.core.scores import outcome_of


def winners(scores):
    return scores.table.query("rank == 1")["method"].tolist()


@pytest.mark.parametrize(
    ("lines", "winner"),
    [
        ([",GRU,ResNet-50,Zorp", "north,.71,.79,.73", "south,.81,.88,.83"], "ResNet-50"),
        (["RMSE,ARIMA,Prophet", "north,8.2,7.1", "south,18.2,17.1"], "Prophet"),
        ([",Zorp,Blip", "CIFAR-10,91.2,93.1", "SVHN,95.2,96.1"], "Blip"),
        (["Domain,Dataset,Size,GCN,GAT", "a,x,150,81.5,83.1", "a,y,977,70.3,72.5"], "GAT"),
        (["Metric,Zorp,Blip,Improvement", "RMSE,4.5,3.4,-24.3%", "R2,.92,.95,+3.3%"], "Blip"),
        (
            [
                "Dataset,Cora,PTC-MR,Pubmed,Sway,Slip",
                "Zorp,81.2,55.3,73.4,4.1,5.2",
                "Blip,83.1,59.6,74.8,5.3,6.4",
            ],
            "Blip",
        ),
        (["Method,ResNet-50,ViT-B", "Zorp,76.2,77.1", "Blip,77.2,79.1"], "Blip"),
        ([",CIFAR-10,SVHN", "Zorp,91.2,93.1", "Blip,95.2,96.1"], "Blip"),
    ],
)
def test_the_methods_are_found_on_either_side(csv, lines, winner):
    scores = csv("\n".join(lines))
    assert winners(scores) == [winner]
    assert {p.group for p in scores.schema.properties.values()} == {"quality"}
    assert "Improvement" not in scores.table["method"].tolist()


def test_a_table_turned_on_a_guess_says_how_to_turn_it_back(csv, notices):
    text = "Wobble,GRU,LSTM\nnorth,.71,.79\nsouth,.81,.88"
    turned = notices(csv(text))["turned"]
    assert (turned.warns, turned.fix) == (
        True,
        "If its rows are the methods, pass method='Wobble'.",
    )
    assert winners(csv(text, method="Wobble")) == ["south"]


@pytest.mark.parametrize("above", ["The lower the better.", "Smaller values are better."])
def test_a_caption_reaches_every_column_whose_name_says_little(tmp_path, directions, above):
    rows = [
        "|Model|Sway (%)|Score|MMLU|F1|",
        "|-|-|-|-|-|",
        "|a|4.1|2.6|8.3|.7|",
        "|b|2.7|1.4|5.2|.8|",
    ]
    (tmp_path / "r.md").write_text("\n".join([above, "", *rows]))
    assert [*directions(score(tmp_path / "r.md")).values()] == [*["lower?"] * 3, "higher"]


def test_a_metric_in_the_corner_speaks_for_the_columns(csv, directions):
    assert directions(csv("PPL,north,south\nsmall,5.6,6.2\nlarge,3.5,3.9")) == {
        "north": "lower?",
        "south": "lower?",
    }


@pytest.mark.parametrize(
    "header", ["GPU-hr ↓", "A100-h ↓", "TPU-days ↓", "Calls ↓", "Sparsity (%)"]
)
def test_a_cost_under_an_unusual_name(frame, header):
    scores = score(frame.assign(**{header: [41.3, 63.7, 80.9]}))
    assert scores.schema.properties[header].group == "resources"


@pytest.mark.parametrize(
    ("text", "method"),
    [
        ("how it went,lr,acc\nit spiked early on,.1,.7\nlooks fine to me,.2,.8", ("lr",)),
        ("model,quantizer,acc\nm,near,.7\nm,far,.8", ("quantizer",)),
        ("library,backend,acc\nt,eager,.7\nt,compiled,.8", ("backend",)),
        ("experiment,lr,acc\ngrid,.1,.7\ngrid,.2,.8", ("lr",)),
        ("Held-out Set,Recipe,acc\nx,a,.1\nx,b,.2\ny,a,.3\ny,b,.4\nz,a,.5\nz,b,.6", ("Recipe",)),
        ("Methods,Model,acc\na,,.7\nb,,.8\nc,weights,.9", ("Methods",)),
    ],
)
def test_prose_a_constant_a_test_set_or_a_gap_is_no_method(csv, text, method):
    assert csv(text).schema.method == method


@pytest.mark.parametrize(
    ("f1", "expected"),
    [([0.71, 0.73, 0.69, 0.81, 0.8, 0.82], 0.81), ([0.5, 0.6, 0.7, 0.6, 0.7, 0.9], 0.9)],
)
def test_iterations_are_a_history_only_where_something_improves(f1, expected):
    scores = score({"model": [*"aaabbb"], "iteration": [1, 2, 3] * 2, "f1": f1})
    assert scores.measurements["f1"].iloc[1] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("leaves", "rows"), [([117, 121, 109, 57, 61, 58], 2), ([16, 32, 64, 8, 4, 128], 6)]
)
def test_a_count_that_differs_between_seeds_is_an_outcome(leaves, rows):
    f1 = [0.71, 0.72, 0.73, 0.81, 0.82, 0.8]
    table = {"model": [*"aaabbb"], "seed": [0, 1, 2] * 2, "n_leaves": leaves, "f1": f1}
    assert len(score(table).table) == rows


def test_mlperfs_units_give_each_result_its_direction(csv):
    lines = ["Platform,Model,Scenario,Performance_Result,Performance_Units"]
    for system, latency, speed in (("quick", 1.2, 900.5), ("slow", 2.2, 400.5)):
        lines += [
            f"{system},resnet,SingleStream,{latency},Latency (ms)",
            f"{system},resnet,Offline,{speed},Samples/s",
            f"{system},resnet,Server,{speed - 50},Queries/s",
        ]
    assert winners(csv("\n".join(lines))) == ["quick"] * 3


def test_jmh_compares_within_each_size_and_mode(csv, directions):
    lines = ["Benchmark,Mode,Score,Score Error (99.9%),Unit,Param: size"]
    for size in (10, 1000):
        lines += [f"a,avgt,{size * 1.5},.4,us/op,{size}", f"b,avgt,{size * 2.5},.1,us/op,{size}"]
        lines += [
            f"a,thrpt,{9000 / size},.4,ops/s,{size}",
            f"b,thrpt,{5000 / size},.1,ops/s,{size}",
        ]
    scores = csv("\n".join(lines))
    assert (winners(scores), directions(scores)) == (
        ["a"] * 4,
        {"us/op": "lower", "ops/s": "higher"},
    )


def test_the_closing_test_of_a_log_is_no_epoch(csv):
    scores = csv("epoch,val_acc,test_acc\n0,.71,\n1,.83,\n2,.79,\n3,,.82")
    assert scores.table["method"].tolist() == ["epoch=0", "epoch=1", "epoch=2"]


def test_the_largest_float_stands_for_infinity(frame, notices):
    scores = score(frame.assign(psnr=[31.5, 30.2, sys.float_info.max]))
    assert notices(scores)["infinite"].columns == ("psnr",)


def test_trials_that_a_scheduler_stopped_do_not_compete():
    trials = {"training_iteration": [20, 20, 2, 8], "time_total_s": [22.5, 24.5, 2.4, 9.5]}
    trials |= {"config/lr": [0.1, 0.2, 0.3, 0.4], "accuracy": [0.81, 0.85, 0.62, 0.9]}
    assert score(trials).table["method"].tolist() == ["lr=0.1", "lr=0.2", "lr=0.4"]
    assert len(score(trials, keep_failed=True).table) == 4


def test_failed_cells_are_found_in_any_shape(frame):
    frame = frame.assign(latency_ms=["30", "OOM", "n/a"])
    for data in (frame, frame.melt("model", var_name="metric"), frame.set_index("model").T):
        failed = outcome_of(score(data)).evaluations.table.failed_cells
        assert {name: rows.tolist() for name, rows in failed.items()} == {"latency_ms": [1]}


def test_a_status_that_is_failed_throughout_is_still_a_status():
    runs = pd.DataFrame(
        {"model": [*"abc"], "status": ["failed", "OOM", "timeout"], "s": [1.5, 2, 3]}
    )
    assert outcome_of(score(runs, keep_failed=True)).evaluations.table.unfinished.all()


def test_a_cost_that_failed_throughout_stays_a_property(frame):
    read = outcome_of(score(frame.assign(memory="OOM"), keep_failed=True)).evaluations.table
    assert read.failed_cells["memory"].tolist() == [0, 1, 2]
