"""Scoring and the analyses, each beside a baseline measured in the same run. Prints Markdown.

Times are medians of turns that alternate with the baseline's, and a ratio is the median of those
turns' ratios. Memory is the peak that Python and NumPy allocate beyond the input, plus what the
result holds in Arrow.
"""

import argparse
import gc
import math
import subprocess
import sys
import tempfile
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import by_hand
import numpy as np
import pandas as pd
import polars as pl
from figures import HEAD, MB, Figure, beside
from tables import GIVEN, dense, given_for, leaderboards

from strep_widgets import StrepWarning, analysis, score

SCALES = ("balanced", "ratio")
Work = Callable[[], object]
Clock = Callable[[], float]


def alternated(own: Callable[[], float], baseline: Callable[[], float], turns: int) -> Figure:
    pairs = [(1000 * own(), 1000 * baseline()) for _ in range(turns)]
    owns, baselines = zip(*pairs, strict=True)
    return Figure(median(owns), median(baselines), median(a / b for a, b in pairs), "ms")


def timed(clock: Clock, own: Work, baseline: Work, turns: int) -> Figure:
    def seconds(work: Work) -> float:
        gc.collect()
        start = clock()
        work()
        return clock() - start

    return alternated(partial(seconds, own), partial(seconds, baseline), turns)


def peak(work: Work) -> float:
    """In MB."""
    in_arrow = getattr(sys.modules.get("pyarrow"), "total_allocated_bytes", lambda: 0)
    gc.collect()
    before = in_arrow()
    tracemalloc.start()
    result = work()
    most = tracemalloc.get_traced_memory()[1] + in_arrow() - before
    tracemalloc.stop()
    del result
    return most / MB


def memory(own: float, baseline: float) -> Figure:
    return beside(own, baseline, "MB")


def table_of(frame: pd.DataFrame, options: dict[str, object] = GIVEN) -> Work:
    return lambda: score(frame, **options).table


def n_log_n(small: int, large: int) -> float:
    return large * math.log(large) / (small * math.log(small))


def against_pandas(clock: Clock) -> Iterator[str]:
    for rows, comparisons, seeds, turns, target in (
        (8_000, 800, 1, 31, 1.0),
        (1_000_000, 1_000, 1, 5, 0.6),
        (1_000_000, 1_000, 5, 5, 0.8),
    ):
        frame = dense(rows, comparisons, seeds)
        for scale in SCALES:
            own = table_of(frame, GIVEN | {"scale": scale})
            baseline = partial(by_hand.score, frame, scale, spread=seeds > 1)
            np.testing.assert_allclose(own()["score"], baseline()["score"], atol=1e-9)
            figure, work = timed(clock, own, baseline, turns), scoring(rows, comparisons, scale)
            if seeds > 1:
                yield figure.within(
                    target, f"{work}, {seeds} seeds", "The same, with mean and spread"
                )
            else:
                yield figure.within(target, work, "Hand-written pandas")


def against_polars(clock: Clock) -> Iterator[str]:
    for rows, comparisons, turns, target in ((8_000, 800, 31, 1.0), (1_000_000, 1_000, 5, 0.6)):
        frame = dense(rows, comparisons)
        in_polars = pl.from_pandas(frame)
        for scale in SCALES:
            own = table_of(frame, GIVEN | {"scale": scale})
            baseline = partial(by_hand.score_in_polars, in_polars, scale)
            in_order = (np.sort(work()["score"].to_numpy()) for work in (own, baseline))
            np.testing.assert_allclose(*in_order, atol=1e-9)
            figure = timed(clock, own, baseline, turns)
            yield figure.within(target, scoring(rows, comparisons, scale), "Hand-written Polars")


def scoring(rows: int, comparisons: int, scale: str) -> str:
    return f"`score(df, ...).table`, {rows:,} rows, {comparisons:,} comparisons, {scale}"


def from_csv(clock: Clock) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/results.csv"
        dense(1_000_000, 1_000).to_csv(path, index=False, float_format="%.6g")
        figure = timed(
            clock,
            lambda: score(path).table,
            lambda: by_hand.score(pd.read_csv(path), "balanced"),
            9,
        )
    yield figure.within(
        1.2, "`score(path).table`, a CSV of 1,000,000 rows", "`read_csv` and the same"
    )


def shortlist(clock: Clock) -> Iterator[str]:
    frame = dense(100_000, 1)
    scores = score(frame)
    figure = timed(clock, lambda: analysis.shortlist(scores), table_of(frame, {}), 15)
    yield figure.within(0.5, "`shortlist`, one comparison of 100,000 rows", "`score(df).table`")


def growth(clock: Clock) -> Iterator[str]:
    small, large = dense(100_000, 100), dense(1_000_000, 1_000)
    most, extra = n_log_n(len(small), len(large)), peak(table_of(large))
    size = large.memory_usage(deep=True).sum() / MB
    yield memory(extra, size).within(4, "Extra memory, 1,000,000 rows", "The frame")
    figure = timed(clock, table_of(large), table_of(small), 7)
    yield figure.within(most, "Growth in time, 1,000,000 rows", "100,000 rows")
    figure = memory(extra, peak(table_of(small)))
    yield figure.within(most, "Growth in memory, 1,000,000 rows", "100,000 rows")


def inference_and_weights(clock: Clock) -> Iterator[str]:
    frame = dense(100_000, 100)
    scores = score(frame, **GIVEN)
    pd.testing.assert_frame_equal(score(frame).table, scores.table)
    figure = timed(clock, table_of(frame, {}), table_of(frame), 15)
    yield figure.within(2, "`score(df).table`, all inferred, 100,000 rows", "Given columns")
    weights = {"quality": 3, "resources": 1}
    figure = timed(clock, lambda: scores.with_weights(weights).table, table_of(frame), 15)
    yield figure.within(0.3, "`with_weights(...).table`, 100,000 rows", "A full `score`")


def sparse(clock: Clock) -> Iterator[str]:
    small, large = leaderboards(12_750, 800, 750), leaderboards(51_000, 3_200, 3_000)
    own, baseline = (table_of(frame, given_for(frame)) for frame in (large, small))
    most = n_log_n(4 * len(small), 4 * len(large))
    work = "Sparse, 51,000 rows × 3,200 properties, 3,000 benchmarks"
    against = "1/4 of the filled cells, in 1/16 of the grid"
    yield timed(clock, own, baseline, 5).within(most, f"{work}: time", against)
    extra = peak(own)  # after the timing, so that both find their headers already read
    yield memory(extra, peak(baseline)).within(most, "The same: memory", against)
    yield memory(extra, 8 * 51_000 * 3_200 / MB).row("The same: memory", "The grid as floats")


def analyses(clock: Clock) -> Iterator[str]:
    frame = dense(100_000, 1)
    scores = score(frame, **GIVEN)
    np.testing.assert_array_equal(analysis.pareto(scores), by_hand.pareto(frame))
    for name, against in (
        ("pareto", "NumPy, sort and strike out"),
        ("robustness", "NumPy, all 1,000 samples' ranks"),
        ("tipping_points", "NumPy, a grid of 1 %"),
    ):
        own = partial(getattr(analysis, name), scores)
        baseline = partial(getattr(by_hand, name), frame)
        work = f"`{name}`, one comparison of 100,000 rows"
        figure = timed(clock, own, baseline, 3)
        if name == "robustness":
            yield figure.within(0.25, work, against)
        else:
            yield figure.under(10_000, work, against)
        yield memory(peak(own), peak(baseline)).under(500, "The same: memory", against)


def importing(clock: Clock) -> Iterator[str]:
    def seconds(statement: str) -> float:
        now = f"time.{clock.__name__}()"
        code = f"import time; start = {now}; {statement}; print({now} - start)"
        return float(subprocess.check_output([sys.executable, "-c", code]))

    own, baseline = "from strep_widgets import score", "import pandas"
    figure = alternated(partial(seconds, own), partial(seconds, baseline), 11)
    yield figure.within(1.2, f"`{own}`", f"`{baseline}`")


PARTS = {
    part.__name__: part
    for part in (
        against_pandas,
        against_polars,
        from_csv,
        inference_and_weights,
        shortlist,
        importing,
        growth,
        sparse,
        analyses,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true", help="use CPU time, for a busy machine")
    parser.add_argument("--only", nargs="+", choices=list(PARTS), default=list(PARTS))
    options = parser.parse_args()
    clock = time.process_time if options.cpu else time.perf_counter
    warnings.simplefilter("ignore", StrepWarning)
    print(HEAD)
    for name in options.only:
        for row in PARTS[name](clock):
            print(row, flush=True)


if __name__ == "__main__":
    main()
