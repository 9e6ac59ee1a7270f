"""A run's environment is what its process may use."""

import os
import sys
from types import SimpleNamespace

import pytest

from strep_widgets import measure, score
from strep_widgets.measure import _machine

CARDS = [["0", "GPU-aa11", "Big"], ["1", "GPU-bb22", "Small"], ["2", "GPU-cc33", "Small"]]


def one_run():
    runs = measure.Runs()
    with runs.record("a"):
        pass
    return runs.frame.iloc[0]


@pytest.fixture
def sixteen_cores(monkeypatch, tmp_path):
    """With hyperthreads, and a pool of BLAS whose size the test sets."""
    blas = {"num_threads": 16}
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    monkeypatch.delitem(sys.modules, "torch", raising=False)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    monkeypatch.setattr(_machine.psutil, "cpu_count", lambda logical: 8)
    monkeypatch.setattr(_machine, "threadpool_info", lambda: [blas])
    monkeypatch.setattr(_machine, "_CGROUPS", tmp_path)
    monkeypatch.setattr(_machine, "_MEMBERSHIP", tmp_path / "membership")
    return blas


@pytest.mark.parametrize(
    ("visible", "cards"),
    [
        (None, "Big, 2 × Small, "),
        ("", ""),
        ("-1", ""),
        ("2,-1,0", "Small, "),
        ("GPU-aa", "Big, "),
        ("MIG-1234", "Big (MIG slice), "),
    ],
)
def test_only_visible_gpus_are_named(monkeypatch, visible, cards):
    monkeypatch.setattr(_machine, "_cards", lambda: CARDS)
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    if visible is not None:
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    assert one_run()["environment"].startswith(cards + _machine._processor())


@pytest.mark.parametrize(
    "files",
    [
        {
            "membership": "0::/job/step",
            "job/cpu.max": "250000 100000",
            "job/step/cpu.max": "max 100000",
            "job/memory.max": "max",
            "job/step/memory.max": str(2**30),
        },
        {
            "membership": "4:memory:/job\n2:cpu,cpuacct:/docker/unmounted\n1:name=systemd:/",
            "cpu/cpu.cfs_quota_us": "300000",
            "cpu/cpu.cfs_period_us": "100000",
            "memory/job/memory.limit_in_bytes": str(2**30),
        },
    ],
)
def test_a_control_groups_limits_are_the_machine(sixteen_cores, tmp_path, files):
    assert one_run()["environment"].endswith(", 16 cores")
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    found = one_run()
    assert found["environment"].endswith(", 3 cores") and found["machine_memory"] == "1 GiB"


@pytest.mark.parametrize(
    ("variable", "blas", "torch", "used", "ending"),
    [
        (None, 16, 8, 8, "16 cores"),
        (None, 16, 2, 2, "2 threads"),
        (None, 1, 8, 1, "1 thread"),
        ("1", 1, 4, 4, "4 threads"),
        ("8", 8, 8, 8, "8 threads"),
    ],
)
def test_threads_are_what_the_libraries_report(
    sixteen_cores, monkeypatch, variable, blas, torch, used, ending
):
    sixteen_cores["num_threads"] = blas
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(get_num_threads=lambda: torch))
    if variable:
        monkeypatch.setenv("OMP_NUM_THREADS", variable)
    found = one_run()
    assert found["threads"] == used and found["environment"].endswith(ending)


def test_a_limit_around_the_work_keeps_runs_apart_under_one_environments_name(sixteen_cores):
    runs = measure.Runs()
    for threads in (1, 4, 4):
        with runs.record("a", environment="server") as run:
            sixteen_cores["num_threads"] = threads
            with run.phase("fit"):
                run.log(accuracy=0.5)
            sixteen_cores["num_threads"] = 16
    assert score(runs).table["method"].tolist() == ["a (threads=1)", "a (threads=4)"]
