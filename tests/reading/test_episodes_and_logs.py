"""Rows that follow each other: an agent's episodes are averaged, and a log's last values count."""

import numpy as np
import pandas as pd
import pytest

from strep_widgets import score


def episodes(**outcomes):
    runs = {"model": ["big"] * 4 + ["tiny"] * 4, "episode": [0, 1, 2, 3] * 2}
    return pd.DataFrame(runs | {"cost_usd": [5.1, 4.2, 5.5, 4.9, 1.2, 1.1, 1.4, 0.9]} | outcomes)


SOLVED = [0, 1, 1, 1, 0, 0, 0, 1]


@pytest.mark.parametrize(
    "outcome",
    [
        {"success": SOLVED},
        {"reward": SOLVED},
        {"resolved": [*map(bool, SOLVED)]},
        {"correct": ["yes" if solved else "no" for solved in SOLVED]},
        {"reward": [0.9, 0.6, 0.8, 0.7, 0.3, 0.2, 0.4, 0.1]},
    ],
)
def test_episodes_are_averaged(outcome):
    found = score(episodes(**outcome)).measurements[next(iter(outcome))]
    assert found.tolist() == pytest.approx([0.75, 0.25])


def test_the_unsolved_episodes_of_a_free_model_count():
    frame = episodes(success=SOLVED)
    frame.loc[frame.model == "tiny", "cost_usd"] = 0
    assert score(frame).measurements["success"].tolist() == [0.75, 0.25]


def test_episodes_that_improve_are_a_training_log():
    frame = episodes(reward=[1.5, 4.2, 7.1, 9.3, 1.1, 2.4, 3.6, 4.8])
    assert score(frame).measurements["reward"].tolist() == [9.3, 4.8]


def log(every):
    frame = pd.MultiIndex.from_product([[*"abc"], range(1, 12)], names=["model", "epoch"])
    frame = frame.to_frame(index=False)
    accuracy = 0.5 + frame.epoch / 50 + frame.index // 11 / 100
    return frame.assign(val_acc=accuracy.where(frame.epoch % every == 0))


@pytest.mark.parametrize("every", [1, 3])
def test_a_run_whose_values_end_early_has_diverged(every):
    frame = log(every)
    assert len(score(frame).table) == 3
    frame.loc[(frame.model == "c") & (frame.epoch > 6), "val_acc"] = np.nan
    scores = score(frame)
    assert scores.table["method"].tolist() == ["a", "b"]
    assert any(notice.kind == "diverged" and notice.warns for notice in scores.notices)
