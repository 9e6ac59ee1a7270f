"""`verify`: labels against their data, honest and not."""

import io
import re
from dataclasses import FrozenInstanceError
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from samples import HOSTILE, five, seeded

from strep_widgets import Label, Property, Results, StrepError, StrepWarning, export, score, verify

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.fixture
def saved(tmp_path):
    """Writes a label, with its text edited if need be."""

    def save(label, *edits):
        text = label.to_svg()
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        (path := tmp_path / "label.svg").write_text(text, encoding="utf-8")
        return path

    return save


@pytest.fixture(scope="module")
def small():
    return Label(score(five()), "small", issuer="Our lab", date="2025-03-31")


def test_an_honest_label_verifies_against_any_form_of_its_table(saved, small, tmp_path):
    five().iloc[::-1, ::-1].to_csv(tmp_path / "a.csv", index=False)
    export.to_csv(score(five()), tmp_path / "ours.csv")
    report = export.to_html(score(five(), weights={"quality": 1}), tmp_path / "report.html")
    for data in (five(), tmp_path / "a.csv", tmp_path / "ours.csv", report, score(five())):
        found = verify(saved(small), data)
        assert found and found.ok and found.differences == ()
    with pytest.raises(FrozenInstanceError):
        found.ok = False


def sweep():
    """Repeats, variants, an attribute, a failed run and a second dataset."""
    frame = pd.concat([seeded(6, 2, holes=0.1, seed=s).assign(seed=s) for s in range(3)])
    frame = pd.concat(
        [frame.assign(batch_size=8), frame[frame.model == "m1"].assign(batch_size=64)]
    )
    frame = frame.assign(licence=np.where(frame.model == "m2", "gpl", "mit"), status="finished")
    frame = frame.reset_index(drop=True).rename(columns={"dataset": "task"})
    frame.loc[3, "status"] = "failed"
    return frame


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"weights": {"f1": 2, "resources": 1}, "aggregate": "geometric", "missing": "skip"},
        {"scale": "percentile", "limits": {"latency_ms": (None, 30)}, "boundaries": "database"},
        {"filters": {"licence": ["mit"], "accuracy": (0.6, None), "model": {"without": "m1"}}},
        {"boundaries": {"score": (0.8, 0.6, 0.4, 0.2)}, "better": {"f1": "lower"}},
        {"ignore": ["batch_size", "status"]},
        {"repeats": "mean", "keep_failed": True},
        {"properties": {"f1": Property(scale="range", label="F"), "latency_ms": Property(best=1)}},
        {"method": ["model", "licence"]},
        {"attributes": ["seed"]},
        {"repeats": "keep"},
    ],
)
def test_it_scores_by_the_labels_own_rules(saved, tmp_path, options):
    scores = score(sweep(), dataset="task", **options)
    name = scores.table.method[scores.table.dataset == "d1"].iloc[0]
    path = saved(Label(scores, name, where={"dataset": "d1"}))
    export.to_csv(scores, tmp_path / "ours.csv")
    shuffled = sweep().sample(frac=1, random_state=0).iloc[:, ::-1]
    for data in (shuffled, tmp_path / "ours.csv", export.to_html(scores, tmp_path / "a.html")):
        assert verify(path, data).differences == ()
    assert not verify(path, sweep().assign(f1=sweep().f1 * 1.0001))


def test_odd_names_and_shapes_verify(saved, tmp_path):
    odd = five().assign(model=HOSTILE).rename(columns={"accuracy": "</metadata> & accuracy"})
    twice = five()[["model", "accuracy", "latency_ms"]].replace({"fast": "a", "poor": "a"})
    long = five().melt("model", ["accuracy", "latency_ms"], "metric")
    numbered = pd.DataFrame({0: [*"abc"], 1: [0.1, 0.2, 0.3], 2: [3.5, 1.5, 2.5]})
    indexed = five().set_index("model")
    for frame in (odd, twice, long, numbered, indexed):
        scores = score(frame)
        export.to_csv(scores, tmp_path / "ours.csv")
        report = export.to_html(scores, tmp_path / "a.html")
        for name in scores.table.method[:3]:
            for data in (frame[::-1], tmp_path / "ours.csv", report):
                assert verify(saved(Label(scores, name)), data).differences == ()


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (
            five().replace(2.0, 2.001),
            "Latency (latency_ms) for 'small' is 2 ms on the label, but 2.001",
        ),
        (five().replace(0.85, 0.85001), "A rival's measurement of Accuracy has changed."),
        (five()[:4], "set of rivals differs: the label compares 5 methods, and the data have 4."),
        (five().replace("poor", "new"), "as many methods, but with other names"),
        (five().drop(index=1), "no result of 'small'"),
        (five().drop(columns="latency_ms"), "The data lack 'latency_ms'"),
    ],
)
def test_other_data_fail_with_the_cause_first(saved, small, data, said):
    found = verify(saved(small), data)
    assert not found and said in found.differences[0] and said in str(found)


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ((">81.0 %<", ">91.0 %<"), "shows '91.0 %' where its facts give '81.0 %' (at 'Accuracy')"),
        ((">B</text>", ">A</text>"), "shows 'A' where its facts give 'B'"),
        (("Issuer: Our lab", "Issuer: NIST"), "shows 'Issuer: NIST'"),
        (("Self-reported, not certified", "Certified"), "shows 'Certified'"),
        (("rx='4' fill='#f2d35f'", "rx='4' fill='#0e7a6d'"), "the colour of a <rect> at 'Quality'"),
        (("M175 7l14", "M175 -9l14"), "shape, place or style of a <path>"),
        (("</svg>", "<text x='9' y='9'>Best!</text></svg>"), "the text 'Best!' has been added"),
        (("</svg>", "<image href='cover.png'/></svg>"), "a <image> has been added"),
        (("</metadata>", "<style>text{fill:none}</style></metadata>"), "a <style> has been added"),
        (("<svg ", "<svg onload='alert(1)' "), "style of a <svg>"),
        (("d='M0 0h7v1h-7z", "d='M0 0h6v1h-6z"), "the QR code does not lead where"),
    ],
)
def test_a_retouched_drawing_fails(saved, small, edit, said):
    found = verify(saved(small, edit), five())
    assert not found and said in " ".join(found.differences)
    assert all(sentence.startswith("Retouched: ") for sentence in found.differences)


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ([('"value":0.81', '"value":0.91'), (">81.0 %<", ">91.0 %<")], "91 % on the label, but 81"),
        ([('"rank":2', '"rank":1'), ("Rank 2", "Rank 1")], "The rank is 1 on the label, but 2"),
        ([('"best":"90.0"', '"best":"81.0"'), ("best 90.0", "best 81.0")], "best Accuracy is 81.0"),
        ([('"unit":"ms","value"', '"unit":"µs","value"'), (" ms<", " µs<")], "factor of Latency"),
        ([('"quality":1.0', '"quality":9.0')], "The score is 0.81751933 on the label"),
        ([('"scale":"balanced"', '"scale":"ratio"')], "which it omits"),
    ],
)
def test_facts_forged_to_match_the_drawing_fail(saved, small, edits, said):
    found = verify(saved(small, *edits), five())
    assert not found and said in " ".join(found.differences)
    assert "Retouched" not in str(found)


def test_a_label_that_an_editor_only_saved_again_verifies(saved, small):
    tree = ElementTree.parse(path := saved(small))
    for number, element in enumerate(tree.iter()):
        element.set("id", f"e{number}")
    ElementTree.SubElement(
        tree.getroot(), "{http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd}view"
    )
    ElementTree.SubElement(tree.getroot(), "{http://www.w3.org/2000/svg}defs")
    ElementTree.indent(tree)
    tree.write(path, encoding="utf-16", xml_declaration=True)
    assert verify(path, five()).differences == ()


def test_claims_of_measuring_are_held_to_the_data(saved):
    def measured(how):
        return Results(five(), _measured={"latency_ms": how})

    path = saved(Label(score(measured("counted")), "small"))
    assert verify(path, measured("counted"))
    assert "calls Latency counted, but in the data it is estimated" in str(
        verify(path, measured("estimated"))
    )
    with pytest.warns(StrepWarning, match="not checked"):
        assert verify(path, five())


def test_what_carries_no_facts_gets_a_clear_error(saved, small, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("do not read")
    metadata = re.search("<metadata>.*</metadata>", small.to_svg())[0]
    entity = f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{secret.as_uri()}">]><svg '
    for edits, said in (
        ([(metadata, "")], "older than labels that can be checked, an editor has stripped"),
        ([('"version":2', '"version":3')], "Upgrade strep-widgets"),
        ([('"facts":{', '"facts":[')], "damaged"),
        ([('"rank":2,', "")], "damaged"),
        ([('"rules":{', '"rule":{')], "damaged"),
        ([("</svg>", "")], "not SVG"),
        ([("<svg ", entity), ("Our lab<", "&e;<")], "DOCTYPE"),
        ([("<svg ", "<?xml-stylesheet href='a.css'?><svg ")], "xml-stylesheet"),
    ):
        with pytest.raises(StrepError, match=said) as caught:
            verify(saved(small, *edits), five())
        assert "do not read" not in str(caught.value)
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n")
    for label, said in ((tmp_path / "a.png", "A PNG carries no facts"), ("absent.svg", "No such")):
        with pytest.raises(StrepError, match=said):
            verify(label, five())


def test_a_schema_that_departs_from_the_table_is_pointed_out(saved):
    scores = score(five(), properties={"accuracy": Property(), "latency_ms": Property(unit="µs")})
    with pytest.warns(StrepWarning, match="'latency_ms' with unit='µs', not 'ms'"):
        assert verify(saved(Label(scores, "small")), five())


@pytest.mark.parametrize(
    "name", ["version_1", "version_1_filtered", "version_1_units", "version_2"]
)
def test_a_stored_label_still_verifies(name):
    """No file is ever edited. A new drawing or digest needs a new version beside these."""
    label, table = (FIXTURES / f"label_{name}.{suffix}" for suffix in ("svg", "csv"))
    assert verify(label, table).differences == ()
    assert not verify(label, pd.read_csv(table)[1:])


@pytest.mark.parametrize(
    "edit",
    [
        (">81.0 %<", ">8<metadata>1.0</metadata> %<"),
        (">81.0 %<", "><defs>81.0</defs> %<"),
        (">81.0 %<", " xmlns=''>81.0 %<"),
        (">81.0 %<", " xmlns='http://www.inkscape.org/'>81.0 %<"),
        (">81.0 %<", ">\u2003\u200381.0 %<"),
        ("</svg>", "<defs><g/></defs></svg>"),
        ("</svg>", "<metadata/></svg>"),
        ("</svg>", "<g/></svg>"),
        (
            "</svg>",
            "<i:n xmlns:i='http://www.inkscape.org/'><style>*{opacity:0}</style></i:n></svg>",
        ),
    ],
)
def test_what_a_browser_would_hide_or_add_fails(saved, small, edit):
    assert "Retouched" in str(verify(saved(small, edit), five()))


def tiny(size, rows=60, repeats=1):
    random = np.random.default_rng(1)
    return pd.DataFrame(
        {
            "model": [f"m{i}" for i in range(rows)] * repeats,
            "seed": np.repeat(range(repeats), rows),
            "accuracy": random.uniform(0.5, 0.9, rows * repeats),
            "mcc": random.uniform(-0.02, 0.5, rows * repeats),
            "energy_kwh": size * random.uniform(1, 30, rows * repeats),
        }
    )


@pytest.mark.parametrize("repeats", [1, 3])
@pytest.mark.parametrize("size", [1, 1e-3, 1e-6])
def test_a_table_that_was_rounded_on_saving_verifies(saved, size, repeats):
    frame = tiny(size, repeats=repeats)
    path = saved(Label(score(frame), "m7"))
    for data in (frame.round(9), pd.read_json(io.StringIO(frame.to_json()))):
        assert verify(path, data).differences == ()
    frame.loc[9, "energy_kwh"] *= 1.02
    assert "A rival's measurement of Energy" in str(verify(path, frame.round(9)))


@pytest.mark.parametrize(("size", "places"), [(1e-9, 9), (1, 3)])
def test_too_few_digits_fail_with_rounding_as_the_cause(saved, size, places):
    path = saved(Label(score(tiny(size)), "m7"))
    assert "Rounding is a likely cause" in str(verify(path, tiny(size).round(places)))
    assert "Rounding" not in str(verify(path, tiny(size * 2)))


def test_none_stands_for_a_gap(saved):
    frame = seeded(8, holes=0.2)
    path = saved(Label(score(frame), "m1"))
    assert verify(path, frame.astype(object).where(frame.notna(), None)).differences == ()


@pytest.mark.parametrize("options", [{"ignore": ["f1"]}, {"properties": ["accuracy"]}])
def test_columns_that_the_label_ignores_are_named(saved, options):
    with pytest.warns(StrepWarning, match="ignores .*'f1'"):
        assert verify(saved(Label(score(seeded(5), **options), "m1")), seeded(5))


def test_methods_that_were_left_out_are_counted_and_not_named(saved):
    filters = {"model": {"without": ["poor"]}, "latency_ms": (None, 12)}
    path = saved(label := Label(score(five(), filters=filters), "small"))
    assert "without 2 methods" in label.to_svg() and not re.search("poor|large", label.to_svg())
    with pytest.warns(StrepWarning, match="leaves out 'poor' by name"):
        assert verify(path, five())
    assert verify(path, five()[:3])
    grown = pd.concat([five(), five()[:1].assign(model="new")], ignore_index=True)
    assert "without 3 methods" in str(verify(path, grown))


def test_a_label_cannot_hide_that_runs_failed(saved, tmp_path):
    frame = pd.concat([five().assign(seed=s, status="finished") for s in range(3)])
    failing = frame.reset_index(drop=True).astype({"latency_ms": object})
    failing.loc[1, "status"], failing.loc[[0, 5, 10], "latency_ms"] = "failed", "OOM"
    scores = score(failing)
    label = Label(scores, "small")
    assert ">1 of 3 runs failed<" in label.to_svg()
    export.to_csv(scores, tmp_path / "ours.csv")
    for data in (failing, tmp_path / "ours.csv", export.to_html(scores, tmp_path / "a.html")):
        assert verify(saved(label), data).differences == ()
    hidden = saved(Label(score(failing.drop(index=1)), "small"))
    assert "omits what the data say: 1 of 3 runs failed" in str(verify(hidden, failing))


def test_a_peak_too_small_to_measure_is_under_one_megabyte(saved):
    frame = five().assign(fit_memory_bytes=[1e6, 1e6, 3e6, 4e6, 5e6])
    measured = Results(frame, _measured={"fit_memory_bytes": "sampled"})
    svg = (label := Label(score(measured), "small")).to_svg()
    assert ">under 1 MB<" in svg and "best under 1" in svg and "1.00 MB" not in svg
    assert verify(saved(label), measured)
    assert ">1.00 MB<" in Label(score(frame), "small").to_svg()


@pytest.mark.parametrize("boundaries", [None, "database"])
def test_a_rating_that_rounding_flips_verifies_and_no_other(saved, boundaries):
    frame = five()[["model", "accuracy", "latency_ms"]]
    frame.loc[1:2] = [["small", 0.8500000001, 2.0000000003], ["medium", 0.8500000003, 2.0]]
    label, data = Label(score(frame, boundaries=boundaries), "small"), frame.round(9)
    assert score(frame).table.rating[1] != score(data).table.rating[1]
    assert verify(saved(label), data).differences == ()
    for letter in "DE":
        forged = re.sub('"rating":"."', f'"rating":"{letter}"', label.to_svg())
        assert "The rating is" in str(verify(saved(label, (label.to_svg(), forged)), data))


def test_a_fixed_boundary_that_rounding_reaches_verifies(saved):
    frame = five().replace(0.81, 0.8099999998)
    options = {"scale": "ratio", "boundaries": {"accuracy": (0.9, 0.8, 0.7, 0.6)}}
    assert verify(saved(Label(score(frame, **options), "small")), frame.round(9)).differences == ()


def test_a_tie_alone_excuses_no_rating(saved):
    label = Label(score(frame := five().assign(energy_kwh=0.25)), "small")
    edit = ('"rating":"A","share":0.0', '"rating":"B","share":0.0')
    assert "The rating of Energy is 'B'" in str(verify(saved(label, edit), frame))


def test_a_rating_that_only_a_rivals_rounding_flips_fails_and_names_rounding(saved):
    """To pass it would be to pass the rounded table's own label with a letter changed."""
    accuracy = [0.9, 0.8800000003, 0.88, 0.86, 0.85, 0.84, 0.8]
    frame = pd.DataFrame(
        {"model": [*"abcdefg"], "accuracy": accuracy, "latency_ms": range(7, 0, -1)}
    )
    honest, of_rounded = (Label(score(own), "c") for own in (frame, frame.round(9)))
    records = [
        re.search("<metadata>.*</metadata>", own.to_svg())[0] for own in (honest, of_rounded)
    ]
    assert records[0] != records[1]
    assert len({re.sub('"rating":"."', "", record) for record in records}) == 1
    found = verify(saved(honest), frame.round(9))
    assert not found and found.differences[-1].startswith("Rounding may be the cause")
    too_far = ('"rating":"A"', '"rating":"E"')
    assert "Rounding" not in str(verify(saved(of_rounded, too_far), frame.round(9)))
