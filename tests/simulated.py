"""Tables with known truth, for the tests and for `benchmarks/noise_coverage.py`.

Each trial is a dataset of its own, so that one call of `analysis.noise` covers them all.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from strep_widgets import Property, analysis, score
from strep_widgets.core import weighing
from strep_widgets.core.scales import curved
from strep_widgets.core.scores import outcome_of

MEANINGS = {
    "q": {"group": "quality", "better": "higher"},
    "t": {"group": "resources", "better": "lower"},
}


def scores_of(values, kinds, repeat="seed", counts=None, own_scale="ratio", **options):
    """From values by trial, method, repeat and property. `kinds` has a q or a t per property."""
    names = [f"{kind}{j}" for j, kind in enumerate(kinds)]
    trial, method, run = np.indices(values.shape[:3]).reshape(3, -1)
    frame = pd.DataFrame(values.reshape(-1, len(names)), columns=names)
    frame = frame.assign(trial=trial, method=method, **{repeat: run})
    if counts is not None:
        frame = frame[run < counts[trial, method]]
    properties = {name: Property(**MEANINGS[name[0]], scale=own_scale) for name in names}
    return score(frame, method="method", dataset="trial", properties=properties, **options)


def errors(random, shape, together):
    """Standard normal, and correlated across the last axis."""
    common = random.normal(size=(*shape[:-1], 1))
    return np.sqrt(together) * common + np.sqrt(1 - together) * random.normal(size=shape)


def share_told_apart(scores):
    """The share of trials with a leader that no rival is tied with."""
    return 1 - analysis.noise(scores).groupby("dataset")["tied"].any().mean()


def share_covered(scores, truth):
    """The true measurements are put on the scale of the data: its curves, where it has any."""
    found, outcome = analysis.noise(scores), outcome_of(truth)
    columns = [
        replace(true, index=curved(true.ratio, seen.curve.bend[true.slot], true.group == "quality"))
        if seen.curve
        else true
        for true, seen in zip(
            outcome.evaluations.columns, outcome_of(scores).evaluations.columns, strict=True
        )
    ]
    on_curves, rules = replace(outcome.evaluations, columns=tuple(columns)), outcome.rules
    true = weighing.scores(on_curves, outcome.shares, rules.aggregate, rules.skips)
    return np.mean((found["score_low"] - 1e-9 <= true) & (true <= found["score_high"] + 1e-9))


def twins(random, trials, repeats, skew=0.0, counts=None, **options):
    """Two identical methods, with four metrics that move together; with `skew`, two are times."""
    noise = errors(random, (trials, 2, repeats, 4), together=0.9)
    values = 0.8 + 0.02 * noise
    if skew:
        values[..., 2:] = np.exp(-skew * noise[..., 2:])
    return scores_of(values, "qqtt" if skew else "qqqq", counts=counts, **options)


def close_field(random, trials, repeats, skew=0.0, counts=None, timed=False, **options):
    """Ten methods within a standard deviation of one accuracy and one time, and the true scores.

    The time varies between repeats only if `timed`; `skew` is then the spread of its logarithm.
    """
    true = np.exp(random.uniform(-1, 1, (trials, 10, 1, 2)) * [0.025, skew or 0.05]) * [0.8, 10]
    noise = random.normal(size=(trials, 10, repeats, 2))
    values = true + noise * [0.02, 0.5 * timed]
    if timed and skew:
        values[..., 1] = true[..., 1] * np.exp(skew * noise[..., 1] - skew**2 / 2)
    return scores_of(values, "qt", counts=counts, **options), scores_of(true, "qt", **options)


def steady_lead(random, trials, repeats, counts=None, **options):
    """A lead of one point, on folds whose difficulty varies by five, with 0.3 of own noise."""
    folds = 0.8 + 0.05 * random.normal(size=(trials, 1, repeats, 1))
    values = folds + 0.003 * random.normal(size=(trials, 2, repeats, 1))
    values[:, 0] += 0.01
    return scores_of(values, "q", repeat="fold", counts=counts, **options)
