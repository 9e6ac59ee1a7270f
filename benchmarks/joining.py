"""`join` on two files of 100,000 rows, beside reading both and `merge` in pandas."""

import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from figures import HEAD, Figure

from strep_widgets import join, read_results

ROWS = 100_000


def written(folder: Path, tag: str) -> list[Path]:
    """Every row has a name of its own, and one in fifty has no partner."""
    random = np.random.default_rng(0)
    names = [f"net{row % 97}_model_{row}" for row in range(ROWS)]
    timed = random.permutation([name + "x" * (row % 50 == 0) for row, name in enumerate(names)])
    tables = (
        {"model": [name + tag for name in names], "top1": (60, 90), "top5": (90, 99)},
        {"model": timed, "latency_ms": (1, 90), "memory_mb": (90, 900)},
    )
    for place, table in enumerate(tables):
        cells = {k: random.uniform(*v, ROWS) if k != "model" else v for k, v in table.items()}
        pd.DataFrame(cells).to_csv(folder / f"{place}.csv", index=False)
    return sorted(folder.iterdir())


def figure(tag: str, read: Callable[[Path], pd.DataFrame]) -> Figure:
    with tempfile.TemporaryDirectory() as folder:
        paths = written(Path(folder), tag)

        def by_hand() -> pd.DataFrame:
            first, second = map(read, paths)
            if tag:
                first["model"] = first["model"].str.replace(r"\..*", "", regex=True)
            return first.merge(second, on="model")

        assert len(join(*paths).frame) == len(by_hand())
        calls = (lambda: join(*paths), by_hand)
        times = np.array([[1e3 * timeit.timeit(c, number=1) for c in calls] for _ in range(21)])
    own, baseline = np.median(times, axis=0)
    return Figure(own, baseline, float(np.median(times[:, 0] / times[:, 1])), "ms")


if __name__ == "__main__":
    print(HEAD)
    for tag, work in (
        ("", "`join`, two files of 100,000 rows"),
        (".in1k", "With a tag on every name"),
    ):
        print(figure(tag, pd.read_csv).within(3, work, "`read_csv` twice and `merge`"))
        own = figure(tag, lambda path: read_results(path).frame)
        print(own.row("The same", "`read_results` twice and `merge`"))
