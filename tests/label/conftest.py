"""Seeded facts, from the everyday to the absurd, and the browser's renderer built for node."""

import random
import shutil
import subprocess
from pathlib import Path

import pytest

from strep_widgets.core.units import significant

JS = Path(__file__).parents[2] / "js"
NAMES = [
    "ResNet50",
    "Top-1 accuracy",
    "Addepalli2022Efficient_WRN_34_10",
    "A100 x8 - TensorFlow 2.8.0",
    "</script><img onerror=alert(1) src=x>",
    "A & B_1 50% 'q' \"d\" {method} $& \\1",
    "=1+1",
    "深度残差网络" * 6,
    "Größe Ελληνικά Жёлтый щит",
    "e\u0301 🚀🚀 👩‍🔬",
    "نموذج كبير מודל",
    "W" * 200,
    "word " * 40,
    "very-long/name_" * 200,
    " tab\tline\nnul\x00escape\x1b override\u202e half\ud800 \uffff ",
    "constructor",
    "x",
]
LINKS = [
    None,
    "https://arxiv.org/abs/1905.02244",
    "HTTP://www.example.org/",
    "https://trusted.example@other.example/a?b=1&c=<2>",
    "https://例え.example/模型",
    "https://example.org/" + "long/" * 60,
    "https://" + "w" * 90 + ".example",
    "https://example.org/" + "x" * 600,
    "https://example.org/\n",
    "javascript:alert(1)",
    "https://",
]
UNITS = ["", "%", "ms", "million", "queries/s", "kg CO₂e per thousand requests"]
NUMBERS = [
    0.0,
    0.632,
    1.005,
    0.0625,
    999.5,
    -0.00012345,
    25_600_000.0,
    26_000.0,
    -1.234e-30,
    9_994_999.0,
]
RATINGS = [None, *"ABCDE"]
ORIGINS = ["measured", "sampled", "counted", "estimated", "reported"]
KINDS = ["filter", "limit", "scale", "boundaries", "missing"]
ICONS = ["accuracy", "energy", "time", "robustness", "", "no such icon", "constructor"]


def _facts(seed):
    rng = random.Random(seed)

    def name():
        return rng.choice(NAMES[:4] if seed % 2 else NAMES)

    def number():
        return rng.choice([*NUMBERS, 10 ** rng.uniform(-6, 8)])

    pool = ["quality", "resources", "complexity", *rng.sample(NAMES, 5)]
    pool = pool[rng.choice([0, 0, 0, 1]) :][: rng.choice([1, 2, 3, 4, 5, 8])]
    weights = [rng.choice([0, 0.001, 1, 1, 3]) for _ in range(rng.choice([1, 2, 5, 9, 40]))]
    properties = [
        {
            "label": name(),
            "origin": rng.choice(ORIGINS) if seed % 3 == 0 else "reported",
            "group": rng.choice(pool),
            "higher": rng.random() < 0.5,
            "icon": rng.choice(ICONS),
            "factor": rng.choice([1, 100, 1e-3]),
            "unit": rng.choice(UNITS),
            "value": rng.choice([None, number(), number()]),
            "best": significant(number()),
            "under": [rng.random() < 0.1, rng.random() < 0.1],
            "rating": rng.choice(RATINGS),
            "share": weight / (sum(weights) or 1),
        }
        for weight in weights
    ]
    compared = rng.choice([1, 3, 40, 100_000])
    ranked = rng.choice([compared, rng.randint(1, compared)])
    return {
        "method": name(),
        **{role: rng.choice([None, name(), name()]) for role in ("dataset", "task", "environment")},
        "score": rng.choice([None, 0.0, 1.0, 0.000123, 1.2e-10, rng.random(), rng.random()]),
        "rating": rng.choice(RATINGS),
        "rank": rng.choice([None, 1, ranked]),
        "ranked": ranked,
        "compared": compared,
        "aggregate": rng.choice(["mean", "geometric", "median", "min", "max"]),
        "groups": [
            {"name": group, "rating": rng.choice(RATINGS), "share": sum(shares)}
            for group in pool
            if (shares := [p["share"] for p in properties if p["group"] == group])
        ],
        "properties": properties,
        "badges": rng.sample(range(len(weights)), rng.randint(0, min(len(weights), 6))),
        "url": rng.choice(LINKS),
        "issuer": rng.choice([None, name()]),
        "date": "2025-03-31",
        "failure": rng.choice(["", "", "1 of 3 runs failed", f"The run failed ({name()})"]),
        "caveat": rng.choice(["", "", name()]),
        "terms": [
            {"kind": rng.choice(KINDS), "text": f"{name()} ≤ 50.0 ms"}
            for _ in range(rng.choice([0, 0, 1, 3]))
        ],
        "cuts": rng.choice([None, None, [0.987654321, 0.5, 0.25, 1e-7]]),
        "digest": rng.randbytes(32).hex(),
    }


@pytest.fixture(scope="session")
def awkward_facts():
    return [_facts(seed) for seed in range(160)]


@pytest.fixture(scope="session")
def live_renderer():
    """A script that defines `label.labelSvg`."""
    esbuild = JS / "node_modules" / ".bin" / "esbuild"
    if not shutil.which("node") or not esbuild.exists():
        pytest.skip("LIVE LABEL NOT TESTED: needs node, and `npm ci` in js/")
    command = [esbuild, "src/label/render.ts", "--bundle", "--global-name=label"]
    return subprocess.run(command, cwd=JS, check=True, capture_output=True, text=True).stdout
