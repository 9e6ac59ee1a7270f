"""What a column's name says about it."""

import warnings

import pandas as pd
import pytest

from strep_widgets import StrepWarning, score


def read(header, values=(0.31, 0.52, 0.73)):
    frame = pd.DataFrame({"model": ["a", "b", "c"], header: values, "MMLU": [41.0, 62.5, 50.2]})
    return score(frame).schema


def each(**by_answer):
    return [
        (header, *answer.split("_"))
        for answer, headers in by_answer.items()
        for header in map(str.strip, headers.split(";"))
    ]


@pytest.mark.parametrize(
    ("header", "group", "better"),
    each(
        quality_higher="""val/Top-1; metrics.f1Score; Acc@5; mAP50-95; rougeL; pass@1; nDCG@10; R2;
            mIoU (%); PSNR; episode_reward_mean; TPR@FPR=1%; rank correlation; Précision; foo ↑""",
        quality_lower="""val_loss; Top-1 Error (%); test-clean WER; sMAPE; FID score; ppl; ECE;
            dice_loss; energy MAE (meV); price_mape; ranking loss; demographic_parity_difference;
            pass_fail_rate; foo (lower is better)""",
        resources_lower="""TT (Sec); latency_p95; ms/img; seconds_per_sample; Speed (ms); GFLOPs;
            #Params (M); peak_memory_mb; J/token; CO₂ (kg); $/1M tokens; time_to_accuracy; NFE;
            median seconds""",
        resources_higher="""samples_per_sec; tok/s; Inf time (fps); speedup; GFLOPS/W;
            tokens per joule; memory bandwidth; inference rate (Hz)""",
    ),
)
def test_a_known_name_gives_group_and_direction(header, group, better):
    found = read(header).properties[header]
    assert (found.group, found.better, found.guessed) == (group, better, False)


@pytest.mark.parametrize(
    ("header", "better"),
    each(
        higher="""1-WER; error reduction; FLOPs reduced; battery life (h); survival time; zorp;
            time to failure; cost-effectiveness; RoBERTa; TFLOP/s""",
        lower="accuracy drop; toxicity_score; gap (%); p99; TFLOPS",
    ),
)
def test_a_doubtful_name_is_marked_as_guessed(header, better):
    found = read(header).properties[header]
    assert (found.better, found.guessed) == (better, True)


@pytest.mark.parametrize(
    ("header", "reason"),
    [
        *[(h, "a setting") for h in ("lr", "loss_weight", "time_limit", "keep_prob", "params.C")],
        *[(h, "a spread") for h in ("acc_std", "error_bar")],
        *[(h, "a rank, which follows from other columns") for h in ("Rank", "rank_test_r2")],
        ("seed", "tells repeats apart"),
        ("run_id", "identifies the run"),
        ("Unnamed: 0", "an identifier"),
        ("best_epoch", "neither higher nor lower is clearly better"),
        ("zorp", "whole numbers with no known name"),
    ],
)
def test_other_numbers_are_ignored_with_a_reason(header, reason):
    assert read(header, [3, 1, 2]).ignored == {header: reason}


@pytest.mark.parametrize(
    ("header", "label", "unit", "icon"),
    [
        ("val/acc", "Validation accuracy", "fraction", "accuracy"),
        ("metrics.f1Score", "F1 score", "fraction", "accuracy"),
        ("top1", "Top-1 accuracy", "fraction", "accuracy"),
        ("latency_ms", "Latency", "ms", "time"),
        ("Latency (ms/token)", "Latency (per token)", "ms", "time"),
        ("Tokens/sec", "Tokens/sec", "tokens/s", "speed"),
        ("#Params (M)", "Params", "millions", "parameters"),
        ("energy_kwh", "Energy", "kWh", "energy"),
        ("model_size_mb", "Model size", "MB", "size"),
        ("autoattack_acc", "AutoAttack accuracy", "fraction", "robustness"),
    ],
)
def test_label_unit_and_icon(header, label, unit, icon):
    found = read(header).properties[header]
    assert (found.label, found.unit, found.icon) == (label, unit, icon)
    assert found.description.endswith(".")


def test_an_ordinary_table_raises_no_warning(frame):
    ordinary = frame.assign(params=[25e6, 5e6, 1e6], f1=[0.8, 0.7, 0.75], energy_j=[3.0, 2, 1])
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert len(score(ordinary).schema.properties) == 5


def test_guesses_give_one_warning_with_the_correcting_line(frame, directions):
    odd = frame.assign(zorp=[0.11, 0.52, 0.33], blip=[1.5, 2.25, 0.75])
    with pytest.warns(StrepWarning) as caught:
        score(odd)
    assert len(caught) == 1
    assert "better={'zorp': 'lower', 'blip': 'lower'}" in str(caught[0].message)
    corrected = directions(score(odd, better={"zorp": "lower"}))
    assert (corrected["zorp"], corrected["blip"]) == ("lower", "higher?")


def test_values_overrule_a_name():
    assert read("precision", [16, 32, 8]).ignored == {"precision": "a setting"}
    assert read("time", [1.70e9, 1.71e9, 1.72e9]).ignored == {"time": "a date"}
    assert read("speed", ["3 ms", "4 ms", "5 ms"]).properties["speed"].better == "lower"
    negated = read("mse", [-3.5, -2.5, -1.5]).properties["mse"]
    assert (negated.better, negated.guessed) == ("higher", True)


def test_gflops_among_timings_may_be_a_speed(csv, directions):
    scores = csv("name,time,GFLOPS\nnaive,9.5,1.2\ntiled,1.5,7.6")
    assert directions(scores) == {"time": "lower", "GFLOPS": "higher?"}


def test_a_power_below_1_may_be_that_of_a_statistical_test(csv, directions):
    assert directions(csv("name,time,power\nt,9.5,.8\nU,1.5,.7"))["power"] == "lower?"
    assert directions(csv("name,acc,power\na,.9,.8\nb,.8,.7"))["power"] == "lower"
