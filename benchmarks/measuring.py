"""What measuring costs, and whether its numbers are right and repeat. Prints Markdown.

Name the parts to run, or none for all: phases, latency, memory, gate. The last three need PyTorch,
and the gate takes four minutes. Run it on a quiet machine: the baselines count waits for a
processor, which `latency` leaves out.
"""

import contextlib
import io
import json
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from figures import HEAD, MB, Figure, beside

from strep_widgets import cli, measure

TURNS, TRIALS = 9, 20


def phase_microseconds(runs: measure.Runs) -> float:
    taken = []
    with runs.record("empty") as run:
        for _ in range(500):
            start = time.perf_counter()
            with run.phase("nothing"):
                pass
            taken.append(1e6 * (time.perf_counter() - start))
    return median(taken)


def agreement(function: Callable[[], object]) -> Figure:
    number = max(1, timeit.Timer(function).autorange()[0] // 20)
    pairs = []
    for _ in range(TURNS):
        with measure.Runs().record("call") as run:
            own = run.latency(function, seconds=0.3)
        pairs.append((own, median(timeit.repeat(function, number=number, repeat=25)) / number))
    owns, baselines = zip(*pairs, strict=True)
    return Figure(
        1e9 * median(owns), 1e9 * median(baselines), median(a / b for a, b in pairs), "ns"
    )


def phases() -> Iterator[str]:
    import sklearn.ensemble  # noqa: F401  (for a process of ordinary size)

    held = np.ones(25_000_000), [str(number) for number in range(500_000)]
    work = "An empty `phase`, in a process that holds scikit-learn and 230 MB of data"
    yield beside(phase_microseconds(measure.Runs()), 1000, "µs").under(1000, work, "The target")
    del held
    matrix = np.random.default_rng(0).random((600, 600))
    for name, function in {
        "a tiny function": lambda: sum(range(10)),
        "sorting 20,000 numbers": lambda: np.sort(matrix.ravel()[:20_000]),
        "a product of matrices": lambda: matrix @ matrix,
    }.items():
        figure = agreement(function)
        met = abs(figure.ratio - 1) <= 0.05
        yield figure.row(f"`latency` of {name}", "timeit", "0.95 to 1.05×", met)


def perceptron() -> Any:
    from torch import nn

    return nn.Sequential(nn.Flatten(), nn.Linear(3072, 256), nn.ReLU(), nn.Linear(256, 10)).eval()


def convolutional() -> Any:
    from torch import nn

    def block(inner: int, outer: int) -> list[Any]:
        return [nn.Conv2d(inner, outer, 3), nn.BatchNorm2d(outer), nn.ReLU(), nn.MaxPool2d(2)]

    return nn.Sequential(*block(3, 32), *block(32, 64), nn.Flatten(), nn.Linear(2304, 10)).eval()


def transformer() -> Any:
    from torch import nn

    layer = nn.TransformerEncoderLayer(32, 4, 128, batch_first=True)
    return nn.Sequential(nn.Flatten(1, 2), nn.TransformerEncoder(layer, 2)).eval()


def twice_as_slow() -> Any:
    net = convolutional()
    return lambda batch: [net(batch), net(batch)]


NETWORKS = {loader.__name__: loader for loader in (perceptron, convolutional, transformer)}
IMAGES, BATCH = np.random.default_rng(0).random((8, 3, 32, 32), np.float32), (8,)


def latency() -> Iterator[str]:
    import torch
    from torch.utils.benchmark import Timer

    for name, loader in NETWORKS.items():
        known = {"net": loader(), "batch": torch.from_numpy(IMAGES)}
        timer, pairs = Timer("net(batch)", globals=known, num_threads=torch.get_num_threads()), []
        for _ in range(3):
            runs = measure.models({name: loader}, IMAGES, batch_sizes=BATCH, repeats=1)
            with torch.no_grad():
                baseline = timer.blocked_autorange(min_run_time=1).median
            pairs.append((1e6 * runs.frame["latency"].item(), 1e6 * baseline))
        owns, baselines = zip(*pairs, strict=True)
        figure = Figure(median(owns), median(baselines), median(a / b for a, b in pairs), "µs")
        work, met = (
            f"`measure.models`: the latency of a {name} network",
            abs(figure.ratio - 1) <= 0.1,
        )
        yield figure.row(work, "`torch.utils.benchmark`", "0.9 to 1.1×", met)


def memory() -> Iterator[str]:
    forth, back = (
        measure.models(order, IMAGES, batch_sizes=BATCH, repeats=1, seconds=0.2).frame
        for order in (NETWORKS, dict(reversed(NETWORKS.items())))
    )
    for name, own, other in zip(NETWORKS, forth["memory"], back["memory"][::-1], strict=True):
        met = abs(own - other) <= max(0.05 * other, 5 * MB)
        work = f"`measure.models`: the memory of a {name} network"
        figure = beside(own / MB, other / MB, "MB")
        yield figure.row(work, "The same, in reverse order", "Within 5 % or 5 MB", met)


def passes(before: Path, after: Path) -> bool:
    with contextlib.redirect_stdout(said := io.StringIO()):
        status = cli.main(["check", str(before), str(after)])
    if status not in (0, 1):
        raise RuntimeError(said.getvalue())
    return status == 0


def alone(path: Path, method: str) -> Path:
    """A file with only that method's runs, under the name "net"."""
    runs = map(json.loads, path.read_text().splitlines())
    lines = (json.dumps(run | {"method": "net"}) + "\n" for run in runs if run["method"] == method)
    (own := path.with_stem(f"{path.stem}-{method}")).write_text("".join(lines))
    return own


def gate(threads: int | None) -> Iterator[str]:
    """Each measurement is checked against the one before."""
    import torch

    loaders, images = {"usual": convolutional, "slow": twice_as_slow}, torch.from_numpy(IMAGES)
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{trial}.jsonl") for trial in range(TRIALS + 1)]
        for path in paths:
            measure.models(loaders, images, batch_sizes=BATCH, threads=threads, path=path)
        passed = sum(passes(before, after) for before, after in pairwise(paths))
        failed = sum(not passes(alone(a, "usual"), alone(b, "slow")) for a, b in pairwise(paths))
    for work, count, least in (
        ("Two unchanged networks, measured again, pass `check`", passed, TRIALS - 1),
        ("A network made twice as slow fails it", failed, TRIALS),
    ):
        figure = beside(count, TRIALS, "times")
        yield figure.row(f"{work}, `threads={threads}`", "Trials", f"≥ {least}", count >= least)


PARTS = {part.__name__: part for part in (phases, latency, memory)}
PARTS |= {"gate": lambda: gate(None), "gate_on_one_thread": lambda: gate(1)}

if __name__ == "__main__":
    print(HEAD)
    for name in sys.argv[1:] or PARTS:
        if name != "phases" and not find_spec("torch"):
            print(f"The part {name!r} needs PyTorch.", file=sys.stderr)
            continue
        for row in PARTS[name]():
            print(row, flush=True)
