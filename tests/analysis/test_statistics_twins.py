"""The page's noise, tests, ranks and standings agree with Python's, on seeded random tables."""

import numpy as np
import pandas as pd
import pytest
from core.tables import cost, merit
from twins import in_page

from strep_widgets import StrepModel, analysis
from strep_widgets.analysis._significance import contest_of, mean_ranks
from strep_widgets.analysis._subject import subject_of
from strep_widgets.charts._critical_difference import laid_out
from strep_widgets.core.rules import AGGREGATES
from strep_widgets.core.scores import outcome_of

SUBJECTS = {"score": "score", "g1": "resources_score", "p0": "q", "p2": "t"}
STANDING = {
    "score": "mean_score",
    "rank": "mean_rank",
    "estimatedRank": "estimated_rank",
    "wins": "wins",
    "failures": "failures",
    "coverage": "coverage",
    "outside": "outside_limits",
}


def close(found, expected):
    found, expected = (np.array(own, dtype=float) for own in (found, expected))
    np.testing.assert_allclose(found, expected, rtol=1e-6, atol=1e-9)


def model_of(seed, column, count, absent):
    """Six methods, with holes, ties, both signs, a bare ±, and every scale and aggregate."""
    random = np.random.default_rng(seed)
    method, run = np.indices((6, count)).reshape(2, -1)
    size = len(run)
    frame = pd.DataFrame({"model": [f"method {i}" for i in method], column: run})
    frame["q"] = (
        0.7 + 0.01 * method + random.normal(0, 0.03, count)[run] + random.normal(0, 0.01, size)
    )
    frame["q"] = frame["q"].round([9, 2][seed % 2])
    frame["e"] = random.normal([3, -3, 0][seed % 3], 0.5, size)
    frame["t"] = random.lognormal(random.normal(0, 0.5, 6)[method], 0.3)
    frame[[*"qet"]] = frame[[*"qet"]].mask(random.random((size, 3)) < absent / 2)
    frame["q_std"] = 0.01
    scales = [{}, {"scale": "log"}, {"best": 0.5}, {"worst": 1.5}, {"scale": "range"}]
    return StrepModel(
        frame[random.random(size) >= absent],
        method="model",
        properties={"q": merit(), "e": merit(), "t": cost(**scales[seed // 2 % 5])},
        aggregate=AGGREGATES[seed % 5],
        scale=["ratio", "ratio", "percentile"][seed // 3 % 3],
        limits={"t": (None, 1.5)} if seed % 4 == 3 else None,
        filters={"model": {"without": ["method 2"]}} if seed % 4 == 1 else None,
    )


def same_pairs(pairs, expected):
    pairs = pd.DataFrame(pairs)
    assert pairs["test"].fillna("none").tolist() == expected.test.str.split(":").str[0].tolist()
    close(pairs[["n", "difference", "p", "adjusted"]], expected.iloc[:, 3:])


def test_in_one_comparison():
    models = [model_of(i, ["fold", "seed"][i // 2 % 2], 2 + i % 7, i % 3 / 7) for i in range(12)]
    for model, answers in zip(models, in_page("statistics", models, [*SUBJECTS]), strict=True):
        scores, first = model.scores, answers[0]
        noise = analysis.noise(scores).reset_index(drop=True)
        for row, ends in first["intervals"].items():
            columns = ["score_low", "score_high", "rank_low", "rank_high"]
            close([*ends["score"], *ends["rank"]], noise.loc[int(row), columns])
        leader = model._state.outcome.order[0]
        assert set(first["rivals"]) == set(noise.index[noise.tied]) - {leader}
        gaps = analysis.gap(scores, *scores.table.method[:2])["gap"]
        assert dict(first["gaps"]) == pytest.approx(gaps.to_dict())
        for on, answer in zip(SUBJECTS.values(), answers, strict=True):
            same_pairs(answer["pairs"], analysis.significance(scores, on=on))


def test_across_datasets():
    shapes = [(3, 0.5), (5, 0), (8, 0.2), (14, 0), (20, 0.2), (55, 0), (6, 0.6), (30, 0.5)]
    models = [model_of(seed, "dataset", *shape) for seed, shape in enumerate(shapes)]
    failures = unlinked = 0
    for model, answers in zip(models, in_page("statistics", models, [*SUBJECTS]), strict=True):
        for on, answer in zip(SUBJECTS.values(), answers, strict=True):
            across = analysis.across_datasets(model.scores, on=on)
            standings = pd.DataFrame(answer["standings"]).set_index("method")
            assert standings.index.tolist() == across.index.tolist()
            close(standings[[*STANDING]], across[[*STANDING.values()]])
            failures += across.failures.sum()
            unlinked += across.estimated_rank.isna().all()
            same_pairs(answer["pairs"], analysis.significance(model.scores, on=on))
            if answer["ranks"]:
                same_diagram(answer, contest_of(subject_of(outcome_of(model.scores), on), None))
    assert failures and unlinked


def same_diagram(answer, contest):
    expected = mean_ranks(contest, 0.05)
    assert [answer["ranks"][key] for key in ("methods", "notes")] == [
        expected.methods,
        expected.notes,
    ]
    layout = vars(laid_out(expected, [contest.methods[1]], 320))
    assert answer["layout"].pop("rows") == [pytest.approx(row) for row in layout.pop("rows")]
    assert answer["layout"] == {key: pytest.approx(value) for key, value in layout.items()}
