"""Small tables whose right answers can be worked out by hand, and larger seeded ones."""

import numpy as np
import pandas as pd

HOSTILE = [
    "</script><img src=x onerror=window.injected=1>",
    "A & B_1 50%",
    "=1+1",
    "深度残差网络",
    "long-" * 40,
]


def five():
    """`fast` leads with 0.833 against 0.7; `large` has the best accuracy."""
    return pd.DataFrame(
        {
            "model": ["fast", "small", "medium", "large", "poor"],
            "accuracy": [0.6, 0.81, 0.85, 0.9, 0.5],
            "latency_ms": [1.0, 2.0, 5.0, 20.0, 10.0],
            "notes": ["secret-1", "secret-2", "secret-3", "secret-4", "secret-5"],
            "url": [f"https://example.org/{i}" for i in range(5)],
        }
    )


def seeded(rows, datasets=1, environments=1, holes=0.0, seed=0):
    random = np.random.default_rng(seed)
    parts = [[f"{r}{i}" for i in range(n)] for r, n in (("d", datasets), ("e", environments))]
    index = pd.MultiIndex.from_product([*parts, [f"m{i}" for i in range(rows)]])
    frame = index.to_frame(index=False, name=["dataset", "environment", "model"])
    size = len(frame)
    measured = pd.DataFrame(
        {
            "accuracy": random.uniform(0.5, 0.95, size),
            "f1": random.uniform(0.4, 0.9, size),
            "latency_ms": random.lognormal(3, 1, size),
            "energy_kwh": random.lognormal(-3, 1, size),
        }
    )
    return frame.join(measured.mask(random.random(measured.shape) < holes))
