"""The page draws the rows that Python's charts do, on seeded tables."""

from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from drawn import rows_of
from samples import five, seeded
from sweeps import AXES, ROLES, in_use, sweep
from twins import in_page

from strep_widgets import StrepModel, charts
from strep_widgets.charts._marks import Named, place_names

SCATTER = {
    "cells": (0, ["x", "x2", "y", "y2", "rating"]),
    "bars": (2, ["x", "x2", "y", "y2"]),
    "front": (3, ["x", "y"]),
    "points": (4, ["x", "y", "environment", "rating", "opacity", "colour"]),
    "marks": (7, ["x", "y", "mark", "shape"]),
}


def assert_same(live, ours, columns):
    """In any order, and to nine decimals."""
    assert len(live) == len(ours)
    if len(ours):
        frames = [
            pd.DataFrame(rows).reindex(columns=columns).infer_objects() for rows in (live, ours)
        ]
        first, second = (f.round(9).sort_values(columns, ignore_index=True) for f in frames)
        pd.testing.assert_frame_equal(first, second, check_dtype=False)


def scatters():
    noisy = seeded(15, environments=2, holes=0.1).assign(accuracy_std=0.02)
    both = {"current_environments": ["e0", "e1"]}
    yield StrepModel(noisy, **both, limits={"f1": (0.5, None)}, highlight=["m3"])
    yield StrepModel(noisy, **both, show="indices", scale="percentile", y="quality_score")
    yield StrepModel(seeded(9), baseline="m2", x="f1", y="score", tolerance=0.2)
    yield StrepModel(seeded(9), baseline="m2", filters={"model": {"without": ["m2"]}})
    table = sweep(60)
    table["size"] = pd.Categorical(np.resize(["s", "l", "m"], 60), ["s", "m", "l"], ordered=True)
    for x, y, color in [
        ("lr", "score", "owner"),
        ("size", "decay", "momentum"),
        ("layers", "accuracy", "decay"),
    ]:
        yield StrepModel(table, **ROLES, x=x, y=y, color=color, filters={"layers": (2, None)})


def test_the_scatter():
    models = list(scatters())
    for model, live in zip(models, in_page("charts", models, "scatter"), strict=True):
        view = {n: getattr(model, n) for n in ("x", "y", "show", "color", "highlight", "tolerance")}
        spec = charts.scatter(model.scores, **view).to_dict()
        for name, (layer, columns) in SCATTER.items():
            assert_same(live[name], rows_of(spec, layer), columns)
        encoding = spec["layer"][4]["encoding"]
        for axis in "xy":
            scale = encoding[axis]["scale"]
            assert live[axis]["title"] == encoding[axis]["axis"]["title"]
            assert live[axis]["log"] == (scale["type"] == "log")
            assert live[axis]["domain"] == pytest.approx(scale["domain"])
        assert live["colour"] == encoding.get("color", {}).get("scale")
        footnote = " ".join(np.atleast_1d(spec.get("title", {}).get("text", "")))
        assert all(note in footnote for note in live["notes"])


def test_the_places_of_names():
    random, cases = np.random.default_rng(0), []
    for _ in range(30):
        points = np.column_stack([random.random((40, 2)) * [300, 200], random.random(40) < 0.2])
        names = [
            Named(x, y, "Wide_name" * random.integers(1, 3), y < 60)
            for x, y, _ in points[:9].tolist()
        ]
        cases.append((names, points))
    size = {"width": 300, "height": 200}
    given = [{"names": list(map(asdict, n)), "points": p.tolist(), "size": size} for n, p in cases]
    (live,) = in_page("names", [StrepModel(five())], {"placed": given})
    for (names, points), spots in zip(cases, live, strict=True):
        assert place_names(names, points, points[6:12, :2], (300, 200)) == [
            s and (s["align"], s["dx"], s["dy"]) for s in spots
        ]


def test_parallel_coordinates():
    def table(seed):
        return sweep(50, seed).assign(params_width=[1.5001, 1.5002] * 25)

    models = [
        in_use(
            StrepModel(table(seed), **ROLES, color=color, highlight="run3"),
            parallel=["owner", "params_width", *AXES],
        )
        for seed, color in enumerate(["rating", "optimizer", "momentum"])
    ]
    for model, live in zip(models, in_page("charts", models, "parallel"), strict=True):
        spec = charts.parallel(model.scores, color=model.color, highlight="run3").to_dict()
        assert_same(live["lines"], rows_of(spec, 0), ["line", "x", "y", "colour", "opacity"])
        assert_same(live["marked"], rows_of(spec, 2), ["x", "y", "mark"])
        assert_same(live["ticks"], rows_of(spec, 4), ["x", "y", "text"])
        assert not rows_of(spec, 4).duplicated(["x", "text"]).any()
        assert live["titles"] == rows_of(spec, 3)["text"].tolist()


@pytest.mark.parametrize("properties", [2, 4])
def test_the_star_and_the_tabs(properties):
    table = seeded(20, environments=2, holes=0.05).iloc[:, : 3 + properties]
    both = StrepModel(table, current_environments=["e0", "e1"], keep_failed=True)
    one = StrepModel(table, current_environments=["e0"], keep_failed=True)
    (wide, live), where = in_page("charts", [both, one], "tabs"), {"environment": "e0"}
    for on in ("indices", "measurements"):
        ours = rows_of(charts.correlations(both.scores, on=on).to_dict())
        assert_same(wide[on], ours, ["x", "y", "x_order", "y_order", "r", "n"])
    ours = rows_of(charts.environments(both.scores).to_dict())
    assert_same(wide["environments"], ours, ["method", "order", "environment", "score"])
    ours = rows_of(charts.robustness(one.scores, where=where).to_dict())
    assert_same(live["robustness"], ours, list(ours))
    star = charts.star(one.scores, live["names"], where=where).to_dict()
    assert_same(live["guides"], rows_of(star, 0), ["x", "y", "line", "order"])
    assert_same(live["shapes"], rows_of(star, 2), ["method", "property", "x", "y", "index", "tip"])
