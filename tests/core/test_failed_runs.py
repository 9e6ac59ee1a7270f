"""A run that ran out of memory or time, or crashed, never looks cheap or good."""

import numpy as np
import pandas as pd
import pytest
from core.tables import kinds, near, notice, ranks

from strep_widgets import Property, StrepError, analysis, score
from strep_widgets.core.failures import failure_notes
from strep_widgets.core.scores import outcome_of

MEMORY = pd.DataFrame(
    {
        "model": [*"abcd"],
        "accuracy": [0.91, 0.92, 0.8, 0.75],
        "latency_ms": [90.0, 2, 40, 35],
        "memory_mb": ["4000", "OOM", "900", "800"],
    }
)


def notes(scores):
    return failure_notes(outcome_of(scores).evaluations).at(slice(None)).tolist()


@pytest.mark.parametrize(
    "options", [{}, {"scale": "ratio"}, {"missing": "skip"}, {"keep_failed": True}], ids=str
)
def test_a_row_whose_cost_says_that_it_failed_has_no_score_and_is_in_no_pick(options):
    scores = score(MEMORY, **options)
    assert scores.table.loc[1, ["score", "rank", "rating", "quality_rating"]].isna().all()
    assert scores.measurements["accuracy"][1] == 0.92
    assert notes(scores) == ["", "The run failed (Memory)", "", ""]
    assert "'b'" in notice(scores, "failed_cells").finding
    assert "b" not in analysis.shortlist(scores)["method"].tolist()
    assert not analysis.pareto(scores)[1] and analysis.robustness(scores)["win_share"][1] == 0
    assert analysis.to_win(scores, "b")["needed"].isna().all()


def test_across_datasets_it_counts_as_a_failure():
    sound = MEMORY.assign(dataset="y", memory_mb=["4000", "700", "900", "800"])
    scores = score(pd.concat([MEMORY.assign(dataset="x"), sound]))
    for on in ("score", "latency_ms"):
        assert analysis.across_datasets(scores, on=on).loc["b", "failures"] == 1


def seeds(*times, **options):
    frame = pd.DataFrame({"model": [*"aaabbb"], "seed": [0, 1, 2] * 2, "time_s": times})
    return score(frame.assign(accuracy=[0.8, 0.81, 0.82, 0.9, 0.3, 0.92]), **options)


def test_a_failed_seed_is_left_out_and_its_method_marked():
    scores = seeds("5", "6", "7", "8", "timeout", "9")
    assert scores.measurements["accuracy"].tolist() == near([0.81, 0.91])
    assert notes(scores) == ["", "1 of 3 runs failed"]
    assert "'b' rests on 2 of 3" in notice(scores, "fewer_repeats").finding


def test_keep_failed_keeps_a_failed_seed_among_sound_ones():
    scores = seeds("5", "6", "7", "timeout", "8", "9", keep_failed=True)
    assert scores.measurements["accuracy"].tolist() == near([0.81, 2.12 / 3])
    assert all(ranks(scores)) and notes(scores)[1].startswith("A run failed")


def test_seeds_that_fail_in_different_cells_leave_no_sound_run():
    frame = pd.DataFrame({"model": [*"aabb"], "seed": [0, 1] * 2, "f1": [0.5, 0.6, 0.9, 0.9]})
    cells = {"accuracy": ["0.8", "0.7", "crashed", "0.9"], "time_s": ["5", "6", "1", "timeout"]}
    assert ranks(score(frame.assign(**cells))) == [1, 0]


@pytest.mark.parametrize("keep_failed", [False, True])
def test_a_method_whose_every_seed_failed_has_no_rank(keep_failed):
    scores = seeds("5", "6", "7", "timeout", "timeout", "timeout", keep_failed=keep_failed)
    assert ranks(scores) == [1, 0]
    assert notes(scores)[1].startswith("All 3 runs failed")


@pytest.mark.parametrize(
    ("columns", "crashed"),
    [
        ({"mae": [0.1, 2, 9, 0], "r2": [0.9, 0.6, 0.2, 0]}, True),
        ({"rmse": [3.0, 3.4, 4.1, 0]}, True),
        ({"mae": [1.1, 3, 9, 0], "rmse": [1.5, 4, 14, 0]}, True),
        ({"wer": [0.21, 0.25, 0.3, 0]}, True),
        ({"mae": [0.1, 2, 9, 0], "r2": [0.9, 0.6, 0.2, 1]}, False),
        ({"rmse": [3.0, 3.4, 4.1, 0], "r2": [0.7, 0.6, 0.5, 1]}, False),
        ({"mae": [2, 2.2, 3, 0], "rmse": [3, 3.4, 4.1, 0.2]}, False),
        ({"error_rate": [0.02, 0.02, 0.03, 0]}, False),
        ({"errors": [2, 2, 3, 0]}, False),
    ],
    ids=str,
)
def test_errors_that_are_all_zero_are_a_crash_unless_they_are_believable(columns, crashed):
    frame = pd.DataFrame({"model": [*"abcd"], "time_s": [3, 5, 4, 0.1], **columns})
    scores = score(frame)
    assert ("crashed" in kinds(scores), len(scores.table)) == (crashed, 4 - crashed)
    assert not crashed or "keep_failed=True" in notice(scores, "crashed").fix
    assert len(score(frame, keep_failed=True).table) == 4


@pytest.mark.parametrize("whole", [1, 100])
def test_a_proportion_of_known_size_has_binomial_noise(whole):
    frame = pd.DataFrame({"model": [*"ab"], "accuracy": np.multiply([0.91, 0.9], whole)})

    def tied(samples):
        scores = score(frame, properties={"accuracy": Property(samples=samples)})
        return analysis.noise(scores)["tied"].all()

    # Two proportions of 0.9 differ by a point, at 95 %, from about 6,600 cases each.
    assert [tied(samples) for samples in (None, 100, 5000, 9000)] == [False, True, True, False]


def test_samples_are_a_count_and_for_proportions():
    for bad in (0, 2.5, "100", True):
        with pytest.raises(StrepError, match="whole number"):
            Property(samples=bad)
    with pytest.raises(StrepError, match="'latency_ms' holds 900"):
        score(MEMORY.assign(latency_ms=900), properties={"latency_ms": Property(samples=10)})


def test_a_failed_seed_marks_the_variant_that_it_belongs_to():
    frame = pd.DataFrame({"model": "a", "batch_size": [1, 1, 8, 8], "seed": [0, 1] * 2})
    frame = frame.assign(accuracy=0.8, memory_mb=["5", "6", "40", "OOM"])
    assert notes(score(frame, method="model")) == ["", "1 of 2 runs failed"]


def with_a_crash(**marks):
    """The last run of "b" would bring its mean under 10 ms."""
    runs = {"model": [*"aaabbb"], "seed": [0, 1, 2] * 2, "accuracy": [0.9] * 3 + [0.97, 0.97, 0.1]}
    marks = {name: [sound] * 5 + [failed] for name, (sound, failed) in marks.items()}
    return pd.DataFrame(runs | {"latency_ms": [5, 5.1, 5, 12, 12.2, 0.3]} | marks)


@pytest.mark.parametrize(
    "frame",
    [
        with_a_crash(exit_code=(0, 255)),
        with_a_crash(exit_status=("ok", "failed")),
        with_a_crash(ExitCode=("0:0", "0:9")),
        with_a_crash(State=("COMPLETED", "CANCELLED by 1234")),
        with_a_crash(State=("COMPLETED", "OUT_OF_ME+")),
        with_a_crash(status=("ok", "Failed (exit 1)")),
        with_a_crash(status=(0, 137)),
        with_a_crash(error_type=(None, "RateLimitError")),
        with_a_crash(returncode=(0, -9)),
        with_a_crash(status_code=(200, 500)),
        with_a_crash(error=("", "MemoryError")),
        with_a_crash(error=(None, "CUDA out of memory")),
        with_a_crash(exception=("none", "ValueError: bad shape")),
        with_a_crash(timed_out=(False, True)),
        with_a_crash(is_finished=("yes", "no")),
        with_a_crash(success=(True, False)).replace(0.3, 0),
        with_a_crash().replace({0.3: 0, 0.1: 0}),
    ],
)
def test_a_crash_is_known_by_its_usual_marks(frame):
    scores = score(frame)
    assert scores.measurements.iloc[1].tolist() == pytest.approx([0.97, 12.1])
    assert notice(scores, "fewer_repeats").warns
    assert score(frame, keep_failed=True).measurements["accuracy"].iloc[1] < 0.7


@pytest.mark.parametrize(
    "frame",
    [
        with_a_crash(error=("typo", "swap")),
        with_a_crash(error=("", "0.12")),
        with_a_crash(error_type=("none", "typo")),
        with_a_crash(status=(0, 1)),
        with_a_crash(State=("COMPLETED", "COMPLETI+")),
        with_a_crash(timeout=(60, 120)),
        with_a_crash(status_code=(200, 201)),
        with_a_crash().replace(0.1, 0),
    ],
)
def test_other_columns_of_such_names_mark_no_crash(frame):
    assert not {"unfinished", "crashed"} & {*kinds(score(frame))}


def test_an_unsolved_task_is_scored_with_a_warning():
    scores = score(with_a_crash(success=(True, False)))
    assert scores.measurements["accuracy"].iloc[1] == pytest.approx(0.68)
    assert notice(scores, "unsuccessful").warns
