"""How often `strep-widgets check` fails on simulated tables. It is seeded and takes no timings."""

import warnings

import numpy as np
import pandas as pd

from strep_widgets import score
from strep_widgets.cli.check import check
from strep_widgets.core.scores import outcome_of

TRIALS, METHODS = 200, 5
NOISE = {"quiet": (0.002, 0.02), "noisy": (0.005, 0.08)}
"""Between runs: the standard deviation of the accuracy, and that of the latency's logarithm."""
CHANGES = {
    "Nothing": lambda accuracy, latency: (accuracy, latency),
    "2 points less accuracy": lambda accuracy, latency: (accuracy - 0.02, latency),
    "25 % slower": lambda accuracy, latency: (accuracy, latency * 1.25),
    "Twice as slow": lambda accuracy, latency: (accuracy, latency * 2),
    "One run collapses": lambda accuracy, latency: (np.append(0.1, accuracy[1:]), latency),
    "One run gives NaN": lambda accuracy, latency: (np.append(np.nan, accuracy[1:]), latency),
}


def table(random: np.random.Generator, runs: int, noise: str, change: str) -> pd.DataFrame:
    """The change is made to the first method."""
    spread, jitter = NOISE[noise]
    accuracy = random.normal(np.linspace(0.8, 0.9, METHODS)[:, None], spread, (METHODS, runs))
    latency = random.lognormal(np.arange(METHODS)[:, None], jitter, (METHODS, runs))
    accuracy[0], latency[0] = CHANGES[change](accuracy[0], latency[0])
    method, seed = np.divmod(np.arange(METHODS * runs), runs)
    names = [f"model {number}" for number in method]
    cells = {"accuracy": accuracy.ravel(), "latency_ms": latency.ravel()}
    return pd.DataFrame({"model": names, "seed": seed, **cells})


def failing(runs: int, noise: str, change: str, trials: int = TRIALS) -> float:
    random = np.random.default_rng(0)

    def fails() -> bool:
        before, after = (score(table(random, runs, noise, one)) for one in ("Nothing", change))
        return not check(outcome_of(before), outcome_of(after), {}, ())[1]

    return float(np.mean([fails() for _ in range(trials)]))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    cases = [(runs, noise) for noise in NOISE for runs in (1, 3, 10)]
    print("| Change |", " | ".join(f"{noise}, {runs}" for runs, noise in cases), "|")
    print("|---|" + "--:|" * len(cases))
    for change in CHANGES:
        shares = (f"{100 * failing(*case, change):.0f} %" for case in cases)
        print(f"| {change} |", " | ".join(shares), "|", flush=True)
