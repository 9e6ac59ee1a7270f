"""Real processes. Each takes a second to start, so several tests share one measurement."""

import os
import signal
import subprocess
import sys
import threading
import time
import warnings
from importlib.util import find_spec
from types import SimpleNamespace

import cloudpickle
import numpy as np
import pandas as pd
import psutil
import pytest

from strep_widgets import StrepError, StrepWarning, analysis, measure, score
from strep_widgets.measure import _models, _worker

cloudpickle.register_pickle_by_value(sys.modules[__name__])  # as a notebook's functions are sent

MB = 1e6
ROWS = np.arange(400, dtype=np.float32).reshape(100, 4)
QUICK = {"repeats": 1, "seconds": 0.02}


def measured(*arguments, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        runs = measure.models(*arguments, **QUICK | options)
    return runs, " ".join(str(one.message) for one in caught)


def note(diary, *words):
    with diary.open("a") as file:
        print(os.getpid(), *words, file=file)


def holding(megabytes, diary):
    """A loader of a model that holds so much, and takes another 10 MB for each row of a batch."""

    def load():
        note(diary, f"load-{megabytes}")
        held, seen = np.ones(int(megabytes * MB), np.uint8), set()

        def model(batch):
            if len(batch) not in seen:
                seen.add(len(batch))
                note(diary, len(batch))
                np.ones(int(len(batch) * 10 * MB), np.uint8)
            time.sleep(0.001)
            return len(held)

        return model

    return load


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    diary, test_set = tmp_path_factory.mktemp("pair") / "diary", np.ones(int(30 * MB), np.uint8)

    def quality(model):
        note(diary, "quality")
        np.ones(int(300 * MB), np.uint8)
        return {"accuracy": np.float32(0.75 if model([0]) > 100 * MB else 0.5) * test_set[0]}

    loaders = {"large": holding(150, diary), "small": holding(40, diary)}
    path = diary.with_name("runs.jsonl")
    options = {"batch_sizes": (8, 4), "repeats": 2, "threads": 1, "dataset": "toy", "path": path}
    runs, _ = measured(loaders, ROWS, quality=quality, **options)
    return SimpleNamespace(runs=runs, path=path, diary=diary.read_text().splitlines())


def test_models_take_turns_in_fresh_processes_with_rising_batches_and_quality_last(pair):
    by_process = {}
    for process, step in map(str.split, pair.diary):
        by_process.setdefault(int(process), []).append(step)
    assert os.getpid() not in by_process
    assert [*by_process.values()] == [
        *([f"load-{size}", "4", "8", "quality", "1"] for size in (150, 40)),
        *([f"load-{size}", "4", "8"] for size in (150, 40)),
    ]


def test_memory_is_the_models_own_peak_at_that_batch_size(pair):
    frame = pair.runs.frame
    assert frame["batch_size"].tolist() == [4, 8] * 4
    assert (frame["memory"] / MB).tolist() == pytest.approx([190, 230, 80, 120] * 2, abs=5)
    assert (frame["latency_p95"] >= frame["latency"]).all() and (frame["latency"] >= 0.001).all()
    assert np.allclose(frame["throughput"], frame["batch_size"] / frame["latency"])


def test_each_batch_size_is_a_task_and_the_quality_is_one_measurement(pair):
    scores = score(pair.path)
    pd.testing.assert_frame_equal(scores.table, score(pair.runs).table)
    assert scores.table[["method", "task"]].to_numpy().tolist() == [
        [name, f"batch size {size}"] for name in ("large", "small") for size in (4, 8)
    ]
    assert scores.table["environment"].str.endswith(", 1 thread").all()
    assert [*scores.schema.properties] == ["latency", "latency_p95", "memory", "accuracy"]
    assert {"throughput", "load_time", "threads", "batch_size"} <= {*scores.attributes}
    assert pair.runs.frame["accuracy"].tolist() == [0.75, 0.75, 0.5, 0.5] * 2
    again = pair.path.with_name("again.jsonl")
    again.write_text(pair.path.read_text().replace('"value": 0.5,', '"value": 0.49,'))
    assert analysis.changes(scores, score(again))["within_noise"].isna().tolist() == [True] * 2


def is_gone(pid):
    try:
        psutil.Process(pid).wait(0.1)
    except psutil.NoSuchProcess:
        pass
    except psutil.TimeoutExpired:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def start_a_sleeper(diary):
    note(diary, subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_failures_keep_their_reasons_and_the_rest_goes_on(tmp_path):
    def killed_by_large_batches():
        def model(batch):
            if len(batch) > 1:
                start_a_sleeper(tmp_path / "diary")
                os.kill(os.getpid(), signal.SIGKILL)

        return model

    loaders = {
        "missing": lambda: (tmp_path / "weights.pt").read_bytes(),
        "no model": lambda: 3,
        "killed": killed_by_large_batches,
    }
    options = {"quality": lambda model: {"accuracy": 0.5}, "batch_sizes": (1, 2)}
    runs, said = measured(loaders, ROWS, path=tmp_path / "runs.jsonl", **options)
    frame = runs.frame
    assert frame["status"].tolist() == [*["failed"] * 4, "finished", "failed"]
    for row, words in {0: "directory: 'weights.pt'", 2: "not callable", 5: "signal 9"}.items():
        assert words in frame["reason"][row] and words in said
    assert str(tmp_path) not in (tmp_path / "runs.jsonl").read_text()
    assert score(runs).measurements["accuracy"].tolist() == [0.5]
    assert all(is_gone(int(pid)) for pid in (tmp_path / "diary").read_text().split())


def test_a_process_that_passes_the_timeout_is_a_failed_run():
    runs, said = measured({"slow": lambda: time.sleep(60)}, ROWS, timeout=0.3, batch_sizes=(1, 2))
    assert runs.frame["reason"].tolist() == ["Timeout: it ran for over 0.3 seconds."] * 2
    assert "'slow' failed" in said


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_an_interrupt_leaves_no_process_and_returns_the_finished_runs(tmp_path):
    parent = os.getpid()

    def interrupted():
        start_a_sleeper(tmp_path / "diary")
        os.kill(parent, signal.SIGINT)
        time.sleep(60)

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        runs, said = measured({"first": lambda: len, "second": interrupted}, ROWS)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert runs.frame["method"].tolist() == ["first"] and "Interrupted" in said
    assert all(is_gone(int(pid)) for pid in (tmp_path / "diary").read_text().split())


@pytest.fixture
def in_this_process(monkeypatch):
    """For what does not depend on a fresh process."""

    def steps(job, timeout):
        found = []
        try:
            found.extend(_worker._steps(job))
        except ValueError as error:
            found.append(_worker.Step(failure=str(error)))
        return found

    monkeypatch.setattr(_models, "_in_a_process", steps)
    monkeypatch.delitem(sys.modules, "torch", raising=False)  # its gradients stay on for others


@pytest.mark.parametrize(
    "inputs",
    [
        (ROWS, pd.DataFrame(ROWS, index=range(100, 0, -1)), True),
        {"flag": True, "right": ROWS.tolist(), "left": ROWS},
        lambda n: (ROWS[:n], ROWS[:n], True),
    ],
)
def test_tuples_and_dicts_are_spread(in_this_process, inputs):
    def model(left, right, flag):
        if not (flag and np.array_equal(left, ROWS[:3]) and np.array_equal(right, ROWS[:3])):
            raise ValueError

    assert measured({"a": lambda: model}, inputs, batch_sizes=3)[0].frame["status"][0] == "finished"


def test_larger_batches_go_on_and_a_failed_quality_fails_its_runs(in_this_process):
    runs, _ = measured({"a": lambda: lambda batch: max(batch[1:, 0])}, ROWS, batch_sizes=(1, 2))
    assert runs.frame["status"].tolist() == ["failed", "finished"]
    runs, _ = measured({"a": lambda: len}, ROWS, quality=lambda model: int("x"))
    assert "invalid literal" in runs.frame["reason"].item()


def test_a_changed_loader_is_no_repeat_of_the_old_one(in_this_process, tmp_path):
    for axis in (0, 1, 0):
        loaders = {"a": lambda axis=axis: lambda batch: batch.sum(axis)}
        runs, _ = measured(loaders, ROWS, path=tmp_path / "runs.jsonl")
    assert len(runs) == 3 and len(score(runs).table) == 2


def test_energy_is_that_of_one_call(in_this_process, monkeypatch):
    spent = SimpleNamespace(joules=0.0)

    def read(self, opening):
        return 0.0, 0.0, spent.joules

    def spend(batch):
        spent.joules += 2

    monkeypatch.setattr(_worker.EnergyMeter, "__init__", lambda self: None)
    monkeypatch.setattr(_worker.EnergyMeter, "_counters", lambda self: (False, []))
    monkeypatch.setattr(_worker.EnergyMeter, "_read", read)
    monkeypatch.setattr(_worker, "_function_of", lambda model: spend)
    frame = measured({"a": lambda: len}, ROWS, energy=True)[0].frame
    assert (frame["energy"].item(), frame["energy_source"].item()) == (2, "estimated")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"loaders": [len]}, "functions by name"),
        ({"loaders": {"a": lambda batch: batch}}, "no function without arguments"),
        ({"loaders": {"a": lambda lock=threading.Lock(): len}}, "'a' cannot be sent"),  # noqa: B008
        ({"batch_sizes": (1, 101)}, "100 rows, too few for the batch size 101"),
        ({"batch_sizes": (0,)}, "batch size is 0"),
        ({"inputs": 3}, "no rows"),
        ({"threads": 1.5}, "threads is 1.5"),
        ({"timeout": -1}, "timeout is -1"),
        ({"quality": {"accuracy": 1}}, "no function"),
        ({"quality": lambda model: 0.9}, "Return a mapping"),
        ({"quality": lambda model: {"latency": 1}}, "Rename it"),
        ({"quality": lambda model: {"f1": [1, 2]}}, "no single number"),
    ],
)
def test_bad_input_is_answered(in_this_process, changes, words):
    with pytest.raises(StrepError, match=words):
        measure.models(**{"loaders": {"a": lambda: len}, "inputs": ROWS} | QUICK | changes)


def test_onnx_runtime_beside_scikit_learn(tmp_path):
    import onnx
    from onnx.helper import make_graph, make_model, make_node, make_opsetid, make_tensor_value_info
    from sklearn.linear_model import Ridge

    weights = onnx.numpy_helper.from_array(np.ones((4, 50_000), np.float32), "w")
    ends = ([make_tensor_value_info(name, onnx.TensorProto.FLOAT, ["n", None])] for name in "xy")
    graph = make_graph([make_node("MatMul", ["x", "w"], ["y"])], "net", *ends, [weights])
    net = make_model(graph, opset_imports=[make_opsetid("", 17)], ir_version=9)
    onnx.save(net, path := tmp_path / "net.onnx", save_as_external_data=True, location="w.bin")

    def session():
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 2
        return onnxruntime.InferenceSession(str(path), options)

    ridge = Ridge().fit(ROWS, ROWS[:, 0])
    runs, said = measured({"onnx": session, "ridge": lambda: ridge}, ROWS, threads=1)
    frame = runs.frame
    assert frame["threads"].tolist() == [2, 1]
    assert "'onnx' used 2 threads, not the 1 asked for" in said and "'ridge' used" not in said
    assert frame["model_size"].tolist() == pytest.approx([800_000, 500], abs=300)
    with pytest.warns(StrepWarning, match="'onnx' used 2 threads"):
        scores = score(runs)
    assert sorted(scores.table["rank"]) == [1, 2] and "model_size" in scores.schema.properties


@pytest.mark.skipif(not find_spec("torch"), reason="needs PyTorch")
def test_pytorch_trains_with_gradients_and_is_measured_without():
    def trained():
        import torch

        class Net(torch.nn.Linear):
            def forward(self, batch):
                assert not torch.is_grad_enabled()
                return super().forward(batch)

        assert torch.get_num_threads() == 1
        (net := Net(4, 1000)).weight.sum().backward()
        return net

    def quality(model):
        return {"accuracy": model(sys.modules["torch"].ones(1, 4)).max().sigmoid()}

    runs, _ = measured(
        {"net": trained, "plain": lambda: len},
        ROWS,
        threads=1,
        quality=lambda m: {"accuracy": 0.5} if m is len else quality(m),
    )
    net, plain = runs.frame.to_dict("records")
    assert (net["status"], net["model_size"], net["threads"]) == ("finished", 20_000, 1)
    assert 0.5 < net["accuracy"] <= 1
    assert net["memory"] > 30 * MB and plain["memory"] < 2 * MB  # it never imported PyTorch
    assert score(runs).schema.ignored["model_size"] == "not known of every model"


def test_a_batch_size_that_fails_takes_no_other_with_it():
    def call(batch):
        if len(batch) == 2:
            raise MemoryError("too large")

    frame = measure.models({"m": lambda: call}, np.zeros(4), batch_sizes=(1, 2, 4), **QUICK).frame
    assert frame.status.tolist() == ["finished", "failed", "finished"]


def test_generators_and_coroutines_are_run_to_their_end():
    def streams(batch):
        time.sleep(0.005)
        yield batch

    async def awaits(batch):
        time.sleep(0.005)

    frame = measure.models({"a": lambda: streams, "b": lambda: awaits}, np.zeros(1), **QUICK).frame
    assert (frame.latency >= 0.005).all()


def test_other_inputs_with_one_path_are_no_repeat(tmp_path):
    for width in (2, 3):
        runs = measure.models(
            {"m": lambda: len}, np.zeros((1, width)), path=tmp_path / "r.jsonl", **QUICK
        )
    assert len(score(runs).table) == 2
