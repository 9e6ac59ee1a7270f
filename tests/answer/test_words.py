"""What the answer says, and that Python and the page say it in the same words."""

import numpy as np
import pandas as pd
import pytest
from samples import five, seeded
from twins import in_page

from strep_widgets import Property, Results, StrepModel, Workload, analysis, datasets
from strep_widgets.answer import answers
from strep_widgets.core.scores import outcome_of

pytestmark = pytest.mark.filterwarnings("ignore::strep_widgets.StrepWarning")


def answers_of(model):
    outcome = outcome_of(model.scores)
    rows = np.ones(len(outcome.evaluations), dtype=bool)
    return answers(outcome, rows, model.tolerance, model.workload)


def said(frame, **options):
    [answer] = answers_of(StrepModel(frame, **options))
    return [*answer.lines(), answer.chance()]


def repeated(frame, seeds=3, spread=0.001, seed=0):
    runs = pd.concat([frame.assign(seed=one) for one in range(seeds)], ignore_index=True)
    noise = np.random.default_rng(seed).normal(1, spread, (2, len(runs)))
    return runs.assign(accuracy=runs.accuracy * noise[0], latency_ms=runs.latency_ms * noise[1])


def test_the_recommendation_comes_first_with_what_it_gives_up():
    assert said(five()) == [
        "medium is the best value: it keeps 94 % of the best quality at 4 times lower cost.",
        "Best value: medium "
        "(against the best quality: 5 points less accuracy, 4 times lower latency).",
        "Best quality and cheapest within 1 %: large (accuracy 90.0 %, latency 20.0 ms).",
        "There was one run each, so chance is not ruled out.",
    ]


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ({"tolerance": 0.1}, "Cheapest within 10 %: small"),
        ({"tolerance": {"accuracy": 0.09}}, "Cheapest within 9 points in accuracy: small"),
        ({"limits": {"latency_ms": (None, 6)}}, "of the 3 within the limits"),
        ({"limits": {"latency_ms": (None, 25)}}, "4 times lower latency; latency 5.00 ms"),
        ({"limits": {"latency_ms": (None, 1)}}, "fast is the only method within the limits."),
        ({"limits": {"latency_ms": (None, 0.1)}}, "No method has a rank."),
        ({"weights": {"quality": 1, "resources": 0}}, "large has the best quality."),
        ({"weights": {"quality": 0, "resources": 1}}, "Cheapest: fast (latency 1.00 ms)."),
        ({"scale": "ratio"}, "On the paper's ratio scale, fast ranks first instead."),
        ({"aggregate": "max"}, "By the highest index, large ranks first instead."),
    ],
)
def test_the_answer_follows_the_rules(options, text):
    assert text in " ".join(said(five(), **options))


def test_a_blend_of_qualities_is_called_one():
    frame = five().assign(f1=[0.5, 0.7, 0.8, 0.88, 0.4])
    assert "cheapest within 1 % on average over 2 qualities: large" in " ".join(said(frame))


def test_a_limited_property_is_quoted_though_it_has_no_weight():
    frame = five().assign(memory_mb=[10, 30, 20, 50, 900])
    weights = {"accuracy": 1, "latency_ms": 1}
    lines = said(frame, weights=weights, limits={"memory_mb": (None, 100)})
    assert "memory 20.0 MB" in lines[1] and "memory 50.0 MB" in lines[2]


@pytest.mark.parametrize(
    ("label", "unit", "text"),
    [
        ("GFLOPs", "GFLOP", "8.37 GFLOP"),
        ("FLOPs", "GFLOP", "8.37 GFLOP"),
        ("Inference GMACs", "GMAC", "inference 8.37 GMAC"),
        ("Tokens per second", "tokens/s", "8.37 tokens/s"),
        ("FPS", "frames/s", "FPS 8.37"),
        ("Memory (GB)", "MB", "memory 8.37 MB"),
        ("Memory", "MB", "memory 8.37 MB"),
    ],
)
def test_a_unit_is_not_said_twice(label, unit, text):
    cost = Property(group="resources", better="lower", unit=unit, label=label)
    frame = five()[["model", "accuracy"]].assign(cost=[0.5, 1, 2, 8.37, 4])
    model = StrepModel(frame, properties={"accuracy": Property(), "cost": cost})
    [answer], [[own]] = answers_of(model), in_page("answer", [model])
    assert answer.particulars[-1]["figures"] == own["cards"][-1][3] == f"accuracy 90.0 %, {text}"


def test_a_lead_on_rivals_gaps_is_called_so():
    frame = five().assign(f1=[0.5, 0.8, np.nan, 0.85, 0.4], latency_ms=[1, 2, 2, 20, 10])
    gap = "Its lead rests on a gap: medium does not report F1, and could be ahead if it did."
    assert said(frame)[1] == gap
    assert "gap" not in " ".join(said(frame.assign(latency_ms=[1, 2, 19, 20, 10])))


def test_the_answer_is_no_surer_than_its_evidence():
    assert said(repeated(five(), spread=1e-5))[-1] == "Its overall lead is larger than the noise."
    assert "is within the noise, so it may be chance" in said(repeated(five(), spread=0.05))[-1]
    assert said(repeated(five(), spread=0))[-1].startswith("The repeated runs do not vary")
    timed = repeated(five(), spread=1e-5).assign(accuracy=[*five().accuracy] * 3)
    assert said(timed)[-1] == "The noise is known only for latency, so chance is not ruled out."
    counted = {"accuracy": Property(samples=10**9), "latency_ms": Property()}
    assert said(five(), properties=counted)[-1].endswith("known only for accuracy.")


def test_no_lead_is_called_safe_whose_rank_interval_reaches_below_1():
    model = StrepModel(datasets.load("tabular"))
    lowest = analysis.noise(model.scores)["rank_high"]
    [found] = in_page("answer", [model])
    for answer, own in zip(answers_of(model), found, strict=True):
        assert own["chance"] == answer.chance()
        assert ("may be chance" in answer.chance()) == (lowest.iloc[answer.cards[0].row] > 1)


def test_a_saving_never_reads_like_the_whole_cost():
    frame = five().assign(latency_ms=[1, 2, 5, 601, 10])
    lines = said(frame, workload=Workload(1e6, price_per_hour=2))
    assert "saves $121,000 a year" in lines[1] and "costs $122,000 a year" in " ".join(lines)


def test_failed_seeds_are_marked():
    runs = repeated(five(), spread=1e-5).astype({"accuracy": object})
    runs.loc[2, "accuracy"] = "timeout"
    lines = said(runs)
    assert lines[1] == "1 of 3 runs failed, which may flatter it."
    assert lines[2].endswith("1 of 3 runs failed).")


def test_a_year_is_told_from_the_prices_given_and_no_others():
    frame = five().assign(energy_j=[1, 3.6, 8, 39.6, 30.0])
    hours = said(frame, workload=Workload(1e6, price_per_hour=2))
    assert "saves 3,200 kWh and $3,000 a year against the best quality" in hours[1]
    assert "costs 4,000 kWh and $4,100 a year" in hours[2]
    basis = "A year at 1,000,000 requests a day, counting busy time only."
    assert f"{basis} It assumes $2 an hour." in hours
    unpriced = " ".join(said(five(), workload=Workload(1e6)))
    assert "saves 1,500 hours a year" in unpriced and "$" not in unpriced and "CO₂" not in unpriced


def varied(seed):
    random = np.random.default_rng(seed)

    def pick(*options):
        return options[random.integers(len(options))]

    frame = seeded(pick(1, 2, 5, 30), datasets=2, holes=pick(0, 0.15), seed=seed)
    frame = frame.round(pick(1, 6)).fillna({"accuracy": 0.7, "latency_ms": pick(np.nan, 9)})
    frame["energy_kwh"] += 0.01
    frame.loc[0, ["f1", "latency_ms", "energy_kwh"]] = 0.5
    frame = frame.rename(columns={"energy_kwh": (spent := pick("energy_kwh", "power_w"))})
    if pick(False, False, True):
        frame = repeated(frame, spread=pick(0.001, 0.05), seed=seed).drop(columns="f1")
        frame = frame.astype({"accuracy": object})
        frame.loc[[1, len(frame) // 2], "accuracy"] = "timeout"
    prices = {"price_per_hour": pick(None, 3), "price_per_kwh": pick(None, 0.3)}
    workload = Workload(
        pick(0, 10, 1e6),
        energy=spent,
        per=pick(1, 8, {spent: 100}),
        g_per_kwh=pick(None, 400),
        currency=pick("€", "CHF"),
        **prices,
    )
    data = frame
    if seed % 5 == 0:
        data = Results(frame.assign(task="batch size 32"), _measured={spent: "counted"})
    return StrepModel(
        data,
        scale=pick("balanced", "balanced", "ratio", "percentile"),
        aggregate=pick("mean", "mean", "min", "geometric"),
        weights={"quality": pick(1, 1, 4, 0), "resources": 1} if seed % 7 else {"accuracy": 1},
        limits=pick(None, {"latency_ms": (None, 30)}),
        filters=pick(None, None, {"accuracy": (frame.accuracy[0] * 0.9, None)}),
        tolerance=pick(0.01, 0.3, {"accuracy": 0.1}),
        workload=pick(None, workload),
    )


def test_the_page_says_the_same():
    models = [varied(seed) for seed in range(80)]
    for model, found in zip(models, in_page("answer", models), strict=True):
        ranked = [answer for answer in answers_of(model) if answer.cards]
        for answer, own in zip(ranked, found, strict=True):
            for year, place in zip(own.pop("years"), answer.places, strict=True):
                known = {name: np.nan if value is None else value for name, value in year.items()}
                assert known == pytest.approx(answer.year(place), nan_ok=True)
            cards = zip(answer.cards, answer.places, answer.particulars, strict=True)
            assert own == {
                "sentence": answer.sentence,
                "caveats": " ".join(answer.caveats()),
                "chance": answer.chance(),
                "cards": [[c.title, answer.name(at), *texts.values()] for c, at, texts in cards],
            }
