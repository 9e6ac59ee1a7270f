"""Results as scripts print them: aligned or not, amid a log, or as pairs."""

import pandas as pd
import pytest

from strep_widgets import read_results, score

NAMES, ACCURACY, TIME = ["oak net 2", "elm", "big fir"], [0.91, 0.82, 0.73], [12.5, 3.25, 7.5]


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "log.txt").write_text(text, "utf-8")
        return tmp_path / "log.txt"

    return save


LAYOUTS = {
    "one space apart": ("model accuracy time", "{} {} {}"),
    "no name for the names": ("accuracy time", "{} {} {}"),
    "padded": ("model       accuracy    time", "{:<12}{:<12}{}"),
    "too narrow": ("model     accuracy time", "{:<9} {:>8} {:>4}"),
    "names of two words": ("model name  test accuracy  fit time", "{:<12}{:>13}{:>10}"),
    "units and spreads": ("model      accuracy    time", "{:<10} {} ± 0.01 {} ms"),
    "ruled": ("model      accuracy  time\n---------  --------  ----", "{:<11}{:<10}{}"),
    "blank lines": ("model      accuracy  time\n", "{:<11}{:<10}{}\n"),
    "tabs": ("model\t\taccuracy\ttime", "{}\t{}\t\t\t{}"),
    "two lines of names": ("           test      fit\nmodel      accuracy  time", "{:<11}{:<10}{}"),
    "pandas' index": ("           accuracy  time\nmodel", "{:<11}{:>8}{:>6}"),
    "pairs": ("", "{}: accuracy={}, time={}s"),
    "pairs after a dash": ("", "{} - Accuracy: {} | Time: {} s"),
    "blocks of pairs": ("", "Model: {}\nAccuracy: {}\nTime: {} s\n-----"),
    "banners": ("", "=== {} ===\n  accuracy = {}\n  time = {}\n"),
}


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("log", ["{}", "Seed: 42\nRan 3 models, at last.\n\n{}\nDone in 2.5 s.\n"])
def test_every_layout_reads_alike(saved, name, log):
    header, row = LAYOUTS[name]
    rows = [row.format(*cells) for cells in zip(NAMES, ACCURACY, TIME, strict=True)]
    scores = score(saved(log.format("\n".join([header, *rows]))))
    assert scores.table["method"].tolist() == NAMES
    assert scores.measurements.T.to_numpy().tolist() == [ACCURACY, TIME]


def test_empty_cells_keep_their_place(saved):
    text = "model   f1     time\noak     0.91   12.5\nelm            3.25\nfir     0.73\n"
    assert read_results(saved(text)).frame.fillna(0).to_numpy().tolist() == [
        ["oak", 0.91, 12.5],
        ["elm", 0, 3.25],
        ["fir", 0.73, 0],
    ]


def test_titles_span_the_columns_whose_names_repeat(saved):
    header = "         1%         5%\nmodel  f1   mae   f1   mae\n"
    text = header + "oak   0.9   1.5  0.8   2.5\nelm   0.7   3.5  0.6   4.5"
    assert list(read_results(saved(text)).frame) == ["model", "1% f1", "1% mae", "5% f1", "5% mae"]


def test_names_with_one_number_each(saved):
    scores = score(saved("Rows: 500\n\nTest error:\n-----\noak (deep) : 3.5%\nelm        : 2.5%\n"))
    assert scores.table.set_index("method")["rank"].to_dict() == {"oak (deep)": 2, "elm": 1}


@pytest.mark.parametrize("labels", ["none", "numbers", "names"])
def test_a_frame_as_pandas_prints_it(saved, labels):
    frame = pd.DataFrame({"Model Name": NAMES, "Dataset": "CIFAR 10", "F1 Score": ACCURACY})
    frame = frame.assign(**{"Train time (s)": TIME, "Top 1": [61.5, 7.25, 80.5]})
    shown = frame.set_index("Model Name") if labels == "names" else frame
    text = shown.to_string(index=labels != "none")
    found = read_results(saved(f"Done in 3.2 s\n{text}\nSaved to out.csv")).frame
    assert found[frame.columns].to_dict("list") == frame.to_dict("list")
