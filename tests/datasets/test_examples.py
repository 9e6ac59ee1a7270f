import json
import subprocess
import sys
import warnings
from importlib.resources import files

import pytest

from strep_widgets import Results, StrepError, analysis, datasets, score
from strep_widgets.style import STYLE

OFFLINE = ["imagenet_cpu", "tabular", "cars"]


def test_available_lists_the_offline_tables_first():
    paper = ["imagenet_eff", "robustbench", "forecasting", "papers_with_code"]
    assert datasets.available() == OFFLINE + paper


@pytest.mark.parametrize("name", OFFLINE)
def test_an_example_is_fully_described_and_raises_no_warning(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        results = datasets.load(name)
        scores = score(results)
    assert isinstance(results, Results)
    assert {p.group for p in scores.schema.properties.values()} == {"quality", "resources"}
    for described in scores.schema.properties.values():
        assert described.label and described.description and not described.guessed
        assert described.icon in STYLE["icons"]


def test_imagenet_cpu_has_forty_methods_in_three_environments():
    scores = score(datasets.load("imagenet_cpu"))
    figures = analysis.statistics(scores)
    assert figures[["methods", "environments", "evaluations"]].tolist() == [40, 3, 120]
    assert figures["incompleteness"] == 0
    assert "latency_ms_std" not in scores.schema.properties
    assert (scores.measurements > 0).all(axis=None)


def test_tabular_averages_its_five_seeds():
    results = datasets.load("tabular")
    scores = score(results)
    assert (len(results.frame), len(scores.table)) == (200, 40)
    means = results.frame.groupby(["dataset", "model"], sort=False)["accuracy"].mean()
    assert scores.measurements["accuracy"].tolist() == pytest.approx(means.tolist())


def test_cars_keeps_every_car_apart():
    table = score(datasets.load("cars")).table
    assert len(table) == 406
    assert table["method"].is_unique


@pytest.mark.parametrize("name", ["imagenet_cpu", "tabular"])
def test_a_measured_table_records_how_it_was_made(name):
    record = json.loads((files(datasets) / "data" / f"{name}.json").read_text())
    assert record["script"] == f"scripts/measure_{name}.py"
    assert all(record[key] for key in ("measured", "hardware", "versions", "method"))


@pytest.mark.parametrize("name", OFFLINE)
def test_each_load_is_a_fresh_table(name):
    spoilt = datasets.load(name).frame
    spoilt.iloc[0, 0] = "spoilt"
    assert datasets.load(name).frame.iloc[0, 0] != "spoilt"


def test_bad_arguments_are_answered():
    with pytest.raises(StrepError, match="Did you mean 'imagenet_cpu'"):
        datasets.load("imagenet-cpu")
    with pytest.raises(StrepError, match="Choose from"):
        datasets.load(["cars"])
    with pytest.raises(StrepError, match="True or False"):
        datasets.load("cars", as_published="no")


def test_offline_tables_do_not_import_the_downloader():
    code = (
        "import sys; from strep_widgets import datasets; datasets.load('imagenet_cpu'); "
        "print('pooch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
