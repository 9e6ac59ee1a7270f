"""What measuring itself costs, and how well `latency` agrees with timeit. Prints Markdown."""

import time
import timeit
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np
from figures import HEAD, Figure, beside

from strep_widgets import measure

TURNS = 9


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


def rows() -> Iterator[str]:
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


if __name__ == "__main__":
    print(HEAD)
    for row in rows():
        print(row, flush=True)
