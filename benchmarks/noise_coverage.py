"""How often `analysis.noise` is right, in simulation. Prints the table of docs/performance.md.

`python benchmarks/noise_coverage.py 0 4` runs only the first four cases.
"""

import sys
import warnings
from pathlib import Path
from typing import Any

import numpy as np

from strep_widgets import StrepWarning

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import simulated

TRIALS = 1000
CASES: dict[str, dict[str, Any]] = {
    **{f"{repeats} repeats": {"repeats": repeats} for repeats in (3, 5, 10, 30)},
    **{f"Skewed times, {n} repeats": {"repeats": n, "skew": 0.5} for n in (3, 5, 30)},
    "Very skewed times, 5 repeats": {"repeats": 5, "skew": 1.0},
    "Unequal repeats, 3 to 10": {"repeats": 10, "unequal": True},
    **{f'`aggregate="{how}"`': {"aggregate": how} for how in ("geometric", "median", "min", "max")},
    **{f'`scale="{scale}"`': {"scale": scale} for scale in ("ratio", "percentile")},
    **{f'`Property(scale="{own}")`': {"own_scale": own} for own in ("range", "log")},
}


def measure(
    repeats: int = 5, unequal: bool = False, skew: float = 0, **options: Any
) -> list[float]:
    random = np.random.default_rng(0)
    counts = random.integers(3, repeats + 1, (TRIALS, 10)) if unequal else None
    twins = simulated.twins(random, TRIALS, repeats, skew, counts, **options)
    fields = [
        simulated.close_field(random, TRIALS // 4, repeats, skew, counts, timed, **options)
        for timed in (False, True)
    ]
    lead = simulated.steady_lead(random, TRIALS // 4, repeats, counts, **options)
    return [
        simulated.share_told_apart(twins),
        *(simulated.share_covered(*field) for field in fields),
        simulated.share_told_apart(lead),
    ]


if __name__ == "__main__":
    warnings.simplefilter("ignore", StrepWarning)
    print("| Case | Twins told apart | Covered, one noisy property | Covered, two | Lead found |")
    print("|---|--:|--:|--:|--:|")
    first, last = map(int, sys.argv[1:] or (0, len(CASES)))
    for name, case in list(CASES.items())[first:last]:
        shares = " | ".join(f"{100 * share:.0f} %" for share in measure(**case))
        print(f"| {name} | {shares} |", flush=True)
