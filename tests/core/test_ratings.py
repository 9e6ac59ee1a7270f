import numpy as np
import pytest
from core.tables import kinds, letters, nan, ranks, scored


def test_equal_scores_share_the_better_rank():
    assert ranks(scored({"q": [1, 3, 3, 2, 1]})) == [4, 1, 1, 3, 4]


def test_scores_are_compared_at_twelve_decimals():
    assert ranks(scored({"q": [1, 0.3, 0.1 + 0.2, 0.3 + 2e-12]})) == [1, 3, 3, 2]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([1, 2], "EA"),
        ([1, 2, 3, 4, 5], "EDCBA"),
        ([1, 2, 3, 4, 5, 6], "EDCBAA"),
        ([7, 7, 7], "AAA"),
        ([1, 1, 1, 1, 2], "BBBBA"),
        ([3], "-"),
    ],
)
def test_ratings_are_quintiles_and_a_boundary_gets_the_better_letter(values, expected):
    scores = scored({"q": values})
    assert letters(scores.table["rating"]) == expected
    assert letters(scores.table["quality_rating"]) == letters(scores.ratings["q"]) == expected


@pytest.mark.parametrize("size", range(2, 24))
def test_the_boundaries_are_the_interpolated_quantiles(size):
    values = np.random.default_rng(size).integers(1, 30, size)
    cuts = np.quantile(values, [0.8, 0.6, 0.4, 0.2]).round(9)
    expected = "".join("ABCDE"[(value < cuts).sum()] for value in values)
    assert letters(scored({"q": values}).table["rating"]) == expected


def test_a_missing_or_lone_value_has_no_rating():
    ratings = scored({"q": 1, "r1": [1, nan, 2], "r2": [nan, 5, nan], "r3": nan}).ratings
    assert [letters(ratings[name]) for name in ("r1", "r2", "r3")] == ["A-E", "---", "---"]


def test_fewer_than_five_methods_get_a_notice():
    assert "few_methods" in kinds(scored({"q": [1, 2, 3, 4]}))
    assert "few_methods" not in kinds(scored({"q": [1, 2, 3, 4, 5]}))


def test_database_boundaries_pool_a_property_but_not_the_score():
    columns = {"dataset": [*"xxxyyy"], "q": [8, 9, 10, 1, 2, 10]}
    scores = scored(columns, boundaries="database")
    assert letters(scores.ratings["q"]) == "CBAEDA"
    assert letters(scores.table["rating"]) == letters(scored(columns).ratings["q"]) == "ECAECA"


def test_fixed_boundaries_for_all():
    scores = scored({"q": [10, 9, 8, 7, 1]}, boundaries=(0.2, 0.75, 0.85, 0.9))
    assert letters(scores.table["rating"]) == letters(scores.ratings["q"]) == "AACDE"


def test_fixed_boundaries_per_property_and_score():
    lenient, strict = (0.4, 0.3, 0.2, 0.1), (1, 0.99, 0.98, 0.97)
    columns = {"q": [10, 8, 6], "r": [6, 8, 10]}
    scores = scored(columns, boundaries={"q": strict, "score": lenient, "quality_score": strict})
    assert [letters(scores.ratings[name]) for name in "qr"] == ["AEE", "ACE"]
    names = ("rating", "quality_rating", "resources_rating")
    assert [letters(scores.table[name]) for name in names] == ["AAA", "AEE", "AAA"]
