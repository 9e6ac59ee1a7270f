"""Small tables for the tests of the core and the analyses."""

import numpy as np
import pandas as pd
import pytest

from strep_widgets import Property, score

nan = np.nan
ROLES = ("method", "dataset", "task", "environment")
AGGREGATES = ("mean", "geometric", "median", "min", "max")


def merit(**more):
    return Property(**{"group": "quality", "better": "higher", "zero_is_missing": False} | more)


def cost(**more):
    return merit(**{"group": "resources", "better": "lower"} | more)


def scored(columns, described=None, scale="ratio", **options):
    """Columns q… are merits and r… are costs, unless described. Methods are a, b, c and so on.

    The scale is the paper's, whose numbers can be worked out by hand.
    """
    frame = pd.DataFrame(columns)
    if "method" not in frame:
        frame = frame.assign(method=[chr(ord("a") + row) for row in range(len(frame))])
    roles = {role: role if role in frame else [] for role in ROLES}
    properties = {
        name: merit() if name[0] == "q" else cost()
        for name in frame
        if name.rstrip("0123456789") in ("q", "r")
    }
    return score(frame, **roles, properties=properties | (described or {}), scale=scale, **options)


def balanced(columns, described=None, **options):
    return scored(columns, described, "balanced", **options)


def random_table(seed, rows=24, datasets=2, missing=0.15, coarse=False):
    """Two merits and three costs, all positive. Coarse values make for many ties."""
    rng = np.random.default_rng(seed)
    shape = (rows, 5)
    values = rng.integers(1, 5, shape).astype(float) if coarse else rng.lognormal(0, 1, shape)
    values[:, 1:][rng.random((rows, 4)) < missing] = nan
    frame = pd.DataFrame(values, columns=["q1", "q2", "r1", "r2", "r3"])
    return frame.assign(
        method=[f"m{row // datasets}" for row in range(rows)],
        dataset=[f"d{row % datasets}" for row in range(rows)],
    )


def near(expected, tolerance=1e-11):
    return pytest.approx(expected, abs=tolerance, nan_ok=True)


def letters(column):
    return "".join(column.fillna("-"))


def ranks(scores):
    """0 stands for no rank."""
    return scores.table["rank"].fillna(0).tolist()


def kinds(scores):
    return {notice.kind for notice in scores.notices}


def notice(scores, kind):
    (found,) = (notice for notice in scores.notices if notice.kind == kind)
    return found
