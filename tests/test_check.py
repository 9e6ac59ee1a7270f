"""`strep-widgets check` passes only where it has evidence that nothing got worse."""

import json
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from samples import five, seeded

from strep_widgets import StrepModel, export, score


@pytest.mark.parametrize(
    ("after", "options", "status", "said"),
    [
        (five().iloc[::-1], "", 0, "No measurement has changed."),
        (five().replace({0.9: 0.891, 20.0: 22.0}), "", 0, "| +10 % | worse, within 10 % |"),
        (
            five().replace(0.9, 0.89),
            "",
            1,
            "| large | Accuracy | 90.0 % | 89.0 % | −1.1 % | worse by",
        ),
        (five().replace(20.0, 22.1), "", 1, "worse by more than 10 %"),
        (five().replace(20.0, 22.1), "--tolerance 15%", 0, "Tolerance: all 15 %."),
        (five().replace(20.0, 21.0), "--tolerance 0.5 --tolerance latency_ms=1%", 1, "than 1 %"),
        (five().replace(0.9, 0.8), "--tolerance costs=90%", 1, "more than 1 %"),
        (five().replace(20.0, 2.0), "", 0, "better"),
        (five().replace("poor", "a|b"), "", 1, "| poor |  |  |  |  | vanished |"),
        (
            five().replace(5.0, 5.2),
            "--settings s.json",
            1,
            "5.20 ms | +4.0 % | breaks the limit ≤ 5.1 ms",
        ),
        (five().replace(10.0, 10.2), "--settings s.json", 0, "Check passed"),
        (
            five().assign(latency_ms=five().latency_ms.map("{}e-3 s".format)),
            "--settings s.json",
            0,
            "No m",
        ),
    ],
)
def test_check_fails_only_what_it_should(command, after, options, status, said):
    StrepModel(five(), limits={"latency_ms": (None, 5.1)}).save_settings("s.json")
    found, text, _ = command(f"check a.csv b.csv {options}", a=five(), b=after)
    assert found == status and said in text
    assert text.startswith("## Check failed" if status else "## Check passed")


def test_check_passes_what_the_noise_explains(command):
    def repeated(accuracy, spread):
        runs = [(seed, accuracy + spread * (seed - 2)) for seed in range(5)]
        return pd.DataFrame(runs, columns=["seed", "accuracy"]).assign(model="a", latency_ms=3.5)

    status, text, _ = command("check a.csv b.csv", a=repeated(0.8, 0.03), b=repeated(0.77, 0.03))
    assert status == 0 and "worse, within the noise" in text
    assert command("check a.csv b.csv", a=repeated(0.8, 0.003), b=repeated(0.77, 0.003))[0] == 1


def test_check_scores_in_both_tables_what_it_scores_in_either(command):
    before = (
        seeded(12).drop(columns=["f1", "energy_kwh"]).assign(zorp=np.linspace(0.11, 0.97, 12) ** 2)
    )
    after = before.assign(zorp=0)
    assert "zorp" in score(before).schema.properties.keys() - score(after).schema.properties.keys()
    status, text, _ = command("check a.csv b.csv", a=before, b=after)
    assert status == 1 and "−100 %" in text


def with_cells(frame, rows, **cells):
    frame = frame.astype(dict.fromkeys(cells.keys() & set(frame), object))
    for name, value in cells.items():
        frame.loc[rows, name] = value
    return frame


@pytest.mark.parametrize("settings", ["", "--settings s.json"])
@pytest.mark.parametrize(
    ("after", "lost"),
    [
        (with_cells(five(), [1], accuracy=np.nan), "accuracy"),
        (with_cells(five(), [1], latency_ms="OOM"), "latency_ms"),
        (with_cells(five(), [1], latency_ms=np.inf), "latency_ms"),
        (five().assign(latency_ms="timeout"), "latency_ms"),
        (five().drop(columns="latency_ms"), "latency_ms"),
        (five().rename(columns={"accuracy": "hit_rate"}), "accuracy"),
    ],
)
def test_a_lost_measurement_fails_unless_it_is_allowed(command, after, lost, settings):
    StrepModel(five()).save_settings("s.json")
    status, text, _ = command(f"check a.csv b.csv {settings}", a=five(), b=after)
    assert status == 1 and f"| {five().model[1]} | {lost[:7].capitalize()}" in text
    status, text, _ = command(f"check a.csv b.csv {settings} --allow-missing {lost}")
    assert status == 0 and "as allowed" in text


def test_a_table_without_any_measurement_fails(command):
    after = five().assign(accuracy=np.nan, latency_ms=np.nan)
    status, text, _ = command("check a.csv b.csv", a=five(), b=after)
    assert status == 1 and "Accuracy" in text


def seeds():
    return pd.DataFrame(
        {
            "model": [*"aaabbb"],
            "seed": [0, 1, 2] * 2,
            "status": "finished",
            "accuracy": [0.80, 0.81, 0.805, 0.90, 0.905, 0.91],
            "latency_ms": [5.1, 5.0, 5.2, 9.0, 9.3, 9.1],
        }
    )


@pytest.mark.parametrize(
    ("before", "after", "status", "said"),
    [
        (seeds(), with_cells(seeds(), [3, 4], status="failed"), 1, "2 of 3 repeats failed"),
        (seeds(), with_cells(seeds(), [3], accuracy=np.nan), 1, "1 of 3 repeats failed"),
        (seeds(), with_cells(seeds(), [3], latency_ms=np.nan), 1, "1 of 3 repeats failed"),
        (seeds(), with_cells(seeds(), [3], latency_ms="timeout"), 1, "1 of 3 repeats failed"),
        (*(with_cells(seeds(), [n], status="failed") for n in (3, 4)), 1, "1 of 3 repeats failed"),
        (*[with_cells(seeds(), [3], status="failed")] * 2, 0, "No measurement has changed"),
        (seeds(), with_cells(seeds(), [3, 4, 5], status="failed"), 1, "all its runs failed"),
        (seeds(), seeds().drop([3, 4]), 1, "only 1 of 3 repeats"),
        (seeds(), seeds().drop([2, 5]), 0, "only 2 of 3 repeats"),
        (seeds(), with_cells(seeds(), [3], accuracy=0.8), 1, "worse by more than 1 %"),
    ],
)
def test_the_survivors_mean_is_no_evidence(command, before, after, status, said):
    found, text, _ = command("check a.csv b.csv", a=before, b=after)
    assert found == status and said in text


@pytest.mark.parametrize("files", ["a.html b.html", "a.csv b.html", "a.html b.csv"])
@pytest.mark.parametrize(
    ("before", "after", "status", "said"),
    [
        (seeds(), with_cells(seeds(), [3], latency_ms="OOM"), 1, "1 of 3 repeats failed"),
        (seeds(), with_cells(seeds(), [3], latency_ms=np.nan), 1, "1 of 3 repeats failed"),
        (seeds(), seeds().drop([3, 4]), 1, "only 1 of 3 repeats"),
        (*[with_cells(seeds(), [3], status="failed")] * 2, 0, "No measurement has changed"),
        (*[with_cells(seeds(), [3], latency_ms=np.nan)] * 2, 0, "No measurement has changed"),
        (*[seeds().iloc[[0, 1, 2, 3, 4, 5, 5]]] * 2, 0, "No measurement has changed"),
        (seeds().replace(9.0, 6.0), seeds().replace(9.0, 9.9), 0, "worse, within the noise"),
    ],
)
def test_a_report_stands_for_its_table(command, tmp_path, files, before, after, status, said):
    for name, frame in (("a", before), ("b", after)):
        export.to_html(score(frame), tmp_path / f"{name}.html")
    found, text, _ = command(f"check {files}", a=before, b=after)
    assert found == status and said in text


def test_a_time_of_zero_is_no_gain(command):
    status, text, _ = command("check a.csv b.csv", a=five(), b=five().replace(20.0, 0))
    assert status == 1 and "took no time, like a crash" in text


def test_it_names_what_changed_and_is_not_scored(command):
    before = five().assign(num_failed=0, layers=[2, 4, 6, 8, 12])
    text = command("check a.csv b.csv", a=before, b=before.assign(num_failed=[0, 40, 0, 0, 0]))[1]
    assert "not compared: 'num_failed'." in text


def test_an_outcome_that_turns_false_fails(command):
    before = seeds().drop(columns="accuracy").assign(solved=True)
    assert command("check a.csv b.csv", a=before, b=before.assign(solved=False))[0] == 1


def test_no_noise_excuses_five_times_the_tolerance(command):
    before = with_cells(seeds(), [3, 4, 5], latency_ms=[2, 9, 16])
    after = with_cells(seeds(), [3, 4, 5], latency_ms=[7, 14, 21])
    status, text, _ = command("check a.csv b.csv", a=before, b=after)
    assert status == 1 and "more than 5 times 10 %" in text
    assert command("check a.csv b.csv --tolerance costs=12%")[0] == 0


def test_the_spread_of_single_calls_is_no_noise(command):
    before = five().assign(latency_ms_std=five().latency_ms / 2)
    after = before.assign(latency_ms=before.latency_ms * 1.3)
    assert command("check a.csv b.csv", a=before, b=after)[0] == 1


@pytest.mark.parametrize(
    ("name", "before", "after", "status", "said"),
    [
        ("wer", [0.9], [12], 1, "count as the worse"),
        ("wer", [12], [0.9], 1, "count as the worse"),
        ("wer", [0.9], [1.2], 1, "+33 %"),
        ("wer", [1.2], [0.9], 0, "better"),
        ("wer", [0.12, 0.3], [12, 30], 0, "compared in one unit"),
        ("wer", [0.12, 0.3], [12, 33], 1, "+10 %"),
        ("wer", [5, 12], [0.8, 12], 0, "better"),
        ("accuracy", [0.91], [45], 1, "| 91.0 % | 45.0 % |"),
        ("accuracy", [0.91, 0.8], [45, 0.8], 1, "1 regression"),
        ("accuracy", [91, 80], [0.91, 0.8], 0, "compared in one unit"),
        ("loss", [0.05, 0.2, 0.3], [5, 20, 30], 1, "3 regressions"),
        ("accuracy (%)", [90, 80], [0.9, 0.8], 1, "2 regressions"),
        ("latency_ms", [0.5, 0.7, 0.9], [50, 70, 90], 1, "3 regressions"),
    ],
)
def test_a_guess_at_per_cent_never_makes_a_loss_a_gain(command, name, before, after, status, said):
    a, b = (pd.DataFrame({"model": [*"abc"][: len(v)], name: v}) for v in (before, after))
    found, text, _ = command("check a.csv b.csv", a=a, b=b)
    assert found == status and said in text


def test_it_keeps_quiet_on_unchanged_models_and_finds_a_real_loss():
    failing = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks/check_errors.py"))[
        "failing"
    ]
    assert failing(3, "noisy", "Nothing", trials=30) <= 0.2
    assert failing(3, "quiet", "25 % slower", trials=10) == 1


@pytest.mark.parametrize(("after", "status"), [(1.9e6, 0), (2.3e6, 1)])
def test_a_measured_memory_is_noise_within_a_megabyte(command, after, status):
    run = {
        "format": "strep-widgets run",
        "version": 1,
        "method": "a",
        "settings": {},
        "machine": {},
    }
    for name, value in (("a", 1.1e6), ("b", after)):
        figures = {"memory": {"value": value, "unit": "B", "how": "measured"}}
        line = run | {"environment": "here", "status": "finished", "figures": figures}
        Path(f"{name}.jsonl").write_text(json.dumps(line) + "\n")
    assert command("check a.jsonl b.jsonl")[0] == status
