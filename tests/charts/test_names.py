"""Long names cut short, alike in Python and in the page."""

import re

import numpy as np
import pytest
from samples import five
from twins import in_page

from strep_widgets import StrepModel
from strep_widgets.core.names import distinct, short_names, width

WORDS = [
    "vit",
    "Large",
    "patch14",
    "0.001",
    "1e-05",
    "深度残差网络",
    "😀",
    "x" * 50,
    "lr=3",
    "k: 'v'",
]
WORDS += ["HistGradientBoostingClassifier", "3f9a8b7c1d2e4f60a1b2c3d4e5f60718", "…", ""]
JOINTS = ["_", "-", ", ", "/", ".", " (", ""]


def family(seed):
    """Names that differ from one another in a word or a joint, anywhere."""
    random = np.random.default_rng(seed)
    kinds = [WORDS, JOINTS] * int(random.integers(1, 12))
    base, names = [random.choice(kind) for kind in kinds], []
    for _ in range(random.integers(1, 25)):
        parts = list(base)
        for place in random.integers(len(parts), size=2):
            parts[place] = random.choice(kinds[place])
        names.append("".join(parts))
    return {"names": names, "most": int(random.integers(10, 45))}


def test_different_names_stay_different_fit_and_agree_with_the_page():
    cases = [family(seed) for seed in range(120)]
    (shortened,) = in_page("names", [StrepModel(five())], {"shortened": cases})
    for case, live in zip(cases, shortened, strict=True):
        short = short_names(**case)
        assert len(set(short)) == len(set(case["names"]))
        assert max(map(width, short)) <= case["most"]
        assert live == short


@pytest.mark.parametrize("place", range(5))
def test_the_setting_that_differs_is_kept_wherever_it_stands(place):
    keys = ["learning_rate", "batch_size", "dropout", "n_layers", "weight_decay"]
    names = [
        ", ".join(f"{key}={value if i == place else 1}" for i, key in enumerate(keys))
        for value in (0.25, 0.5, 64)
    ]
    for value, short in zip((0.25, 0.5, 64), short_names(names, 26), strict=True):
        assert f"{keys[place]}={value}" in short


def test_words_stay_whole_and_short_names_untouched():
    names = [
        "resnet50",
        *(f"convnext_large_mlp.clip_{w}_soup_ft_in1k_384" for w in ("laion", "web")),
    ]
    short = short_names(names, 24)
    assert short[0] == "resnet50"
    for whole, cut in zip(names, short, strict=True):
        assert set(re.findall("[a-z0-9]+", cut)) <= set(re.findall("[a-z0-9]+", whole))
    assert "laion" in short[1] and "web" in short[2]


def test_equal_texts_are_numbered():
    assert distinct(["a", "b", "a"]) == ["a", "b", "a (2)"]
