import getpass
import json
import signal
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from strep_widgets import StrepError, StrepModel, StrepWarning, measure, score

FORMAT_1 = Path(__file__).with_name("runs_format_1.jsonl")


def add(runs, method, accuracy, **settings):
    with runs.record(method, **settings) as run:
        with run.phase("train"):
            pass
        run.log(accuracy=accuracy)


def test_runs_are_read_with_nothing_guessed():
    runs = measure.Runs()
    for seed in (0, 1):
        add(runs, "net", np.float32(0.5 + seed / 4), dataset="d", seed=seed, lr=0.1)
        add(runs, "net", np.array([0.75]), dataset="d", seed=seed, lr=0.37)
    assert runs.frame.columns[:9].tolist() == [
        *("method", "dataset", "seed", "lr", "environment", "status"),
        *("train_time", "train_memory", "accuracy"),
    ]
    scores = score(runs)
    assert scores.table["method"].tolist() == ["net (lr=0.1)", "net (lr=0.37)"]
    assert scores.measurements["accuracy"].tolist() == [0.625, 0.75]
    assert scores.attributes["lr"].tolist() == [0.1, 0.37]
    described = {
        name: (p.better, p.unit, p.guessed) for name, p in scores.schema.properties.items()
    }
    assert described == {
        "train_time": ("lower", "s", False),
        "train_memory": ("lower", "B", False),
        "accuracy": ("higher", "fraction", False),
    }


def test_a_setting_with_a_measures_name_is_not_scored():
    runs = measure.Runs()
    add(runs, "a", 0.5, max_latency=3.5, precision=16, model="x", gpu="p")
    add(runs, "b", 0.6, max_latency=1.5, precision=32, model="y", gpu="q")
    scores = score(runs)
    assert list(scores.schema.properties) == ["train_time", "train_memory", "accuracy"]
    assert scores.table["rank"].count() == scores.table["rating"].count() == 2


def test_a_failed_run_is_kept_and_not_scored():
    runs = measure.Runs()
    add(runs, "good", 0.5)
    with pytest.raises(ZeroDivisionError), runs.record("bad") as run:
        run.log(accuracy=0.99)
        with run.phase("train"):
            raise ZeroDivisionError
    assert runs.frame["status"].tolist() == ["finished", "failed"]
    assert score(runs).table["method"].tolist() == ["good"]


def test_a_run_that_is_made_again_is_a_repeat():
    runs = measure.Runs()
    add(runs, "a", 0.5)
    add(runs, "a", 0.75)
    assert score(runs).measurements["accuracy"].tolist() == [0.625]


def test_a_file_survives_a_killed_process_and_a_torn_line(tmp_path):
    path = tmp_path / "new" / "runs.jsonl"
    code = (
        "import os, sys; from strep_widgets import measure\n"
        "runs = measure.Runs(sys.argv[1])\n"
        "with runs.record('kept') as run: run.log(accuracy=0.5)\n"
        f"with runs.record('lost'): os.kill(os.getpid(), {signal.SIGTERM:d})"
    )
    assert subprocess.run([sys.executable, "-c", code, path]).returncode != 0
    path.write_bytes(path.read_bytes() + path.read_bytes()[:70])
    with pytest.warns(StrepWarning, match="1 torn line"):
        runs = measure.Runs(path)
    add(runs, "later", 0.6)
    assert runs.frame["method"].tolist() == ["kept", "later"]
    assert "torn_line" in {notice.kind for notice in score(path).notices}


def test_two_processes_append_at_once(tmp_path):
    code = (
        "import sys; from strep_widgets import measure\n"
        "runs = measure.Runs(sys.argv[1]); print(flush=True); input()\n"
        "for n in range(40):\n"
        "    with runs.record(sys.argv[2], seed=n, note='x' * 9000) as run: run.log(accuracy=0.5)"
    )
    path, pipes = tmp_path / "runs.jsonl", {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", code, path, n], **pipes) for n in "ab"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate()
    assert measure.Runs(path).frame["method"].value_counts().to_dict() == {"a": 40, "b": 40}


def test_a_file_names_no_host_user_or_path(tmp_path, monkeypatch):
    monkeypatch.setenv("USER", "some-login")
    add(measure.Runs(tmp_path / "runs.jsonl"), "a", 0.5, weights=tmp_path / "w.pt", loss=object())
    text = (tmp_path / "runs.jsonl").read_text()
    words = {
        str(value) for part in ("settings", "machine") for value in json.loads(text)[part].values()
    }
    assert {"w.pt", "object"} <= words
    assert not words & {socket.gethostname(), getpass.getuser()}
    assert str(tmp_path) not in text


def test_another_file_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "results.csv"
    path.write_text("model,accuracy\na,0.5\n")
    with pytest.raises(StrepError, match="not a runs file"):
        measure.Runs(path)
    assert path.read_text() == "model,accuracy\na,0.5\n"
    path.write_text(FORMAT_1.read_text().replace('"version": 1', '"version": 99'))
    with pytest.raises(StrepError, match="Upgrade"):
        measure.Runs(path)
    with pytest.raises(StrepError, match="Cannot write"):
        measure.Runs(tmp_path)


def test_format_1_opens_whole_with_each_machine_as_an_environment(tmp_path):
    (path := tmp_path / "runs.jsonl").write_bytes(FORMAT_1.read_bytes())
    scores = score(measure.Runs(path))
    pd.testing.assert_frame_equal(score(FORMAT_1).table, scores.table)
    assert scores.table[["method", "environment"]].to_numpy().tolist() == [
        ["small", "Counting CPU, 8 cores"],
        ["large", "Counting CPU, 8 cores"],
        ["small", "Plain CPU, 2 cores"],
    ]
    assert scores.measurements.fillna(-1).to_dict("list") == {
        "train_time": [2.0, 8.0, 5.0],
        "train_memory": [3e6, -1, 4e6],
        "train_energy": [100.0, 500.0, -1],
        "latency": [0.002, 0.01, 0.004],
        "accuracy": [0.8, 0.9, 0.8],
    }
    assert scores.attributes["train_energy_estimate"].fillna(-1).tolist() == [-1, -1, 210.0]
    assert scores.attributes["lr"].tolist() == [0.1, 0.01, 0.1]


def test_a_model_opens_before_the_first_run_and_follows_on_refresh():
    runs = measure.Runs()
    model = StrepModel(runs)
    for count, name in enumerate("ab", 1):
        add(runs, name, 0.5)
        model.refresh()
        assert len(model.scores.table) == len(runs) == count
