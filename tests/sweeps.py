"""A seeded sweep whose best settings are known: adam, with a learning rate near 0.003."""

import numpy as np
import pandas as pd

from strep_widgets.widgets.new_table import assigned


def sweep(rows=120, seed=0):
    """`momentum` applies to sgd alone, and `owner` is private."""
    random = np.random.default_rng(seed)
    lr, layers = 10 ** random.uniform(-5, -1, rows), random.integers(1, 7, rows)
    optimizer = random.choice(["adam", "rmsprop", "sgd"], rows)
    error = 0.03 * (np.log10(lr) + 2.5) ** 2 + 0.08 * (optimizer != "adam") + 0.06 / layers
    return pd.DataFrame(
        {
            "model": [f"run{i}" for i in range(rows)],
            "lr": lr,
            "layers": layers,
            "optimizer": optimizer,
            "momentum": np.where(optimizer == "sgd", random.uniform(0.5, 0.99, rows), np.nan),
            "decay": random.choice([0, 1e-5, 1e-3], rows),
            "owner": [f"secret-{i % 30}@example.org" for i in range(rows)],
            "accuracy": 0.95 - error + random.normal(0, 0.004, rows),
            "latency_ms": 4 * layers * random.lognormal(0, 0.15, rows),
        }
    )


ROLES = {
    "method": "model",
    "attributes": ["lr", "layers", "optimizer", "momentum", "decay", "owner"],
    "properties": ["accuracy", "latency_ms"],
}
AXES = ["lr", "layers", "optimizer", "momentum", "decay", "accuracy", "latency_ms", "score"]


def in_use(model, **settings):
    """The model after its page has changed settings that Python has no trait for."""
    model._from_page(lambda state: assigned(state, settings))
    return model
