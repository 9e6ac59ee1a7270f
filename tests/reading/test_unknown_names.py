"""What is made of columns whose names the vocabulary lacks, and of methods in the header."""

import pandas as pd
import pytest

from strep_widgets import score

VALUES = [0.712, 0.534, 0.861, 0.645]


def beside_bleu(header, values=VALUES, models="abcd"):
    bleu = [31.2, 33.4, 32.1, 29.9]
    return score(pd.DataFrame({"model": [*models], "BLEU": bleu, header: values}))


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        *((h, "lower?") for h in ("Confab %", "unserved", "misrouted", "sla_viol", "Non-Resp %")),
        *((h, "lower?") for h in ("no_match", "confabulation score", "t_fit", "avg_output_tokens")),
        *((h, "higher?") for h in ("error_free_rate", "non_toxic_rate", "RMSD<2", "validate")),
        *((h, "higher") for h in ("No F1", "S_alpha", "Throughput/Mb", "Rank@1", "SECS")),
        *((h, "higher") for h in ("P95 Tokens/s", "p90 tok/s", "POS accuracy")),
        *((h, "lower") for h in ("position error", "p95 (ms)", "AUC (lower is better)", "WER ↓")),
        ("AUC ↓", "lower?"),
        *((h, "lower") for h in ("No. errors", "secs", "ms_post", "false_alarms_per_hour")),
    ],
)
def test_the_words_of_a_name_give_its_direction(header, expected, directions):
    assert directions(beside_bleu(header))[header] == expected


def test_whole_numbers_are_scored_if_unwelcome_and_else_pointed_out(directions, notices):
    counts = [137, 412, 251, 193]
    assert directions(beside_bleu("evictions", counts))["evictions"] == "lower?"
    assert notices(beside_bleu("zorps", counts))["unscored"].warns
    assert not notices(beside_bleu("zorps", [12, 48, 24, 12]))["unscored"].warns


def test_the_authors_own_row_is_taken_to_be_best(directions):
    assert directions(beside_bleu("zorp", models=["a", "b (ours)", "c", "d"]))["zorp"] == "lower?"
    assert directions(beside_bleu("zorp", models=["a", "b", "c (ours)", "d"]))["zorp"] == "higher?"


def test_a_caption_spells_out_an_acronym(tmp_path, directions):
    path = tmp_path / "table.tex"
    path.write_text(
        r"\begin{table}\caption{Results. QZ is the mean latency; acc in per cent.}"
        r"\begin{tabular}{lrr}model & QZ & acc\\ a & 1.3 & 71\\ b & 2.9 & 74"
        r"\end{tabular}\end{table}"
    )
    assert directions(score(path)) == {"QZ": "lower?", "acc": "higher"}


def test_an_error_in_decibels_is_not_negated(directions):
    assert directions(beside_bleu("NMSE", [-12.3, -20.1, -8.8, -15.2]))["NMSE"] == "lower"


def test_a_mean_of_folds_is_scored_in_their_place(csv):
    folds = "model,split0_test_score,split1_test_score,mean_test_score,time\n"
    scores = csv(folds + "a,.5,.7,.6,3\nb,.8,.6,.7,2\nc,.9,.7,.8,4")
    assert [*scores.schema.properties] == ["mean_test_score", "time"]


def test_what_all_methods_share_on_a_dataset_describes_it(csv):
    scores = csv("dataset,model,zorp,acc\nx,a,.123,.7\nx,b,.123,.8\ny,a,.377,.6\ny,b,.377,.9")
    assert [*scores.schema.properties] == ["acc"]


def test_a_score_among_scores_may_have_a_settings_name(csv):
    scores = csv(
        "arch,Head,Neckline,Elbow,Wrist,Hip,Knee\n"
        "a,96.4,95.3,89.1,83.2,88.4,84.1\nb,96.9,95.9,89.5,84.4,88.3,84.5"
    )
    assert "Head" in scores.schema.properties


def test_a_first_column_of_names_goes_before_settings(csv):
    assert csv("name_gpu,num_gpu,fps\nx,1,30\ny,2,70\nz,1,45").schema.method == ("name_gpu",)


@pytest.mark.parametrize(
    ("text", "methods", "properties"),
    [
        ("instance,zp_time,zp_gap,qx_time,qx_gap\ni,1,.2,3,.1\nj,2,.4,5,.3", "zp qx", "time gap"),
        (
            "xgb_rmse,xgb_cv_rmse,svr_rmse,svr_cv_rmse\n3,4,5,6",
            "xgb svr",
            "rmse cv_rmse",
        ),
        ("BC,MAE (cls),MAE (qtm),MAE ratio\nu,.2,.3,1.5\nv,.1,.4,4", "cls qtm", "MAE"),
        ("n,cpu_ms,gpu_ms\n100,1.5,.7\n1000,14.2,.9", "cpu gpu", "ms"),
        ("Kernel,Sort,std::simd,zorp\nu,p,1.13,1.07\nv,q,1.74,1.81", "std::simd zorp", "u v"),
        ("n,quicksort,zorp\n10,1.5,1.7\n20,3.2,3.9", "quicksort zorp", "value"),
        ("fold,LR,RF\n1,.81,.85\n2,.8,.84\n3,.82,.86", "LR RF", "value"),
        ("dataset,Zp_cut (F1),Qx_cut (F1)\nx,.1,.2\ny,.3,.4", "Zp_cut Qx_cut", "F1"),
        ("metric,GRU4Rec,SASRec\nHR@5,.10,.13\nNDCG@5,.06,.08", "GRU4Rec SASRec", "HR@5 NDCG@5"),
    ],
)
def test_methods_are_found_in_the_headers(csv, text, methods, properties):
    scores = csv(text)
    assert scores.table["method"].unique().tolist() == methods.split()
    assert [*scores.schema.properties] == properties.split()
    pd.testing.assert_frame_equal(csv(text, schema=scores.schema).table, scores.table)


def test_crossed_headers_can_be_turned_back_and_given_roles(csv, notices):
    text = "instance,zp_time,qx_time,speedup\ni,1,3,3\nj,2,5,2.5"
    assert notices(csv(text))["left_out"].columns == ("speedup",)
    assert notices(csv(text))["turned"].warns
    assert csv(text, method="instance").table["method"].tolist() == ["i", "j"]
    assert csv(text, dataset="instance").table["method"].unique().tolist() == ["zp", "qx"]


@pytest.mark.parametrize(
    "text",
    [
        "model,iris_acc,zorp_acc\na,.7,.8\nb,.6,.9",
        "dataset,train_time,test_time\nx,1,3\ny,2,5",
        "lr,entity_f1,relation_f1\n.1,.7,.8\n.01,.6,.9",
        "ablation,head_acc,tail_acc\nfull,.7,.8\nbare,.6,.9",
    ],
)
def test_the_parts_of_a_measurement_are_no_methods(csv, notices, text):
    assert "turned" not in notices(csv(text))


def test_a_path_through_settings_ends_in_a_setting(csv):
    scores = csv("model,meta.run_parameters.iou,meta.param_count,mAP\na,.7,9,.5\nb,.6,4,.4")
    assert [*scores.schema.properties] == ["meta.param_count", "mAP"]


def test_text_that_tells_the_rows_apart_goes_before_numbers(csv):
    scores = csv("Configuration,FR@5,LR@5\nAgent,.8458,.6583\nRAG,.7875,.4917\nPack,.4271,.2375")
    assert (scores.schema.method, [*scores.schema.properties]) == (
        ("Configuration",),
        ["FR@5", "LR@5"],
    )


def test_values_as_high_as_an_accuracy_are_no_error(csv, directions):
    assert directions(csv("model,Veh_L2,mAP\na,71.9,69.1\nb,73.4,71.9"))["Veh_L2"] == "higher?"
    assert directions(csv("model,Veh_L2,mAP\na,1.9,69.1\nb,3.4,71.9"))["Veh_L2"] == "lower?"


def test_a_chart_from_weights_and_biases_is_the_history_of_its_runs(csv):
    columns = [f"{run} - loss{end}" for run in ("a-b-1", "c-d-2") for end in ("", "__MIN", "__MAX")]
    rows = [f"{step}" + f",{3 / step}" * 3 + f",{6 / step}" * 3 for step in (1, 2, 3)]
    scores = csv("\n".join([",".join(["Step", *columns]), *rows]))
    assert scores.table["method"].tolist() == ["a-b-1", "c-d-2"]
    assert scores.measurements["loss"].tolist() == [1, 2]


def test_workloads_are_timed_unless_they_are_a_few_among_other_tasks(csv, directions):
    assert directions(csv("lib,insert,parse\na,13.1,2.4\nb,7.7,9.1"))["parse"] == "lower?"
    assert directions(csv("lib,join,zorp,blip\na,13.1,2.4,3.3\nb,7.7,9.1,4.1"))["join"] == "higher?"


def test_counts_and_tests_beside_a_result_are_neither_scored_nor_settings(csv):
    scores = csv("model,tp,fp,p,delta_vs_base,acc\na,86,12,.004,.1,.9\na,67,31,.7,.03,.8")
    assert [*scores.schema.properties] == ["fp", "acc"]
    assert "tp=" not in "".join(scores.table["method"])


@pytest.mark.parametrize(
    "text",
    [
        "What,Zorp,Blip\nbuild,394 ms,489 ms\nfound,96.1%,67.5%\nindex,12 MB,31 MB",
        "Site,Zorp,Blip,Cases\nu,.41,.33,487\nv,.82,.84,455",
        "What,Zorp,Blip,Speedup (a vs b)\nu,.07,.23,3.3x faster\nv,.33,.88,2.7x faster",
    ],
    ids=["a unit for each row", "a count beside them", "a column that compares them"],
)
def test_two_rivals_side_by_side_are_turned(csv, text):
    assert csv(text).table["method"].tolist() == ["Zorp", "Blip"]


def test_an_unknown_name_may_hold_its_spread(csv):
    scores = csv("model,QZ (mean ± std),acc\na,.41 ± .02,.9\nb,.37 ± .01,.8")
    assert "QZ (mean ± std)" in scores.schema.properties


def test_a_state_that_is_no_runs_divides_the_table():
    states, errors = ["calm", "calm", "rough", "rough"], [1.2, 1.5, 6.1, 5.2]
    scores = score(pd.DataFrame({"sea state": states, "model": [*"abab"], "RMSE": errors}))
    assert scores.schema.dataset == ("sea state",)


def test_a_captions_clause_about_one_column_yields_to_that_about_the_rest(tmp_path, directions):
    (path := tmp_path / "table.tex").write_text(
        r"""\begin{table}\begin{tabular}{lrr} Model & Loss & Zorp \\ a & 3.1 & 6.2 \\ b & 3.4 & 6.9
        \end{tabular}\caption{Results. The loss is ours, and lower is better; higher is better
        elsewhere.}\end{table}"""
    )
    assert directions(score(path)) == {"Loss": "lower", "Zorp": "higher?"}
