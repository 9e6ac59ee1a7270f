import json
import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from samples import HOSTILE, seeded
from twins import in_page

from strep_widgets import Label, Property, Results, StrepModel
from strep_widgets.core.rules import AGGREGATES
from strep_widgets.label.render import label_svg

MODULES = re.compile(r"(?<=d=')(M\d+ \d+h\d+v1h-\d+z)+")


def test_the_live_card_and_the_saved_label_are_the_same_svg(live_renderer, awkward_facts):
    script = f"""{live_renderer}
        const drawn = {json.dumps(awkward_facts)}.map((facts) => label.labelSvg(facts));
        process.stdout.write(JSON.stringify(drawn));"""
    run = subprocess.run(["node"], input=script.encode(), check=True, capture_output=True)
    for facts, live in zip(awkward_facts, json.loads(run.stdout), strict=True):
        # The two QR libraries may choose different masks.
        assert MODULES.sub("", live).split("><") == MODULES.sub("", label_svg(facts)).split("><")


def test_every_label_is_inert_xml_that_can_share_a_page(awkward_facts):
    drawing = {"svg", "title", "g", "text", "path", "rect", "circle", "line"}
    for facts in awkward_facts:
        root = ElementTree.fromstring(label_svg(facts).encode())
        assert root.get("role") == "img"
        assert root.get("font-family").endswith("sans-serif")
        for element in root.iter():
            assert element.tag.partition("}")[2] in drawing
            assert not [name for name in element.attrib if re.match("id|class|href|on", name)]


def varied_model(seed):
    """Every rule that a label states, with odd names, variants and repeats."""
    random = np.random.default_rng(seed)

    def pick(*options):
        return options[random.integers(len(options))]

    size = pick(5, 9, 30) if seed else 2500
    frame = seeded(size, datasets=pick(1, 2), environments=2, holes=0.1, seed=seed)
    names = [*HOSTILE[:4], "é\uffee", "🚀", 'q"\\\x01\x7f']
    frame["model"] = frame.model.replace({f"m{i + 3}": name for i, name in enumerate(names)})
    frame = frame.assign(width=random.choice([0.00001, 8, 1024], len(frame)), note="private")
    frame = frame.assign(family=random.choice(["a", "b"], len(frame)), mcc=frame.f1 - 0.6)
    frame = pd.concat([frame, frame[frame.model == "m1"].assign(width=3, family="a")])
    if pick(True, False):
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
        properties=properties | {"f1": Property(**pick(*own))},
        ignore=pick(None, ["note"]),
        weights=pick(None, {"f1": 3, "quality": 1, "resources": 0.5}),
        aggregate=pick(*AGGREGATES),
        scale=pick("ratio", "percentile"),
        missing=pick("zero", "skip"),
        filters=pick(None, *filters) if seed else None,
        limits=pick(None, {"accuracy": (0.6, 0.9), "energy_kwh": (None, 5)}),
        boundaries=pick(None, "database", cuts, {"quality_score": cuts, "f1": cuts}),
        badges=pick(None, ["f1", "accuracy"]),
        issuer=pick(None, "Our <lab>"),
    )


def parts_of(svg):
    """The record, with numbers to nine digits, and the drawing."""
    before, record, after = re.split("</?metadata>", svg)
    rounded = json.loads(record, parse_float=lambda text: float(f"{float(text):.9g}"))
    return rounded, MODULES.sub("", before + after).split("><")


def test_the_page_gives_the_same_facts_rules_and_digest_as_python():
    models = [varied_model(seed) for seed in range(16)]
    for model, labels in zip(models, in_page("label", models), strict=True):
        assert labels
        for svg in labels:
            facts = parts_of(svg)[0]["facts"]
            where = {role: facts[role] for role in ("dataset", "environment") if facts[role]}
            options = {"where": where, "issuer": model.issuer, "badges": model.badges}
            ours = Label(model.scores, facts["method"], date=facts["date"], **options)
            assert parts_of(svg) == parts_of(ours.to_svg())
