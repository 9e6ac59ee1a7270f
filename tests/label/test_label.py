import ast
import datetime
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pandas as pd
import pytest
import zxingcpp
from PIL import Image

from strep_widgets import (
    Label,
    Property,
    Scores,
    StrepError,
    StrepWarning,
    charts,
    read_results,
    score,
)
from strep_widgets.core.keys import column_key
from strep_widgets.core.outcome import Outcome
from strep_widgets.core.scores import outcome_of
from strep_widgets.core.table import About

PROPERTIES = {
    "acc": Property(group="quality", better="higher", unit="fraction", label="Accuracy"),
    "time": Property(group="resources", better="lower", unit="s", label="Time"),
    "energy": Property(group="resources", better="lower", unit="J", label="Energy"),
}
FRAME = pd.DataFrame(
    {
        "model": ["a", "b", "c", "d", "e"],
        "acc": [0.632, 0.9, 0.5, 0.4, 0.3],
        "time": [0.002, 0.004, 0.008, 0.016, 0.032],
        "energy": [1, 2, None, 8, 16],
    }
)


def scored(frame=FRAME, **options):
    return score(
        frame, **({"method": "model", "properties": PROPERTIES, "scale": "ratio"} | options)
    )


def texts(label):
    return [text.text for text in ElementTree.fromstring(label.to_svg()).findall(".//{*}text")]


def after(label, text, count):
    found = texts(label)
    return found[found.index(text) + 1 :][:count]


def with_table(scores, **changes):
    outcome = outcome_of(scores)
    evaluations = replace(outcome.evaluations, table=replace(outcome.evaluations.table, **changes))
    return Scores(Outcome(evaluations, outcome.rules))


def test_it_says_what_a_reader_needs():
    label = Label(scored(), "a", issuer="Our lab", date=datetime.datetime(2025, 3, 31, 12))
    assert after(label, "Accuracy", 3) == [
        "63.2 %",
        "higher is better · weight 50 %",
        "best 90.0 %",
    ]
    assert after(label, "Time", 3) == ["2.00 ms", "lower is better · weight 25 %", "best 2.00 ms"]
    assert after(label, "Quality", 1) == after(label, "Resources", 1) == ["weight 50 %"]
    assert {"Rank 1 of 5", "0.851", "Issuer: Our lab", "Issued 2025-03-31"} <= set(texts(label))
    assert "Self-reported, not certified" in texts(label)
    assert repr(label) == "Label of a: rating A. Rank 1 of 5."
    assert label._repr_svg_() == label.to_svg()
    assert [name for name in dir(label) if not name.startswith("_")] == ["save", "to_svg"]


def test_every_letter_is_the_one_in_the_scores():
    scores = scored()
    for row, name in FRAME["model"].items():
        found = texts(Label(scores, name))
        letters = [found[found.index(t) - 1] for t in ("score", "Quality", "Resources", "Time")]
        ratings = scores.table.loc[row, ["rating", "quality_rating", "resources_rating"]]
        assert letters == [*ratings, scores.ratings.loc[row, "time"]]


def test_what_is_missing_is_said():
    label = Label(scored(), "c", badges=["energy", "acc"])
    assert after(label, "PROPERTIES", 4) == [
        "1 not shown · 1 not reported",
        "–",
        "Energy",
        "not reported",
    ]
    lone = Label(scored(FRAME[:1], properties={"acc": PROPERTIES["acc"]}), "a")
    assert "Not rated" in texts(lone)
    assert after(lone, "Resources", 1) == ["no data"]


def test_limits_take_the_rank_away():
    scores = scored(limits={"acc": (0.6, None)})
    assert "No rank: outside the limits" in texts(Label(scores, "e"))
    assert "Rank 1 of 2 eligible" in texts(Label(scores, "a"))


def test_default_badges_are_the_weightiest_of_each_group():
    groups = {f"{g[0]}{i}": g for g in ("quality", "resources", "size") for i in range(5)}
    frame = pd.DataFrame({"model": ["a", "b"], **{name: [1, 2] for name in groups}})
    properties = {n: Property(group=g, better="higher", label=n) for n, g in groups.items()}
    weights = {"quality": 100, "q4": 90, "resources": 1, "r3": 2}
    found = texts(Label(scored(frame, properties=properties, weights=weights), "a"))
    assert [text for text in found if text in groups] == ["q0", "q1", "q4", "r0", "r1", "r3"]
    assert "9 not shown" in found


def test_the_height_is_steady_within_a_comparison():
    scores = scored(FRAME.assign(model=["a", "Some long name " * 4, "c", "深度残差网络", "e"]))
    urls = [None, None, "https://example.org", None, None]
    labels = [
        Label(scores, n, url=url) for n, url in zip(scores.table["method"], urls, strict=True)
    ]
    assert len({ElementTree.fromstring(label.to_svg()).get("height") for label in labels}) == 1


@pytest.mark.parametrize(
    "name", ["</script><img onerror=x>", "A & B_1 50%", "=1+1", "{body}", "模型" * 30, "W" * 200]
)
def test_names_stay_whole_text(name):
    assert name in "".join(texts(Label(scored(FRAME.assign(model=[name, *"bcde"])), name)))


def test_errors_show_a_where_that_works():
    frame = pd.concat([FRAME.assign(data="x"), FRAME[1:].assign(data="y")], ignore_index=True)
    scores = scored(frame, dataset="data")
    for name, where in (("b", None), ("a", {"dataset": "y"})):
        with pytest.raises(StrepError, match="where=") as caught:
            Label(scores, name, where=where)
        mend = ast.literal_eval(str(caught.value).rpartition("where=")[2].rstrip("."))
        assert after(Label(scores, name, where=mend), "DATASET", 1) == ["x"]


def test_variants_are_listed_and_share_their_methods_link():
    scores = scored(FRAME.assign(model=[*"aacde"]), repeats="keep")
    scores = with_table(scores, about=About(methods={"a": {"url": "https://example.org/a"}}))
    with pytest.raises(StrepError, match="several variants"):
        Label(scores, "a")
    assert "Scan for example.org/a" in texts(Label(scores, scores.table["method"][1]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "aa"}, "Did you mean 'a'"),
        ({"scores": FRAME}, r"score\(df\)"),
        ({"url": "javascript:alert(1)"}, "http or https"),
        ({"url": "https://example.org/" + "x" * 500}, "500 characters"),
        ({"date": "31.3.2025"}, "2025-03-31"),
        ({"issuer": 3}, "issuer is text"),
        ({"badges": "acc"}, r"badges=\['acc'\]"),
        ({"badges": ["tim"]}, "Did you mean 'time'"),
    ],
)
def test_bad_input_is_explained(options, message):
    with pytest.raises(StrepError, match=message):
        Label(**({"scores": scored(), "name": "a"} | options))


def test_the_link_is_the_given_one_else_the_rows_else_the_methods():
    known = {"url": "https://me@method.example"}
    about = About({"a": known, "b": known, "c": {"url": "ftp://x.example"}}, caveat="Take care.")
    links = column_key(pd.Series(["https://row.example/", "", "", "", ""]))
    scores = with_table(scored(), links=links, about=about)

    def captions(name, **options):
        return [text for text in texts(Label(scores, name, **options)) if "Scan" in text]

    assert captions("a", url="http://given.example") == ["Scan for given.example"]
    assert captions("a") == ["Scan for row.example"]
    assert captions("b") == ["Scan for method.example"]
    assert captions("c") == captions("a", url="") == []
    assert "Take care." in texts(Label(scores, "a"))


@pytest.mark.parametrize(
    "url", ["", "https://example.org/a?b=1&c=2", "https://example.org/" + "0" * 480]
)
def test_the_png_has_one_code_that_scans_or_none(tmp_path, url):
    with Image.open(Label(scored(), "a", url=url).save(tmp_path / "a.PNG")) as image:
        codes = zxingcpp.read_barcodes(image.convert("L"))
    assert [code.text for code in codes] == ([url] if url else [])


def test_the_pdf_is_vector(tmp_path):
    pdf = Label(scored(), "a").save(tmp_path / "a.pdf").read_bytes()
    assert pdf.startswith(b"%PDF") and b"/Font" in pdf and b"/Subtype /Image" not in pdf


def test_only_svg_is_saved_without_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    label = Label(scored(), "a")
    assert label.save(tmp_path / "a.svg").read_text(encoding="utf-8") == label.to_svg()
    with pytest.raises(StrepError, match="pip install vl-convert-python"):
        label.save(tmp_path / "a.png")
    with pytest.raises(StrepError, match=r"\.svg, \.png or \.pdf"):
        label.save(tmp_path / "a.jpg")
    assert [path.name for path in tmp_path.iterdir()] == ["a.svg"]


@pytest.mark.parametrize(
    "name", ["imagenet_classification", "robustbench", "dnn_forecasting", "paperswithcode"]
)
def test_the_papers_databases(shared, name):
    scores = score(read_results(shared / "strep" / "databases" / name, allow_pickle=True))
    row = scores.table.iloc[0]
    where = {role: row[role] for role in ("dataset", "task", "environment")}
    assert f"Rank {row['rank']} of" in repr(Label(scores, row["method"], where=where))


@pytest.mark.parametrize("suffix", ["png", "pdf"])
def test_a_character_that_no_font_has_is_named(tmp_path, suffix, recwarn):
    scores = scored(FRAME.assign(model=["a\U000d0fff", *"bcde"]))
    Label(scores, "b").save(tmp_path / f"b.{suffix}")
    assert not [caught for caught in recwarn if "font" in str(caught.message)]
    for picture in (Label(scores, "a\U000d0fff"), charts.scatter(scores)):
        with pytest.warns(StrepWarning, match=r"No installed font has .*U\+D0FFF.* Install"):
            picture.save(tmp_path / f"a.{suffix}")
