"""The real CodeCarbon, on counter files that the tests advance."""

import itertools
import subprocess
import sys
import threading
import time
from functools import partialmethod
from types import SimpleNamespace

import pytest
from codecarbon.core import cpu, gpu, gpu_nvidia, hardware_cache
from codecarbon.external import hardware

from strep_widgets import StrepError, measure, score
from strep_widgets.measure import _energy, _gpu, _machine

RANGE = 1000
"""In joules, where the counter wraps around."""


@pytest.fixture(autouse=True)
def no_counters(monkeypatch):
    monkeypatch.setattr(cpu, "is_rapl_available", lambda *_: False)
    monkeypatch.setattr(gpu, "is_nvidia_system", lambda: False)
    hardware_cache.clear_cache()
    yield
    monkeypatch.undo()
    hardware_cache.clear_cache()


@pytest.fixture
def rapl(tmp_path, monkeypatch):
    """Spends joules on a package's counter."""
    domain = tmp_path / "intel-rapl" / "intel-rapl:0"
    domain.mkdir(parents=True)
    (domain / "name").write_text("package-0")
    (domain / "max_energy_range_uj").write_text(f"{RANGE}000000")
    (counter := domain / "energy_uj").write_text("900000000")
    monkeypatch.setattr(cpu, "is_rapl_available", lambda *_: True)
    here = partialmethod(hardware.CPU.__init__, rapl_dir=str(tmp_path))
    monkeypatch.setattr(hardware.CPU, "__init__", here)

    def spend(joules):
        draft = domain / "draft"
        draft.write_text(str((int(counter.read_text()) + joules * 10**6) % (RANGE * 10**6)))
        draft.replace(counter)

    return spend


def test_counters_give_their_joules_nested_and_across_a_wrap(rapl):
    runs = measure.Runs(energy=True)
    with runs.record("a") as run:
        with run.phase("train"):
            rapl(40)
            with run.phase("step"):
                rapl(250)
            rapl(10)
        rapl(77)
        with run.phase("test"):
            rapl(5)
        with run.phase("idle"):
            pass
    found = runs.frame.iloc[0]
    energies = found[["train_energy", "step_energy", "test_energy"]].tolist()
    assert energies == pytest.approx([300, 250, 5], rel=1e-4)
    assert found["train_energy_source"] == "counted"
    scores = score(runs)
    assert scores.schema.properties["train_energy"].unit == "J"
    assert [n.columns for n in scores.notices if n.kind == "not_measured"] == [("idle_energy",)]


def test_a_long_phase_is_read_often_enough_for_every_wrap(rapl, monkeypatch):
    monkeypatch.setattr(_energy, "_POLL_SECONDS", 0.001)
    runs = measure.Runs(energy=True)
    read, between_readings = runs._meter._read, threading.Condition()

    def announced(opening):
        with between_readings:
            between_readings.notify()
            return read(opening)

    monkeypatch.setattr(runs._meter, "_read", announced)
    with runs.record("a") as run, run.phase("train"):
        for _ in range(4):
            with between_readings:
                rapl(700)
                assert between_readings.wait(30)
    assert runs.frame["train_energy"][0] == pytest.approx(2800, rel=1e-4)


def test_an_estimate_is_marked_and_scored_only_on_request():
    runs = measure.Runs(energy=True)
    for name in "ab":
        with runs.record(name) as run, run.phase("train"):
            sum(range(100_000))
    assert (runs.frame["train_energy"] > 0).all()
    assert set(runs.frame["train_energy_source"]) == {"estimated"}
    scores = score(runs)
    assert "train_energy" not in scores.schema.properties
    assert "train_energy" in scores.attributes
    assert "estimated_energy" in {notice.kind for notice in scores.notices}
    for request in ({"weights": {"train_energy": 1}}, {"better": {"train_energy": "lower"}}):
        described = score(runs, **request).schema.properties["train_energy"]
        assert (described.label, described.unit) == ("Train energy (estimated)", "J")


class Nvml:
    """One GPU with an energy counter, in millijoules."""

    NVMLError = RuntimeError
    NVML_TEMPERATURE_GPU = 0
    spent = 5_000

    def __getattr__(self, name):
        answers = {
            "nvmlDeviceGetCount": 1,
            "nvmlDeviceGetTotalEnergyConsumption": self.spent,
            "nvmlDeviceGetName": "Stand-in GPU",
            "nvmlDeviceGetUUID": "0",
            "nvmlDeviceGetMemoryInfo": SimpleNamespace(total=1, free=1, used=0),
            "nvmlDeviceGetUtilizationRates": SimpleNamespace(gpu=0, memory=0),
        }
        return lambda *_: answers.get(name, [] if "Processes" in name else 1)


@pytest.fixture
def nvml(monkeypatch):
    nvml = Nvml()
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(_machine, "_cards", lambda: [["0", "GPU-0", "Stand-in GPU"]])
    monkeypatch.setattr(gpu, "is_nvidia_system", lambda: True)
    for module in (gpu, gpu_nvidia):
        monkeypatch.setattr(module, "pynvml", nvml, raising=False)
        monkeypatch.setattr(module, "PYNVML_AVAILABLE", True, raising=False)
    return nvml


def trained(spend, nvml=None, seconds=5):
    """A run that spends 20 J on the processor and 300 J on the GPU."""
    runs, clock = measure.Runs(energy=True), time.perf_counter
    with pytest.MonkeyPatch.context() as patch, runs.record("a") as run, run.phase("train"):
        spend(20)
        (nvml or Nvml()).spent += 300_000
        patch.setattr(time, "perf_counter", lambda: clock() + seconds)
    return runs.frame.iloc[0]


@pytest.mark.parametrize("cpu_has_counter", [True, False])
def test_a_gpus_counter_is_never_mixed_into_an_estimate(request, nvml, cpu_has_counter):
    found = trained(request.getfixturevalue("rapl") if cpu_has_counter else int, nvml)
    column, joules = ("train_energy", 320) if cpu_has_counter else ("train_gpu_energy", 300)
    assert (found[column], found[f"{column}_source"]) == (
        pytest.approx(joules, rel=1e-4),
        "counted",
    )
    assert found["train_energy_source"] == ("counted" if cpu_has_counter else "estimated")


def test_a_few_steps_of_a_gpus_counter_give_no_figure(rapl, nvml, monkeypatch):
    ticks = itertools.count(1, 1e-6)
    monkeypatch.setattr(time, "perf_counter", lambda: next(ticks))
    assert str(trained(rapl, nvml, seconds=0.2)["train_energy"]) == "nan"


@pytest.mark.parametrize(
    ("variable", "value", "joules"),
    [
        ("CODECARBON_GPU_IDS", "7", 320),
        ("CUDA_VISIBLE_DEVICES", "", 20),
        ("CUDA_VISIBLE_DEVICES", "MIG-1234", None),
    ],
)
def test_counted_energy_holds_every_visible_gpu_and_no_other(
    rapl, nvml, monkeypatch, variable, value, joules
):
    monkeypatch.setenv(variable, value)
    found = trained(rapl, nvml)
    counted = round(found["train_energy"]) if found["train_energy_source"] == "counted" else None
    assert counted == joules and "train_gpu_energy" not in found


def test_a_gpu_that_only_pytorch_knows_makes_an_estimate(rapl, monkeypatch):
    card = SimpleNamespace(device_count=int, synchronize=int, get_device_name=lambda: "Radeon")
    monkeypatch.setattr(_machine, "_cards", list)
    monkeypatch.setattr(_gpu, "cuda", lambda: card)
    assert trained(rapl)["train_energy_source"] == "estimated"


def test_the_platforms_counter_is_not_added_to_the_packages(rapl, tmp_path, monkeypatch):
    monkeypatch.setenv("CODECARBON_RAPL_PREFER_PSYS", "true")
    (platform := tmp_path / "intel-rapl" / "intel-rapl:1").mkdir()
    for name, text in {"name": "psys", "max_energy_range_uj": "1" * 12, "energy_uj": "5"}.items():
        (platform / name).write_text(text)
    found = trained(lambda joules: (rapl(joules), (platform / "energy_uj").write_text("90000000")))
    assert found["train_energy"] == pytest.approx(20, rel=1e-4)


def test_without_codecarbons_private_attributes_every_figure_is_an_estimate(rapl):
    runs = measure.Runs(energy=True)
    tracker = runs._meter._tracker
    runs._meter._tracker = SimpleNamespace(
        start_task=tracker.start_task, stop_task=tracker.stop_task
    )
    with runs.record("a") as run, run.phase("train"):
        rapl(20)
    assert runs.frame["train_energy_source"].item() == "estimated"


def test_energy_without_codecarbon_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "codecarbon", None)
    with pytest.raises(StrepError, match='pip install "codecarbon'):
        measure.Runs(energy=True)


def test_measuring_opens_no_connection_whatever_the_configuration_asks(tmp_path):
    here = "http://127.0.0.1:9"
    (tmp_path / ".codecarbon.config").write_text(
        f"[codecarbon]\nsave_to_api = true\nsave_to_prometheus = true\nsave_to_file = true\n"
        f"output_methods = api,csv,prometheus\napi_endpoint = {here}\nprometheus_url = {here}\n"
        f"emissions_endpoint = {here}\nelectricitymaps_api_token = made-up\n"
        "co2_signal_api_token = made-up\nuse_national_grid_eso_api = true\n"
        "country_iso_code = GBR\nlive_output_file = auto\napi_call_interval = 1\n"
    )
    code = """
import sys
tried = []
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        tried.append(event)
        raise OSError("refused before it leaves the process")
sys.addaudithook(refuse)
from strep_widgets import measure
runs = measure.Runs(energy=True)
with runs.record("a") as run, run.phase("train"):
    sum(range(100_000))
print(tried, "train_energy" in runs.frame)
"""
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.stdout.strip(), done.stderr) == ("[] True", "")
    assert [path.name for path in tmp_path.iterdir()] == [".codecarbon.config"]
