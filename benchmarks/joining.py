"""`join` on two files of 100,000 rows, beside reading both and `merge` in pandas."""

import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from figures import HEAD, Figure

from strep_widgets import join

ROWS = 100_000


def written(folder: Path, spell: Callable[[str], str]) -> list[Path]:
    """Every row has a name of its own, and one in fifty has no partner."""
    random = np.random.default_rng(0)
    names = [f"net{row % 97}_model_{row}" for row in range(ROWS)]
    timed = random.permutation([name + "x" * (row % 50 == 0) for row, name in enumerate(names)])
    tables = (
        {"model": [*map(spell, names)], "top1": (60, 90), "top5": (90, 99)},
        {"model": timed, "latency_ms": (1, 90), "memory_mb": (90, 900)},
    )
    for place, table in enumerate(tables):
        cells = {k: random.uniform(*v, ROWS) if k != "model" else v for k, v in table.items()}
        pd.DataFrame(cells).to_csv(folder / f"{place}.csv", index=False)
    return sorted(folder.iterdir())


def figure(spell: Callable[[str], str], tidy: Callable[[pd.Series], pd.Series]) -> Figure:
    with tempfile.TemporaryDirectory() as folder:
        paths = written(Path(folder), spell)

        def by_hand() -> pd.DataFrame:
            first, second = map(pd.read_csv, paths)
            return first.assign(model=tidy(first["model"])).merge(second, on="model")

        assert len(join(*paths).frame) == len(by_hand())
        calls = (lambda: join(*paths), by_hand)
        times = np.array([[1e3 * timeit.timeit(c, number=1) for c in calls] for _ in range(9)])
    own, baseline = np.median(times, axis=0)
    return Figure(own, baseline, float(np.median(times[:, 0] / times[:, 1])), "ms")


if __name__ == "__main__":
    print(HEAD)
    same = figure(str, lambda names: names)
    print(same.within(3, "`join`, two files of 100,000 rows", "`read_csv` twice and `merge`"))
    tagged = figure("{}.in1k".format, lambda names: names.str.replace(r"\..*", "", regex=True))
    print(tagged.within(3, "The same, with a tag on every name", "The same, less the tags"))
