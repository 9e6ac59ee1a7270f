"""A report's file holds nothing of the rows that its author filtered out."""

import base64
import json
import re

import pandas as pd
import pytest
from page import Page
from samples import seeded

from strep_widgets import StrepError, StrepExplorer, StrepModel, StrepWarning, export, score

pytestmark = pytest.mark.filterwarnings("ignore::strep_widgets.StrepWarning")
LONG = "hushed-" + "long" * 30


def table():
    """Two hushed methods, with all that makes a name turn up: a failed run, a fault, a link."""
    frame = seeded(6, datasets=2).drop(columns="environment")
    frame["model"] = frame["model"].replace({"m4": "hushed-one", "m5": LONG})
    hushed = frame["model"].str.startswith("hushed")
    frame["family"] = hushed.map({True: "hushed-family", False: "open"})
    frame["url"] = "https://example.org/" + frame["model"]
    frame.loc[hushed, "latency_ms"] = [7777.25, 8888.25, 9999.25, 9999.5]
    frame.loc[4, "f1"] = -0.5
    runs = pd.concat([frame.assign(seed=0), frame.assign(seed=1)], ignore_index=True)
    runs.loc[[16, 17, 13], ["accuracy", "f1"]] = None
    return runs


def contents(text):
    """The data, and every byte of the file with its binary parts decoded."""
    stored = json.loads(re.search(r'type="application/json">([^<]*)<', text)[1])
    del stored["program"]
    binary = [base64.b64decode(stored[part]) for part in ("blocks", "attributes")]
    pictures = [base64.b64decode(own) for own in re.findall(r"base64,([^\"]+)", text)]
    text = re.sub(r'"program":"[^"]*"', "", text)
    return stored, b"".join([text.encode(), *binary, *pictures])


@pytest.mark.parametrize(
    "filters",
    [
        {"model": {"without": ["hushed-one", LONG]}},
        {"model": ["m0", "m1", "m2", "m3", "hushed-one"], "latency_ms": (None, 5000)},
        {"family": {"without": ["hushed-family"]}},
        {"family": ["open", "hushed-family"], "latency_ms": (None, 5000)},
    ],
)
def test_neither_python_nor_the_page_writes_a_removed_row(filters, tmp_path):
    view = {"color": "family", "highlight": ("m1", "hushed-one"), "selection": (7,)}
    explorer = StrepExplorer(table(), filters=filters, baseline="hushed-one", **view)
    page, path = Page(explorer), export.to_html(explorer, tmp_path / "report.html")
    page.ask(ask="overview", ticket="t")
    for text in (path.read_text("utf-8"), page.last("reply")["text"]):
        stored, everything = contents(text)
        assert b"hushed" not in everything
        assert pd.Series([7777.25]).to_numpy().tobytes() not in everything
        assert "without 2 methods" in text
        catalog, settings = stored["catalog"], stored["settings"]
        assert (catalog["removed"], catalog["comparisons"]["removed"]) == (2, [2, 2])
        assert (settings["filters"], settings["highlight"]) == ({}, ["m1"])
        assert base64.b64decode(stored["selection"]) == (5).to_bytes(4, "little")
        assert "fewer_repeats" in [notice["kind"] for notice in catalog["notices"]]
    shown = ["method", "dataset", "score", "rank", "rating"]
    read, own = (s.table[shown].to_numpy().tolist() for s in (score(path), explorer.model.scores))
    assert read == own


def test_a_dataset_that_a_filter_empties_is_not_named(tmp_path):
    frame = seeded(6, datasets=2).replace({"d0": "hushed-set"})
    frame.loc[:5, "latency_ms"] += 9000
    model = StrepModel(frame, filters={"latency_ms": (None, 5000)}, current_dataset="hushed-set")
    stored, everything = contents(export.to_html(model, tmp_path / "r.html").read_text("utf-8"))
    assert b"hushed" not in everything
    assert stored["catalog"]["filtered"] == ["only Latency ≤ 5,000 ms"]


def test_the_title_says_what_was_compared():
    page = Page(_explorer := StrepExplorer(seeded(6, datasets=3), current_dataset="d1"))
    for ask, title in (("report", "6 methods on d1"), ("overview", "6 methods on 3 datasets")):
        page.ask(ask=ask, ticket="t")
        assert f"<title>{title}</title>" in page.last("reply")["text"]


def test_a_failed_run_has_no_rank_when_a_report_is_read_back(tmp_path):
    frame = seeded(6).astype({"latency_ms": object})
    frame.loc[2, "latency_ms"] = "OOM"
    table = score(export.to_html(score(frame), tmp_path / "r.html")).table
    assert table.dropna(subset="rank")["method"].tolist() == ["m0", "m1", "m3", "m4", "m5"]


def test_a_reports_settings_keep_its_ranges_and_warn_of_the_filters_that_it_withholds(tmp_path):
    filters = {"latency_ms": (None, 9000), "model": {"without": ["hushed-one"]}}
    model = StrepModel(table(), filters=filters)
    stored, _ = contents(export.to_html(model, tmp_path / "r.html").read_text("utf-8"))
    path = model.save_settings(tmp_path / "settings.json")
    saved = json.loads(path.read_text()) | stored["catalog"]["settings"] | {"filters": {}}
    path.write_text(json.dumps(saved))
    with pytest.warns(StrepWarning, match="saved from a report"):
        assert StrepModel(table(), settings=path).filters == {"latency_ms": (None, 9000)}


def test_no_report_is_written_while_a_filter_waits(tmp_path):
    model = StrepModel(table(), filters={"family": ["open"]})
    model.data = table().drop(columns="family")
    with pytest.raises(StrepError, match="filter on 'family' waits"):
        export.to_html(model, tmp_path / "report.html")
