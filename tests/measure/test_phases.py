"""Workloads whose answer is known."""

import ctypes
import mmap
import multiprocessing
import subprocess
import sys
import time
from contextlib import nullcontext, suppress
from types import SimpleNamespace

import numpy as np
import pytest

from strep_widgets import StrepError, measure, score
from strep_widgets.measure import _children, _latency, _memory

MB = 1e6
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps an exact peak")


def allocate_and_free(megabytes):
    libc = ctypes.PyDLL(None)  # which holds the GIL, so that no sampling thread could see it
    libc.malloc.restype = ctypes.c_void_p
    block = ctypes.c_void_p(libc.malloc(ctypes.c_size_t(int(megabytes * MB))))
    libc.memset(block, 1, ctypes.c_size_t(int(megabytes * MB)))
    libc.free(block)


@pytest.mark.parametrize(("seconds", "worked"), [(0.1, False), (2.0, True)])
def test_another_program_counts_only_where_it_does_most(seconds, worked):
    before = _children.Usage(wall=0, own=0, ended=0, living={-1: 5.0, -2: 30.0})
    after = _children.Usage(wall=1, own=0.9, ended=30.0, living={-1: 5.0 + seconds})
    assert _children.children_worked(before, after) == worked


@linux
def test_native_memory_is_found_when_nested_and_after_a_larger_run():
    runs = measure.Runs()
    with runs.record("large") as run, run.phase("outer"):
        allocate_and_free(600)
    with runs.record("nested") as run, run.phase("outer"):
        allocate_and_free(400)
        with run.phase("small"):
            allocate_and_free(100)
        with run.phase("inner"):
            allocate_and_free(400)
        with run.phase("idle"):
            pass
    frame = runs.frame.filter(like="_memory").drop(columns="machine_memory") / MB
    assert frame["outer_memory"].tolist() == pytest.approx([600, 400], rel=0.05)
    assert frame.iloc[1][["small_memory", "inner_memory"]].tolist() == pytest.approx(
        [100, 400], rel=0.05
    )
    assert frame["idle_memory"][1] == 1


def test_without_an_exact_peak_memory_is_sampled_and_said_to_be(monkeypatch, tmp_path):
    monkeypatch.setattr(_memory, "_kernel_mark", lambda: None)
    runs = measure.Runs(tmp_path / "runs.jsonl")
    with runs.record("a") as run, run.phase("fit"):
        held = mmap.mmap(-1, int(100 * MB))
        np.frombuffer(held, np.uint8)[:] = 1
    assert runs.frame["fit_memory"][0] == pytest.approx(100 * MB, rel=0.05)
    assert '"sampled"' in (tmp_path / "runs.jsonl").read_text()


def test_a_childs_memory_is_missing_with_a_notice():
    runs = measure.Runs()
    script = "import sys\nfor line in sys.stdin: sum(range(5_000_000)); print(flush=True)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as worker:
        with runs.record("worker") as run, run.phase("fit"):
            worker.stdin.write(b"\n")
            worker.stdout.readline()
        with runs.record("beside an idle child") as run, run.phase("fit"):
            sum(range(1_000_000))
    with runs.record("ended") as run, run.phase("fit"):
        subprocess.run([sys.executable, "-c", "sum(range(5_000_000))"], check=True)
    assert runs.frame["fit_memory"].isna().tolist() == [True, False, True]
    (notice,) = (n for n in score(runs).notices if n.kind == "not_measured")
    assert "'worker', 'ended': child processes" in notice.message


@linux
def test_a_worker_that_a_fork_server_started_and_ended_is_seen(monkeypatch):
    monkeypatch.undo()  # the fork server may be an earlier test's
    runs = measure.Runs()
    for name in ("starts the server", "finds it running"):
        worker = multiprocessing.get_context("forkserver").Process(target=sum, args=[range(10**7)])
        with runs.record(name) as run, run.phase("fit"):
            worker.start()
            worker.join()
    assert runs.frame["fit_memory"].isna().all()


@pytest.fixture
def clock(monkeypatch):
    """Time that passes only when a test says so."""
    now = SimpleNamespace(seconds=0.0)
    monkeypatch.setattr(time, "perf_counter", lambda: now.seconds)
    monkeypatch.setattr(_latency, "_waiting", lambda: nullcontext(float))
    return now


def test_a_phase_that_is_entered_again_adds_up(clock):
    runs = measure.Runs()
    with runs.record("a") as run:
        for seconds in (1.5, 2.25):
            with run.phase("train"):
                clock.seconds += seconds
            clock.seconds += 100
    assert runs.frame["train_time"][0] == 3.75


def test_a_phase_that_raises_counts_too(clock):
    runs = measure.Runs()
    with runs.record("a") as run:
        with suppress(MemoryError), run.phase("train"):
            clock.seconds += 3
            allocate_and_free(50)
            raise MemoryError
        with run.phase("train"):
            clock.seconds += 1
    assert runs.frame["train_time"][0] == 4
    assert sys.platform != "linux" or runs.frame["train_memory"][0] > 45 * MB


@pytest.mark.parametrize(("every", "p95"), [(10, 0.005), (50, 0.001)])
@pytest.mark.parametrize("calm_every", [3, 10**6])
def test_the_tail_is_the_models_own_and_not_another_programs(
    clock, monkeypatch, every, p95, calm_every
):
    state = SimpleNamespace(calls=0, waited=0.0)
    monkeypatch.setattr(_latency, "_waiting", lambda: nullcontext(lambda: state.waited))

    def call():
        state.calls += 1
        wait = 0.004 * (state.calls % calm_every > 0)
        state.waited += wait
        clock.seconds += wait + (0.005 if state.calls % every == 0 else 0.001)

    timing = _latency.time_calls(call, 2)
    assert (timing.median, timing.p95) == pytest.approx((0.001, p95))
    assert timing.disturbed and timing.calls == state.calls


@pytest.mark.parametrize("usual", [1e-5, 0.01, 5.0])
def test_latency_is_the_median_of_warm_calls(clock, usual):
    calls = []

    def call():
        calls.append(0)
        clock.seconds += 60 if len(calls) == 1 else usual * (3 if len(calls) % 5000 == 50 else 1)

    runs = measure.Runs()
    with runs.record("a") as run:
        assert run.latency(call, seconds=1) == pytest.approx(usual)
    assert runs.frame["latency"][0] == pytest.approx(usual)
    assert 60.9 < clock.seconds < 61.3 + 2 * usual


class Cuda:
    """A GPU whose work takes its time only when it is waited for."""

    def __init__(self, clock):
        self.clock, self.queued, self.level, self.peak = clock, 0, 50 * MB, 900 * MB

    def launch(self, seconds, megabytes=0):
        self.queued += seconds
        self.peak = max(self.peak, self.level + megabytes * MB)

    def synchronize(self, device=None):
        self.clock.seconds += self.queued
        self.queued = 0

    def reset_peak_memory_stats(self, device=None):
        self.peak = self.level

    def memory_allocated(self, device=None):
        return self.level

    def max_memory_allocated(self, device=None):
        return self.peak

    def is_initialized(self):
        return True

    def device_count(self):
        return 1

    def get_device_name(self):
        return "Stand-in GPU"


def test_a_gpu_is_waited_for_at_both_ends(clock, monkeypatch):
    cuda = Cuda(clock)
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(cuda=cuda))
    runs = measure.Runs()
    with runs.record("a") as run:
        cuda.launch(100)
        with run.phase("train"):
            cuda.launch(2, megabytes=300)
            with run.phase("step"):
                cuda.launch(1, megabytes=20)
        run.latency(lambda: cuda.launch(0.25))
    found = runs.frame.iloc[0]
    assert found[["train_time", "step_time", "latency"]].tolist() == [3, 1, 0.25]
    assert found[["train_gpu_memory", "step_gpu_memory"]].tolist() == [300 * MB, 20 * MB]


@pytest.mark.parametrize(("pool", "peaks"), [((0, 0), [42, 42]), ((0, 1), [42, 10])])
def test_every_run_pays_for_the_workspaces_unless_a_graph_may_use_them(
    clock, monkeypatch, pool, peaks
):
    cuda, runs = Cuda(clock), measure.Runs()
    cuda.memory_snapshot = lambda: [{"segment_pool_id": pool}]
    private = SimpleNamespace(_cuda_clearCublasWorkspaces=lambda: setattr(cuda, "level", 50 * MB))
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(cuda=cuda, _C=private))
    for name in "ab":
        with runs.record(name) as run, run.phase("fit"):
            cuda.level = 82 * MB
            cuda.launch(1, megabytes=10)
    assert (runs.frame["fit_gpu_memory"] / MB).tolist() == peaks


def test_apples_gpu_and_jax_are_waited_for(clock, monkeypatch):
    mps, runs = Cuda(clock), measure.Runs()
    backends = SimpleNamespace(mps=SimpleNamespace(is_available=lambda: True))
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(mps=mps, backends=backends))
    with runs.record("a") as run:
        with run.phase("train"):
            mps.launch(2)
        assert run.latency(lambda: mps.launch(0.25)) == 0.25
        monkeypatch.delitem(sys.modules, "torch")
        monkeypatch.setitem(sys.modules, "jax", SimpleNamespace(block_until_ready=mps.synchronize))
        assert run.latency(lambda: mps.launch(0.5)) == 0.5
    assert runs.frame["train_time"][0] == 2


def test_measuring_imports_no_framework():
    code = (
        "import sys; from strep_widgets import measure\n"
        "with measure.Runs().record('a') as run, run.phase('x'): pass\n"
        "print({'torch', 'sklearn', 'codecarbon', 'altair', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_misuse_is_answered():
    runs = measure.Runs()
    with runs.record("a", lr=0.1) as run:
        for misuse, words in (
            (lambda: run.log(lr=1), "describes the run"),
            (lambda: run.log(loss=[1, 2]), "no single number"),
            (lambda: run.latency(3), "lambda"),
            (lambda: run.latency(int, seconds=0), "above 0"),
            (lambda: run.phase("").__enter__(), "has a name"),
        ):
            with pytest.raises(StrepError, match=words):
                misuse()
        with run.phase("fit"), pytest.raises(StrepError, match="already open"), run.phase("fit"):
            pass
        with pytest.raises(StrepError, match="already measured"):
            run.log(fit_time=1)
    with pytest.raises(StrepError, match="has ended"):
        run.log(accuracy=1)
