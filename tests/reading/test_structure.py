"""What the shape of a table says, where its names do not."""

import numpy as np
import pandas as pd
import pytest

from strep_widgets import StrepError, export, score
from strep_widgets.core.errors import NoResultsYet

TREES = ["ash", "beech", "larch", "yew"]


def winners(scores):
    return scores.table.query("rank == 1")["method"].tolist()


def race(**more):
    return pd.DataFrame({"model": TREES, "f1": [0.71, 0.74, 0.77, 0.83], **more})


def crossed(column, values, **more):
    rows = [(name, value) for value in values for name in TREES]
    table = pd.DataFrame(rows, columns=["model", column])
    return table.assign(f1=0.513 + np.arange(len(table)) / 50, **more)


def test_text_crossed_with_the_methods_divides_the_comparisons(notices):
    table = crossed("habitat", ["bog", "dune"])
    scores = score(table)
    assert (scores.schema.dataset, winners(scores)) == (("habitat",), ["yew", "yew"])
    assert notices(scores)["crossed"].warns
    assert "attributes=['habitat']" in notices(scores)["crossed"].message
    assert winners(score(table, attributes=["habitat"])) == ["yew (habitat=dune)"]
    assert score(crossed("distil", ["with", "without"])).schema.dataset == ()


def test_numbers_that_every_method_was_run_at_are_no_measurement(notices):
    sized = crossed("size", [100, 5000]).rename(columns={"f1": "time_ms"})
    assert score(sized).schema.dataset == ("size",)
    scores = score(crossed("distance", [3, 7]))
    assert (list(scores.schema.properties), winners(scores)) == (["f1"], ["yew (distance=7)"])
    assert "distance" in notices(scores)["grid"].columns


@pytest.mark.parametrize(
    ("column", "values"), [("l1", [0.3, 0.001, 0.01, 0.0001]), ("mix", [0.85, 0.6, 0.35, 0.1])]
)
def test_values_on_a_grid_are_a_setting_until_a_rule_names_them(column, values, notices):
    table = race(**{column: values})
    scores = score(table)
    assert (list(scores.attributes), winners(scores)) == ([column], ["yew"])
    assert notices(scores)["grid"].warns == (column == "mix")  # only that would crown another
    assert column in score(table, limits={column: (None, 0.5)}).schema.properties
    assert column in score(table, weights={column: 1, "f1": 1}).schema.properties


def test_measured_decimals_are_scored_whatever_their_name():
    columns = {"Chat": [61.2, 66.4, 70.1, 72.9], "Trivia": [41.7, 48.3, 52.2, 77.5]}
    columns |= {"Code": [45.3, 49.1, 55.8, 57.4], "Context": [44.8, 51.6, 49.3, 60.7]}
    columns |= {"Riddles": [43, 58, 61, 67]}
    scores = score(pd.DataFrame({"model": TREES, **columns, "blocks": [12, 24, 48, 96]}))
    assert list(scores.schema.properties) == list(columns)


def test_ticks_name_the_rows_of_an_ablation(csv):
    names = csv("gate,skip,mIoU\n,,70.1\n✓,,71.3\n✓,✓,72.4").table["method"]
    assert names.tolist() == ["defaults", "gate=✓", "gate=✓, skip=✓"]


def history(**more):
    curves = {"ash": (0.6, 0.9, 0.7), "beech": (0.5, 0.6, 0.8), "larch": (0.4, 0.5, 0.6)}
    rows = [(name, step, f1) for name, own in curves.items() for step, f1 in enumerate(own)]
    return pd.DataFrame(rows, columns=["model", "epoch", "f1"]).assign(**more)


def test_the_last_values_of_a_history_count(notices):
    table = history(lr=[0.1, 0.05, 0.01] * 3, memory_mb=[50, None, None] * 3)[::-1]
    scores = score(table)
    assert scores.measurements.to_dict("list") == {"f1": [0.6, 0.8, 0.7], "memory_mb": [50] * 3}
    assert scores.table.index.tolist() == [8, 5, 2]
    assert notices(scores)["history"].warns  # 'ash' was best on the way
    assert len(score(history(), repeats="keep").table) == 9
    assert len(score(history().rename(columns={"epoch": "epochs"})).table) == 9


def test_the_epochs_at_which_trials_stopped_are_no_history():
    table = history(lr=[0.1, 0.05, 0.01] * 3).assign(epoch=[7, 12, 31, 9, 22, 14, 40, 18, 27])
    assert len(score(table).table) == 9


def test_running_totals_are_never_averaged():
    table = history(energy_kwh=[1, 2, 3, 2, 4, 6, 3, 6, 9]).drop(columns=["epoch", "f1"])
    dated = table.assign(timestamp=pd.date_range("2025-01-01", periods=9, freq="min"))
    elapsed = table.assign(elapsed_s=[10.5, 20.5, 30.5] * 3)
    for data in (dated, elapsed):
        data = data.assign(run_id=data["model"] + "-1")
        assert score(data).measurements["energy_kwh"].tolist() == [3, 6, 9]


def test_rows_that_differ_only_in_a_date_warn(notices):
    table = history().assign(date=["2025-01-06", "2025-01-13", "2025-01-20"] * 3)
    table = table.drop(columns="epoch")
    assert notices(score(table))["dated"].warns
    assert "dated" not in notices(score(table, repeat="date"))


def test_a_log_of_one_run_has_a_row_per_evaluation(csv):
    lines = ["epoch,step,train_loss_step,val_loss"]
    for epoch, loss in enumerate([0.9, 0.4, 0.6]):
        lines += [
            f"{epoch},{10 * epoch + 4},{1 / (epoch + 2)},",
            f"{epoch},{10 * epoch + 9},,{loss}",
        ]
    scores = csv("\n".join(lines))
    assert scores.measurements.to_dict("list") == {"val_loss": [0.9, 0.4, 0.6]}
    assert winners(scores) == ["epoch=1, step=19"]


def test_a_bare_metric_beside_its_validation_twin_is_of_the_training_data(notices):
    table = race(val_f1=[0.69, 0.72, 0.70, 0.715])
    assert winners(score(table)) == ["beech"]
    assert notices(score(table))["training"].warns
    assert list(score(table, weights={"f1": 1, "val_f1": 1}).schema.properties) == ["f1", "val_f1"]


def test_rows_that_sum_up_the_others_must_prove_it():
    table = race(time_s=[3.0, 5.0, 6.0, 10.0]).set_index("model")
    summed = pd.concat([table.agg(["mean", "std"]).round(3), table]).rename_axis("model")
    assert score(summed).table["method"].tolist() == TREES
    pooling = race().assign(model=["Max", "Attention", "Sum", "Mean"])
    assert len(score(pooling).table) == 4


@pytest.mark.parametrize(
    "columns",
    [
        {"start_time_s": 1.76e9 + 90.5 * np.arange(4)},
        {"time of day": ["01:10:00", "09:30:00", "13:05:00", "22:45:00"]},
        {"date": "2025-06-01", "time": ["01:10", "09:30", "13:05", "22:45"]},
    ],
)
def test_a_point_in_time_is_no_duration(columns, notices):
    scores = score(race(**columns))
    assert list(scores.schema.properties) == ["f1"]
    assert notices(scores)["left_out"].columns == (list(columns)[-1],)


def test_a_long_table_pairs_its_metrics_by_their_run(csv, notices):
    rows = ["a,7,f1,.5", "a,8,time,20", "a,8,f1,.7", "a,7,time,10", "b,7,F1,.6", "b,7,time,5"]
    text = "\n".join(["model,id,metric,value", *rows])
    assert csv(text).measurements.to_numpy().tolist() == [[0.5, 10], [0.7, 20], [0.6, 5]]
    assert notices(csv(text.replace(",8,", ",7,")))["unpaired"].warns


def test_a_key_or_a_unit_says_what_the_value_is(csv, directions):
    assert directions(csv("model,key,value\na,mae,2.5\nb,mae,1.5")) == {"value": "lower"}
    assert directions(csv("model,result,unit\na,2.5,ms\nb,1.5,s")) == {"result": "lower"}
    mixed = "model,task,result,unit\na,x,2.5,ms\nb,x,1.5,ms\na,y,70,tokens/s\nb,y,90,tokens/s"
    assert directions(csv(mixed)) == {"ms": "lower", "tokens/s": "higher"}


def test_a_schema_does_not_carry_one_metrics_direction_to_another(notices):
    def of(metric):
        return race(metric=metric).rename(columns={"f1": "value"})

    scores = score(of("auc"), schema=score(of("mae")).schema)
    assert (winners(scores), notices(scores)["other_metric"].warns) == (["yew"], True)
    flipped = score(of("auc"), better={"value": "lower"}).schema
    assert winners(score(of("auc"), schema=flipped)) == ["ash"]


@pytest.mark.parametrize("name", ["macro_f1_score", "score", "coverage"])
def test_an_exported_table_reads_back(tmp_path, name):
    first = score(race(**{name: [0.93, 0.41, 0.77, 0.58]}, latency_ms=[4.5, 3.5, 9.5, 7.5]))
    export.to_csv(first, tmp_path / "board.csv")
    again = score(tmp_path / "board.csv")
    assert list(again.schema.properties) == list(first.schema.properties)
    before, after = (s.table.set_index("method")["score"].to_dict() for s in (first, again))
    assert after == pytest.approx(before)


def test_a_table_with_no_value_yet_is_told_from_one_that_will_never_have_any():
    for waiting in (race()[:0], race().assign(f1=None), {"run": ["a"], "status": ["RUNNING"]}):
        with pytest.raises(NoResultsYet):
            score(waiting)
    with pytest.raises(StrepError) as refusal:
        score({"model": TREES, "colour": "green"})
    assert not isinstance(refusal.value, NoResultsYet)


def test_a_time_that_multiplies_beside_a_rising_cost_is_a_running_total():
    table = history(time_s=[60, 120, 180] * 3, energy_kwh=[1, 2, 3, 2, 4, 6, 3, 6, 9])
    assert score(table.drop(columns="epoch")).measurements["f1"].tolist() == [0.7, 0.8, 0.6]
    # The same costs, but for a setting that explains them.
    sweep = table.rename(columns={"epoch": "batch_size"})
    sweep["date"] = pd.date_range("2025-01-01", periods=9)
    assert len(score(sweep).table) == 9


def test_a_benchmarks_iterations_are_repeats():
    table = history().rename(columns={"epoch": "iteration", "f1": "time_s"})
    assert score(table).measurements["time_s"].round(2).tolist() == [0.73, 0.63, 0.5]


def test_a_table_of_languages_compares_them(csv):
    scores = csv("language,benchmark,time_s\nC,x,1.5\nGo,x,2.5\nC,y,3.5\nGo,y,4.5")
    assert (scores.schema.method, winners(scores)) == (("language",), ["C", "C"])


def test_a_turned_table_keeps_its_horizons(csv):
    rows = ["96,MSE,.31,.42", "96,MAE,.41,.52", "192,MSE,.55,.47", "192,MAE,.63,.58"]
    assert winners(csv("\n".join(["horizon,metric,ash,yew", *rows]))) == ["ash", "yew"]


def test_a_caption_names_the_parts_of_paired_cells(tmp_path, directions):
    rows = ["|Method|near|wide|", "|-|-|-|", "|a|3.6 / 1.3|5.1 / 2.2|", "|b|2.5 / 0.4|3.7 / 1.1|"]
    (tmp_path / "r.md").write_text("\n".join(["AB / XY, lower is better.", "", *rows]))
    scores = score(tmp_path / "r.md")
    names = ["AB (near)", "XY (near)", "AB (wide)", "XY (wide)"]
    assert (directions(scores), winners(scores)) == (dict.fromkeys(names, "lower?"), ["b"])


def test_a_table_of_ours_and_a_baseline_is_turned_and_takes_its_captions_unit(tmp_path):
    rows = ["|Part|Baseline|Ours|", "|-|-|-|", "|front|64.5|26.5|", "|back|45.5|32.5|"]
    (tmp_path / "r.md").write_text("\n".join(["## Latency in milliseconds", "", *rows]))
    scores = score(tmp_path / "r.md")
    assert (winners(scores), scores.schema.properties["front"].unit) == (["Ours"], "ms")


def test_a_source_tells_two_rows_apart(csv):
    names = csv("model,source,f1\na,paper,.7\na,ours,.6").table["method"]
    assert names.tolist() == ["a (source=paper)", "a (source=ours)"]


def test_paired_cells_that_nothing_names_are_numbered_with_a_warning(csv, notices):
    scores = csv("model,near\na,3.6 / 1.3\nb,2.5 / 0.4")
    assert scores.measurements.to_dict("list") == {"near (1)": [3.6, 2.5], "near (2)": [1.3, 0.4]}
    assert notices(scores)["paired_cells"].warns


def test_a_cell_with_fewer_numbers_than_the_others_is_missing(csv):
    scores = csv("model,RMSE (3 / 5 days),acc\na,154 / 334,.9\nb,268 / 499,.8\nc,816,.7")
    assert scores.measurements["RMSE (5 days)"].fillna(0).tolist() == [334, 499, 0]
