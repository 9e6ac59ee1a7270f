"""The expected values for the paper's databases, as published."""

from functools import cache

import pandas as pd
import pytest
from core.tables import letters, near

from strep_widgets import read_results, score


@cache
def published(shared, name):
    return score(read_results(shared / "strep/databases" / name, allow_pickle=True))


@pytest.mark.parametrize("name", ["imagenet_classification", "robustbench", "dnn_forecasting"])
def test_every_index_score_rank_and_rating(shared, name):
    expected = pd.read_csv(shared / f"strep/expected/{name}.csv")
    scores = published(shared, name)
    indices = expected.filter(like="index:").rename(columns=lambda name: name.split(":", 1)[1])
    assert set(scores.indices) == set(indices)
    assert scores.indices[indices.columns].to_numpy() == near(indices.to_numpy(), 1e-9)
    assert scores.table["score"].tolist() == near(expected["score"].tolist(), 1e-9)
    assert letters(scores.table["rating"]) == letters(expected["rating"])
    for column in ("rank", "method", "dataset", "task", "environment"):
        assert scores.table[column].tolist() == expected[column].tolist()


@pytest.mark.parametrize(
    ("name", "benchmark", "ends"),
    [
        (
            "imagenet_classification",
            "task == 'infer'",
            {"MobileNetV3Small": 0.949719, "VGG19": 0.311557},
        ),
        (
            "robustbench",
            "dataset == 'cifar100'",
            {"Addepalli2022Efficient_WRN_34_10": 0.776062, "Gowal2020Uncovering_Linf": 0.280122},
        ),
        (
            "dnn_forecasting",
            "dataset == 'electricity_weekly_dataset'",
            {"feedforward": 0.655531, "mqrnn": 0.152581},
        ),
        (
            "paperswithcode",
            "dataset == 'kitti-depth-completion'",
            {"NConv-CNN-L1": 0.493248, "RigNet": 0.002327},
        ),
    ],
)
def test_the_best_and_worst_of_figure_7(shared, name, benchmark, ends):
    rows = published(shared, name).table.query(benchmark).sort_values("score").iloc[[-1, 0]]
    assert [method.split(" from ")[0] for method in rows["method"]] == list(ends)
    assert rows["score"].tolist() == near(list(ends.values()), 5e-7)
