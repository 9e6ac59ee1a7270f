import csv
import io
import re
import shutil
import subprocess
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from strep_widgets import Property, StrepError, export, read_results, score
from strep_widgets.export._fields import with_spreads

EXPORTS = [export.to_latex, export.to_markdown, export.to_csv]
HOSTILE = [
    "</script><img onerror=x>",
    "A & B_1 50%",
    "=1+1",
    "深度残差网络",
    "x" * 200,
    r"\input{x} \\ $a^b$ #1 ~ {",
    "[a][b] *c* _d_ `e | ~~f~~ &amp; \\|",
    "Größe ı́ Łódź Tiếng µ CO₂ αΩ Жук 🚀",
    'a--b "c"; ?`',
]


def simple(**options):
    frame = pd.DataFrame(
        {"model": [*"abc"], "acc": [0.5, 0.9, 0.9], "time": [0.004, 0.002, None], "data": "x"}
    )
    properties = {
        "acc": Property(group="quality", better="higher", unit="fraction", label="Accuracy"),
        "time": Property(group="resources", better="lower", unit="s", label="Time"),
    }
    return score(
        frame,
        method="model",
        dataset="data",
        properties=properties,
        **({"scale": "ratio"} | options),
    )


def made_up(methods, labels, datasets=("x",)):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame([(m, d) for d in datasets for m in methods], columns=["model", "data"])
    properties = {}
    for i, label in enumerate(labels):
        frame[label] = rng.normal(size=len(frame)) * 10.0 ** (i % 12 - 6)
        properties[label] = Property(group=labels[i % 2], better="higher", label=label)
    return score(frame, method="model", dataset="data", properties=properties)


def test_markdown():
    assert export.to_markdown(simple()).splitlines()[:7] == [
        "Dataset: x",
        "",
        "| Rank | Method | Score | Rating | Accuracy (%) ↑ | Time (ms) ↓ |",
        "| ---: | :--- | ---: | :--- | ---: | ---: |",
        "| 1 | b | **1.000** | A | **90.0** | **2.00** |",
        "| 2 | a | 0.528 | C | 50.0 | 4.00 |",
        "| 3 | c | 0.500 | E | **90.0** | – |",
    ]


def test_latex():
    text = export.to_latex(simple())
    assert r"1 & b & \textbf{1.000} & A & \textbf{90.0} & \textbf{2.00} \\" in text
    assert r"weighted mean (quality 50 \%, resources 50 \%)" in text
    assert text.count(r"\toprule") == 1


def test_latex_width_decides_the_panels():
    assert export.to_latex(simple(), width=170).count(r"\toprule") == 2
    with pytest.raises(StrepError, match="in points"):
        export.to_latex(simple(), width="12cm")


def test_rows_outside_the_limits_come_last():
    text = export.to_markdown(simple(limits={"acc": (None, 0.6)}))
    assert re.findall(r"^\| (.) \| (.) \|", text, re.M) == [("1", "a"), ("–", "b"), ("–", "c")]
    assert "outside the limits" in text


def test_csv_holds_the_scores_and_measurements_unrounded():
    scores = made_up([*"abcdef"], ["p", "q", "r"], "xy")
    read = pd.read_csv(io.StringIO(export.to_csv(scores)))
    expected = scores.table.drop(columns=["task", "environment"]).join(scores.measurements)
    expected = expected.sort_values(["dataset", "rank"], ignore_index=True)
    pd.testing.assert_frame_equal(read, expected, check_dtype=False, rtol=1e-12, atol=0)


def test_csv_formulas_stay_text():
    formulas = ["=1+1", "+1", "-1", "@A1", "＝1"]
    others = [*HOSTILE[:2], *HOSTILE[3:], "a\rb", "a\nb"]
    text = export.to_csv(made_up(formulas + others, ["=p", "score", "rank"]))
    head, *rows = csv.reader(io.StringIO(text, newline=""))
    assert {row[0] for row in rows} == {*(f"'{name}" for name in formulas), *others}
    assert head[2:4] == ["strep_score", "strep_rank"] and head[-3:] == ["'=p", "score", "rank"]
    assert min(float(row[-1]) for row in rows) < 0


def test_markdown_shows_hostile_names_as_they_are():
    text = export.to_markdown(made_up(HOSTILE, HOSTILE, HOSTILE[:1]))
    html = MarkdownIt().enable(["table", "strikethrough"]).render(text)
    page = ElementTree.fromstring(f"<div>{html}</div>")
    assert {row[1].text for row in page.iterfind(".//tbody/tr")} == set(HOSTILE)
    assert [th.text for th in page.iter("th")][4:] == [
        f"{n} ↑" for n in HOSTILE[::2] + HOSTILE[1::2]
    ]
    tags = {element.tag for element in page.iter()}
    assert tags == {"div", "p", "table", "thead", "tbody", "tr", "th", "td", "strong"}


@pytest.mark.parametrize("write", EXPORTS)
def test_sources_files_and_narrowing(write, tmp_path):
    scores = made_up([*"ab"], ["first", "second", "third"], ["cifar", "mnist"])
    model = SimpleNamespace(scores=scores)
    text = write(SimpleNamespace(model=model), tmp_path / "table")
    assert text == write(model) == write(scores) == (tmp_path / "table").read_text("utf-8")
    assert "cifar" in text and "mnist" in text and "third" in text
    narrow = write(scores, where={"dataset": "mnist"}, properties=["first"])
    assert "mnist" in narrow and "cifar" not in narrow and "third" not in narrow


@pytest.mark.parametrize("write", EXPORTS)
def test_bad_input_is_explained(write):
    with pytest.raises(StrepError, match=r"score\(df\)"):
        write(pd.DataFrame({"model": ["a"], "scores": [1]}))
    with pytest.raises(StrepError, match="Unknown dataset"):
        write(simple(), where={"dataset": "z"})
    with pytest.raises(StrepError, match=r"properties=\['acc'\]"):
        write(simple(), properties="acc")
    with pytest.raises(StrepError, match="Did you mean 'time'"):
        write(simple(), properties=["tim"])


@pytest.fixture
def faults(tmp_path):
    """Compile a table, and return pdflatex's errors and complaints of things that do not fit."""
    if not shutil.which("pdflatex"):
        pytest.skip("LATEX NOT COMPILED: pdflatex is not installed")

    def compiled(scores, **options):
        export.to_latex(scores, tmp_path / "table.tex", **options)
        (tmp_path / "paper.tex").write_text(
            r"\documentclass{article}\usepackage{booktabs}"
            r"\begin{document}\input{table}\end{document}"
        )
        command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "paper"]
        subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
        log = (tmp_path / "paper.log").read_text("latin-1")
        assert "Output written" in log
        return re.findall(r"^!.*|.*(?:too large|Missing character|Overfull).*", log, re.M)

    return compiled


@pytest.mark.parametrize(
    "table",
    [
        ([*HOSTILE, "nul\x00 line\n\nend", "模型" * 100], HOSTILE, HOSTILE[:4]),
        ([f"Model {i}" for i in range(5)], [f"Property {i}" for i in range(40)]),
        ([f"Model {i}" for i in range(1000)], ["p", "q"]),
        (["a", "b"], ["p", "q"], [f"set {i}" for i in range(120)]),
    ],
    ids=["hostile", "wide", "long", "many"],
)
def test_latex_compiles_and_fits_the_page(faults, table):
    assert faults(made_up(*table)) == []


def test_latex_loses_no_row_and_no_name():
    text = export.to_latex(made_up([*(f"M{i}" for i in range(200)), "模型"], ["p", "q"]))
    assert sorted(map(int, re.findall(r"& M(\d+) &", text))) == list(range(200))
    assert r"\strepText{模型}{[U+6A21] [U+578B]}" in text


@pytest.mark.parametrize("name", ["imagenet_classification", "robustbench"])
def test_latex_of_the_papers_databases(faults, shared, name):
    results = read_results(shared / "strep" / "databases" / name, allow_pickle=True)
    assert faults(score(results)) == []


def repeated(methods=("best", "close", "poor"), datasets="xy", labels=("accuracy",), **options):
    """Three seeds each: the second method is 0.2 points behind the first, and the others far."""
    frame = pd.DataFrame(
        [(m, d, seed) for d in datasets for m in methods for seed in range(3)],
        columns=["model", "dataset", "seed"],
    )
    behind = frame["model"].map({methods[0]: 0, methods[1]: 0.002}).fillna(0.3)
    measured = dict.fromkeys(labels, 0.9 - behind + 0.01 * (frame["seed"] - 1))
    properties = dict.fromkeys(labels, Property(group="quality", better="higher", unit="fraction"))
    return score(
        frame.assign(**measured),
        method="model",
        properties=properties,
        **({"scale": "ratio"} | options),
    )


def test_spreads_and_who_cannot_be_told_from_the_best():
    text = export.to_latex(repeated(), where={"dataset": "x"}, spread=True, highlight="poor")
    assert re.findall(r"^\d & (.*?) & .* & (.*) \\\\$", text, re.M) == [
        ("best", r"\textbf{90.0 $\pm$ 1.0}"),
        ("close", r"\underline{89.8 $\pm$ 1.0}"),
        (r"$\triangleright$~\textit{poor}", r"60.0 $\pm$ 1.0"),
    ]
    assert re.search(r"textbf{1.000 \$.pm\$ 0.0\d\d}", text) and "one standard deviation" in text
    assert "Welch's t-test" in text and "pm" not in export.to_latex(repeated())


def test_a_spread_that_was_given_is_called_so_and_none_is_said():
    frame = pd.DataFrame({"model": [*"ab"], "f1": ["71.5 ± 0.4", "71.4 ± 0.3"]})
    text = export.to_markdown(score(frame), spread=True)
    assert "**71.5 ± 0.4**" in text and "| 71.4 ± 0.3 |" in text and "as the table gave" in text
    assert "no repeats" in export.to_markdown(simple(), spread=True)


@pytest.mark.parametrize(
    ("values", "spreads", "texts"),
    [
        ([97.834, 100, 9.99], [0.04, 0, 1], ["97.83 ± 0.04", "100 ± 0", "9.99 ± 1.00"]),
        ([97.834, 100, 98], [0.04, 0, 0.02], ["97.83 ± 0.04", "100.00 ± 0.00", "98.00 ± 0.02"]),
        ([1234.4, -0.5, np.nan], [45.2, np.nan, np.nan], ["1,234 ± 45", "−0.500", "–"]),
        ([2.5e-7, 0, 1e300], [3e-9, 0, np.nan], ["(2.50 ± 0.03)e−7", "0.00 ± 0.00", "1.00e300"]),
        ([1.5], [1e-15], ["1.5000 ± 0.0000"]),
    ],
)
def test_mean_and_spread_have_matching_digits(values, spreads, texts):
    assert with_spreads(np.array(values), np.array(spreads)) == texts


def test_methods_by_datasets():
    text = export.to_markdown(
        repeated(), by="dataset", properties=["accuracy"], top=1, highlight="poor"
    )
    assert text.splitlines()[2:6] == [
        "| Method | x | y | Mean rank ↓ |",
        "| :--- | ---: | ---: | ---: |",
        "| best | **90.0** | **90.0** | **1.00** |",
        "| ▸ *poor* | 60.0 | 60.0 | 3.00 |",
    ]
    assert "<ins>0.998</ins>" in export.to_markdown(repeated(scale="ratio"), by="dataset")


def test_by_dataset_with_ties_gaps_and_limits():
    frame = pd.DataFrame({"model": [*"abcdab"], "dataset": [*"xxxxyy"], "f1": [5, 5, 7, 9, 3, 2]})
    text = export.to_markdown(
        score(frame, limits={"f1": (None, 8)}), by="dataset", properties=["f1"]
    )
    assert text.splitlines()[4:8] == [
        "| c | **7.00** | – | 1.00 | 1 |",
        "| a | 5.00 | **3.00** | **1.75** | 2 |",
        "| b | 5.00 | 2.00 | 2.25 | 2 |",
        "| d | 9.00 | – | 4.00 | 1 |",
    ]


def test_caption_labels_and_a_models_highlight():
    model = SimpleNamespace(scores=repeated(), highlight=("close",))
    text = export.to_latex(model, caption="Top 1% & more", label="tab:my_results")
    assert re.findall(r"\\label\{(.*)\}", text) == ["tab:my_results", "tab:my_results-2"]
    assert r"\caption{Top 1\% \& more. Dataset: x." in text and r"\textit{close}" in text
    assert "textit" not in export.to_latex(model, highlight=())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "method"}, "by='dataset'"),
        ({"spread": "yes"}, "True or False"),
        ({"highlight": ["clos"]}, "Did you mean 'close'"),
        ({"label": r"a}\input{x"}, "tab:results"),
        ({"caption": 3}, "not text"),
    ],
)
def test_bad_options_for_a_paper_are_explained(options, message):
    with pytest.raises(StrepError, match=message):
        export.to_latex(repeated(), **options)


@pytest.mark.parametrize("write", EXPORTS)
def test_every_export_states_the_scale_and_the_filters(write):
    text = write(repeated(scale="percentile", filters={"model": {"without": ["close"]}}))
    assert "percentile scale" in text.lower() and "without 1 method" in text.lower()
    assert "close" not in text and "0.5" in text


def test_csv_reads_back_to_the_same_scores(tmp_path):
    first = repeated(scale="percentile", filters={"model": ["best", "poor"]})
    export.to_csv(first, tmp_path / "board.csv")
    again = score(tmp_path / "board.csv", scale="percentile")
    assert again.table.to_numpy().tolist() == first.table.to_numpy().tolist()


@pytest.mark.parametrize("row", [1, 2])
def test_a_cell_typed_past_the_end_of_our_csv_is_not_cut_off(row, tmp_path):
    lines = export.to_csv(simple()).splitlines()
    lines[row] += ",7"
    (tmp_path / "board.csv").write_text("\n".join(lines))
    with pytest.raises(StrepError, match=f"Row {row + 1} has .* cells where the header has"):
        score(tmp_path / "board.csv")


def test_csv_marks_highlights_and_keeps_what_was_filtered_on(tmp_path):
    frame = pd.DataFrame({"model": [*"abc"], "f1": [3, 2, 1], "license": ["mit", "mit", "gpl"]})
    options = {"filters": {"license": ["mit"]}}
    model = SimpleNamespace(scores=score(frame, **options), highlight=("b",))
    export.to_csv(model, tmp_path / "board.csv")
    read = pd.read_csv(tmp_path / "board.csv")
    assert read["note"].tolist() == ["only license mit", "highlighted; only license mit"]
    assert score(tmp_path / "board.csv", **options).table.equals(model.scores.table)


@pytest.mark.parametrize("by", [None, "dataset"])
def test_tables_for_a_paper_compile_and_fit(faults, by):
    methods = [*HOSTILE, *(f"Model {i}" for i in range(60))]
    scores = repeated(methods, [*HOSTILE[:5], "x"], ["accuracy", *HOSTILE[5:7]])
    options = {"spread": True, "highlight": HOSTILE, "caption": " ".join(HOSTILE), "label": "t:a_b"}
    assert faults(scores, by=by, **options) == []


@pytest.mark.parametrize("spread", [False, True])
def test_an_exact_half_is_rounded_up_as_on_the_label(spread):
    scores = score({"model": ["a", "b"], "accuracy": [1.0, 0.3125]}, scale="ratio")
    assert "0.313" in export.to_markdown(scores, spread=spread)
    assert with_spreads(np.array([10.25]), np.array([0.25])) == ["10.3 ± 0.3"]


def test_a_row_that_starts_with_a_bracket_or_a_star_stays_a_row():
    text = export.to_latex(made_up(["[12] ResNet", "*ours"], ["a"], [*"xy"]), by="dataset")
    assert "\n{}[12] ResNet &" in text and "\n{}*ours &" in text


def test_the_caption_names_the_scale_and_explains_only_the_marks_that_are_there():
    rows = [("a", 0.9), ("a", 0.8), ("b", 0.88), ("b", 0.8), ("once", 0.84)]
    frame = pd.DataFrame(rows, columns=["model", "accuracy"]).assign(seed=[0, 1, 0, 1, 0])
    text = export.to_markdown(score(frame))
    assert "Balanced scale." in text and "<ins>84.0</ins>" in text and "| 84.0 |" in text
    assert "the gap may be chance (Welch" in text and "Single runs could not be tested" in text
    text = export.to_markdown(score(frame.replace(0.84, 0.95), scale="ratio"))
    assert "Ratio scale." in text and not re.search("<ins>|nderline|Welch", text)


@pytest.mark.parametrize(
    ("write", "name"),
    [(export.to_html, "a.PDF"), (export.to_html, "a.md"), (export.to_csv, "a.xlsx")],
)
def test_nothing_is_written_under_another_formats_extension(write, name, tmp_path):
    with pytest.raises(StrepError, match="End the name in"):
        write(simple(), tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "names",
    [
        [
            *HOSTILE,
            "'=1",
            "-a",
            "@b",
            "NA",
            "None",
            "null",
            " padded ",
            "**a**",
            "a†",
            "Total",
            "Mean",
        ],
        ["007", "1.0", "1e5", "1", "-1", "True"],
    ],
)
def test_our_csv_reads_back_with_every_name_unchanged(names, tmp_path):
    scores = made_up(names, ["=a", "b"], ["01", "+x"])
    export.to_csv(scores, tmp_path / "ours.csv")
    again = score(tmp_path / "ours.csv")
    assert list(again.schema.properties) == ["=a", "b"]
    for role in ("method", "dataset"):
        assert sorted(again.table[role]) == sorted(scores.table[role])


def test_a_failed_run_is_in_the_caption_and_reads_back_from_the_csv(tmp_path):
    scores = score({"model": [*"abc"], "accuracy": [0.9, 0.8, 0.7], "latency_ms": ["OOM", 2, 3]})
    text = export.to_markdown(scores)
    assert "Runs failed for a." in text and "limits" not in text
    export.to_csv(scores, tmp_path / "ours.csv")
    assert score(tmp_path / "ours.csv").table["rank"].isna().tolist() == [False, False, True]
