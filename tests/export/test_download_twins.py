"""Every file of the Download menu is the one that Python writes, on seeded random tables."""

import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from samples import HOSTILE, seeded
from twins import in_page

from strep_widgets import Label, Property, Results, StrepModel, export, verify
from strep_widgets.core.rules import AGGREGATES
from strep_widgets.core.schema import ROLES

MODULES = re.compile(r"(?<=d=')(M\d+ \d+h\d+v1h-\d+z)+")


def varied_model(seed):
    """Every rule that a label states, with odd names, variants and repeats."""
    random = np.random.default_rng(seed)

    def pick(*options):
        return options[random.integers(len(options))]

    size = pick(12, 16, 60) if seed else 2100
    frame = seeded(size, *((pick(1, 2), 2) if seed else (1, 1)), holes=0.1, seed=seed)
    names = [*HOSTILE, "é\uffee", "🚀", 'q"\\' if seed else "\x01\x7f"]
    frame["model"] = frame.model.replace({f"m{i + 3}": name for i, name in enumerate(names)})
    frame = frame.assign(width=random.choice([0.00001, 8, 1024], len(frame)), note="private")
    frame = frame.assign(family=random.choice(["a", "b"], len(frame)), mcc=frame.f1 - 0.6)
    frame = pd.concat([frame, frame[frame.model == "m1"].assign(width=3, family="a")])
    if seed and pick(True, False):
        frame = pd.concat([frame.assign(seed=s, f1=frame.f1 + s / 70) for s in range(3)])
    frame = frame.reset_index(drop=True)
    frame.loc[frame.dataset == "d0", "energy_kwh"] = pick(np.nan, 0.25)
    own = [{}, {}, {"scale": "log"}, {"scale": "percentile"}, {"best": 1.0, "worst": 0.125}]
    cuts = (0.8, 0.6, 0.4, 0.25)
    filters = [
        {"accuracy": (0.55, None), "latency_ms": (1.5, 1234.5)},
        {"family": ["a"], "width": {"without": [0.00001, 1024]}},
        {"model": {"without": ["m1", "nobody"]}},
        {"model": ["m0", "m1", "m2", *names]},
    ]
    properties = {name: Property() for name in ("latency_ms", "accuracy", "mcc", "energy_kwh")}
    return StrepModel(
        Results(frame, _measured=pick({}, {"latency_ms": "measured", "accuracy": "estimated"})),
        method="model",
        properties=properties
        | {
            "f1": Property(
                label=pick("F1", "Well-known macro-averaged F", HOSTILE[3]), **pick(*own)
            )
        },
        ignore=pick(None, ["note"]),
        weights=pick(None, {"f1": 3, "quality": 1, "resources": 0.5}),
        aggregate=pick(*AGGREGATES),
        scale=pick("ratio", "percentile"),
        missing=pick("zero", "skip"),
        filters=pick(None, *filters) if seed else None,
        limits=pick(None, {"accuracy": (0.6, 0.9), "energy_kwh": (None, 5)}),
        boundaries=pick(None, "database", cuts, {"quality_score": cuts, "f1": cuts}),
        badges=pick(None, ["f1", "accuracy"]),
        highlight=pick(None, ["m0", "m2"]),
        issuer=pick(None, "Our <lab>"),
    )


def parts_of(svg):
    """The record, with numbers to nine digits, and the drawing."""
    before, record, after = re.split("</?metadata>", svg)
    rounded = json.loads(record, parse_float=lambda text: float(f"{float(text):.9g}"))
    return rounded, MODULES.sub("", before + after).split("><")


@pytest.fixture(scope="module")
def cases():
    models = [varied_model(seed) for seed in range(14)]
    return list(zip(models, in_page("downloads", models), strict=True))


def on_screen(model):
    where = {"dataset": model.current_dataset, "environment": list(model.current_environments)}
    return {role: name for role, name in where.items() if getattr(model.scores.schema, role)}


def test_a_label_has_the_same_facts_rules_digest_and_drawing(cases):
    for model, files in cases:
        assert files["labels"]
        for svg in files["labels"]:
            facts = parts_of(svg)[0]["facts"]
            where = {role: facts[role] for role in ("dataset", "environment") if facts[role]}
            options = {"where": where, "issuer": model.issuer, "badges": model.badges}
            ours = Label(model.scores, facts["method"], date=facts["date"], **options)
            assert parts_of(svg) == parts_of(ours.to_svg())


def test_the_latex_is_the_same(cases):
    for model, files in cases:
        repeated = "seed" in model.scores.schema.ignored
        ours = export.to_latex(model, where=on_screen(model), spread=repeated)
        assert files["latex"].splitlines() == ours.splitlines()


def test_the_csv_is_the_same(cases):
    for model, files in cases:
        ours = export.to_csv(
            model, where=None if model.boundaries == "database" else on_screen(model)
        )
        pd.testing.assert_frame_equal(
            *(pd.read_csv(io.StringIO(one)) for one in (files["csv"], ours))
        )


def test_the_csv_and_the_settings_give_the_scores_and_verify_the_labels(cases, tmp_path):
    for model, files in cases[1:]:  # The first has control characters, which a CSV replaces.
        for name, text in (
            ("a.csv", files["csv"]),
            ("a.json", files["settings"]),
            ("a.svg", files["labels"][0]),
        ):
            (tmp_path / name).write_text(text, encoding="utf-8")
        again = StrepModel(tmp_path / "a.csv", settings=tmp_path / "a.json")
        assert [n.message for n in again.scores.notices if "settings" in n.kind] == []
        ours, theirs = (
            one.scores.table.join(one.scores.ratings, rsuffix="_").set_index(list(ROLES))
            for one in (again, model)
        )
        assert len(ours) == len(pd.read_csv(tmp_path / "a.csv"))
        pd.testing.assert_frame_equal(ours, theirs.loc[ours.index], check_index_type=False)
        assert verify(tmp_path / "a.svg", tmp_path / "a.csv").differences == ()
