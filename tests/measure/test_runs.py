import getpass
import json
import os
import signal
import socket
import subprocess
import sys
from functools import partial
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


def test_format_2_opens_whole():
    runs = FORMAT_1.with_name("runs_format_2.jsonl")
    scores = score(runs)
    assert scores.table["method"].tolist() == ["net (width=8)", "net (width=64)"]
    assert scores.measurements.to_dict("list") == {
        "latency": [0.75, 2.5],
        "accuracy": [0.5, 0.75],
    }
    assert scores.attributes["throughput"].tolist() == [6, 1.6]
    assert "unfinished" in {notice.kind for notice in scores.notices}


class Decay:
    def __init__(self, rate):
        self.rate = rate

    def at(self, step):
        return self.rate**step


@pytest.mark.parametrize(
    "made",
    [
        lambda n: Path(f"run-{n}", "best.pt"),
        lambda n: partial(pow, n),
        lambda n: lambda step: n**step,
        lambda n: [lambda: 1, lambda: 2][n],
        lambda n: Decay(n),
        lambda n: Decay(n).at,
        lambda n: [Decay(n)],
    ],
)
def test_settings_that_print_alike_are_told_apart(made, tmp_path):
    runs = measure.Runs(tmp_path / "runs.jsonl")
    for n, accuracy in [(0, 0.25), (1, 1.0), (0, 0.75)]:
        add(runs, "net", accuracy, choice=made(n))
    assert score(runs).measurements["accuracy"].tolist() == [0.5, 1.0]


def test_a_checkpoint_for_each_seed_is_still_a_repeat():
    runs = measure.Runs()
    for method, seed in [(method, seed) for method in "ab" for seed in range(3)]:
        add(runs, method, 0.5, seed=seed, checkpoint=Path(f"{method}-{seed}", "best.pt"))
    assert score(runs).table["method"].tolist() == ["a", "b"]


def test_credentials_reach_no_name_notice_or_reason():
    runs, keys = measure.Runs(), ["sk-" + letter * 9 + "4f7Qx2Lm9Zp1" for letter in "ab"]
    for key in keys:
        add(runs, "llm", 0.5, api_key=key, db_url=f"postgres://me:{key[-14:]}@db/x")
    with pytest.raises(OSError), runs.record("llm"):
        raise OSError(f"Wrong key: {keys[0]}")
    scores = score(runs)
    shown = [scores.table.to_csv(), scores.attributes.to_csv(), *map(str, scores.notices)]
    assert len(scores.table) == 2
    assert "4f7Qx2" not in " ".join([*shown, runs.frame["reason"][2]])


def test_joined_files_lose_and_double_no_run(tmp_path):
    for name, methods in {"one": "ab", "other": "cd"}.items():
        for method in methods:
            add(measure.Runs(tmp_path / name), method, 0.5)
    one, other = ((tmp_path / name).read_bytes() for name in ("one", "other"))
    (tmp_path / "all").write_bytes(one[:-9] + other[:-1] + other)
    with pytest.warns(StrepWarning, match="1 torn line"):
        assert measure.Runs(tmp_path / "all").frame["method"].tolist() == ["a", "c", "d"]


def test_a_run_whose_write_failed_is_kept_once_and_written_later(tmp_path, monkeypatch):
    runs = measure.Runs(tmp_path / "runs.jsonl")
    for broken in ("fsync", "SEEK_END"):  # after the line is written, and before
        with monkeypatch.context() as patch, pytest.raises(StrepError, match="Cannot write"):
            patch.setattr(os, broken, 99 if broken.isupper() else lambda _: os.close(-1))
            add(runs, broken, 0.5)
    assert runs.frame["method"].tolist() == ["fsync", "SEEK_END"]
    add(runs, "later", 0.5)
    assert measure.Runs(runs._path).frame["method"].tolist() == ["fsync", "SEEK_END", "later"]


def test_methods_whose_runs_all_failed_have_no_rank():
    runs = measure.Runs()
    for method in "ab":
        with pytest.raises(KeyError), runs.record(method) as run, run.phase("fit"):
            raise KeyError
    with pytest.raises(StrepError, match="failed"):
        score(runs)
