"""Tables drawn in a terminal, stacked in blocks, or below text that gives their direction."""

import io
import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
from rich import box
from rich.console import Console
from rich.table import Table

from strep_widgets import StrepError, export, read_results, score
from strep_widgets.reading import raw_table_of

COLUMNS = {
    "model": ["a net with a very long name", "b"],
    "accuracy": [0.9, 0.8],
    "inference_ms": [12.5, 3.25],
}


@pytest.fixture
def read(tmp_path):
    def save_and_read(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return read_results(tmp_path / name)

    return save_and_read


def by_rich(width, **style):
    table = Table(*COLUMNS, title="Results", **style)
    for row in zip(*COLUMNS.values(), strict=True):
        table.add_row(*map(str, row))
    (console := Console(file=io.StringIO(), width=width)).print(table)
    return console.file.getvalue()


def by_polars(**style):
    with pl.Config(**style):
        return str(pl.DataFrame(COLUMNS))


DRAWN = {
    "polars": by_polars(),
    "polars, wrapped": by_polars(tbl_width_chars=36),
    "polars, ASCII": by_polars(ascii_tables=True),
    "rich": by_rich(80),
    "rich, wrapped": by_rich(46),
    "rich, ruled": by_rich(46, show_lines=True, box=box.ASCII),
    "rich, no bars": by_rich(80, box=box.SIMPLE),
    "underlined": """\
==================================================
model                      accuracy   inference_ms
--------------------------------------------------
a net with a very long name     0.9       12.5
b                          0.8        3.25
""",
    "by hand": """\
model                       | accuracy  inference_ms
----------------------------+-----------------------
a net with a very long name |      0.9          12.5

b                           |      0.8          3.25
""",
}


@pytest.mark.parametrize("name", DRAWN)
def test_a_table_drawn_in_a_terminal(read, name):
    for file, text in [
        ("log.txt", "Done, at last.\n{}\nBye."),
        ("README.md", "# Runs\n```\n{}\n```"),
    ]:
        assert read(file, text.format(DRAWN[name])).frame.to_dict("list") == COLUMNS


def test_drawn_cells_that_span_columns(read):
    text = """\
+-------+---------------+
|       | Accuracy      |
| Model | day   | night |
+=======+=======+=======+
| Small                 |
| a     | 0.9   | 0.7   |
| Large                 |
| b     | 0.8   |       |
+-------+-------+-------+
"""
    frame = read("log.txt", text).frame.fillna(0)
    assert [list(frame), *frame.to_numpy().tolist()] == [
        ["Model", "Accuracy day", "Accuracy night", "group"],
        ["a", 0.9, 0.7, "Small"],
        ["b", 0.8, 0, "Large"],
    ]


def test_a_table_that_the_terminal_cut_short_warns(read, notices):
    frame = pl.DataFrame({"model": [f"m{n}" for n in range(30)], "accuracy": range(30)})
    scores = score(read("log.txt", str(frame)))
    assert len(scores.table) == 10
    assert notices(scores)["cut_table"].warns


def stacked(form, titles, columns):
    """Two blocks, each with the methods a and b."""
    text = ""
    for at, title in enumerate(titles):
        rows = [f"a,{at + 1}.5,{at + 3}.5", f"b,{at + 5}.5,{at + 7}.5"]
        header = [f"Method,{columns}"] * (at == 0 or "repeated" in form)
        if "corner" in form:
            lines = [f"{title},{columns}", *rows]
        elif form.startswith("csv"):
            lines = [f",{title}," if "indented" in form else f"{title},,", *header, *rows]
        else:
            spans = (
                rf",\multicolumn{{2}}{{c}}{{{title}}}"
                if "indented" in form
                else rf"\multicolumn{{3}}{{c}}{{{title}}}"
            )
            lines = [spans, *header, *rows]
        text += "\n".join([*lines, ""])
    if form.startswith("csv"):
        return "r.csv", text
    body = text.replace(",", " & ").replace("\n", "\\\\\n")
    return "r.tex", rf"\begin{{tabular}}{{lrr}}{body}\end{{tabular}}"


FORMS = [
    "tex",
    "tex indented",
    "tex indented repeated",
    "tex corner",
    "csv corner",
    "csv",
    "csv indented repeated",
]


@pytest.mark.parametrize("form", FORMS)
def test_each_block_keeps_its_title(read, form):
    frame = read(*stacked(form, ["north", "south"], "Accuracy,Time")).frame
    assert list(frame)[1:] == ["Accuracy", "Time", "group"]
    assert frame[["Accuracy", "group"]].to_numpy().tolist() == [
        [1.5, "north"],
        [5.5, "north"],
        [2.5, "south"],
        [6.5, "south"],
    ]


@pytest.mark.parametrize("form", FORMS)
def test_blocks_of_different_measurements_stand_side_by_side(read, form, directions):
    scores = score(read(*stacked(form, ["Accuracy", "Latency"], "north,south")))
    assert list(directions(scores).values()) == ["higher", "higher", "lower", "lower"]
    assert scores.measurements["Latency south"].tolist() == [4.5, 8.5]


TABLE = "| Model | Wobble |\n|--|--|\n| a | 1.5 |\n| b | 2.5 |\n"
PAGE = "<table><tr><th>Model<th>Wobble<tr><td>a<td>1.5<tr><td>b<td>2.5</table>"


@pytest.mark.parametrize(
    ("name", "text", "reaches"),
    [
        ("r.md", f"# Errors (lower is better)\n## North\n{TABLE}", True),
        (
            "r.md",
            f"# Errors\n{'We measured a lot. ' * 9}Lower is better. See below.\n\n{TABLE}",
            True,
        ),
        ("r.md", f"{TABLE}\n*Lower is better.*", True),
        ("r.md", f"## Errors (lower is better)\n{PAGE}", True),
        ("r.md", f"## Errors (lower is better)\nNone.\n## Scores\n{TABLE}", False),
        ("r.md", f"{TABLE}\nLower is better:\n\n{TABLE}", False),
        ("r.html", f"<h2>Errors</h2><p>Lower is better.</p>{PAGE}", True),
        ("r.csv", "# lower is better\nModel,Wobble\na,1.5\nb,2.5\n", True),
        ("r.csv", "Model,Wobble\na,1.5\nb,2.5\n\nLower is better\n", True),
        (
            "r.tex",
            r"Model & Wobble \\ a & 1.5 \\ b & 2.5 \\ \multicolumn{2}{l}{Lower is better}",
            True,
        ),
    ],
)
def test_a_direction_round_a_table_is_in_its_caption(read, name, text, reaches):
    assert ("lower is better" in raw_table_of(read(name, text)).caption.lower()) == reaches


def test_a_heading_over_some_columns_reaches_those(read, directions):
    rows = [
        ",Errors (lower is better),,",
        "Model,Wobble,Sway,Accuracy",
        "a,1.5,2.7,0.91",
        "b,2.2,3.4,0.83",
    ]
    lines = [f"|{row.replace(',', '|')}|" for row in rows]
    printed = "\n".join([lines[0], "|-|-|-|-|", *lines[1:]])
    for results in (read("r.csv", "\n".join(rows)), read("r.md", printed)):
        assert list(directions(score(results)).values()) == ["lower", "lower", "higher"]


def test_the_json_table_with_quality_and_cost_comes_first(read):
    document = {
        "history": [{"epoch": 1, "loss": 0.5, "time_s": 2.5}],
        "checks": [{"model": "a", "accuracy": 0.1}],
        "final": [{"model": "a", "accuracy": 0.9, "latency_ms": 2.5}],
    }
    assert read("r.json", json.dumps(document)).frame.to_dict("records") == document["final"]


NAMES = ["+ dropout", "=1", "'=x", "-", "NA", "None", "007", "1e5", "True", "# 2", "a, b", "Total"]


def test_our_own_csv_keeps_every_name(tmp_path):
    rows = [
        (name, part, 0.5 + at / 50) for at, name in enumerate(NAMES) for part in ("1.10", "1.1")
    ]
    frame = pd.DataFrame(rows, columns=["model", "dataset", "-error"])
    first = score(frame, better={"-error": "higher"}, scale="ratio")
    export.to_csv(first, tmp_path / "r.csv")
    again = read_results(tmp_path / "r.csv").frame
    assert sorted(again[["method", "dataset", "-error"]].itertuples(index=False)) == sorted(
        frame.loc[first.table.index].itertuples(index=False)
    )
    second = score(tmp_path / "r.csv")
    assert set(second.table["method"]) == set(first.table["method"])
    assert {"score", "coverage", "quality_score"} <= {*second.schema.ignored}


def test_polars_own_types(tmp_path):
    frame = pl.DataFrame(
        {
            "model": ["a", "b"],
            "latency": pl.Series([420, None]).cast(pl.Duration("ns")),
            "flops": pl.Series([42 * 10**19, 7], dtype=pl.Int128),
            "test": [{"accuracy": 0.9, "peak": {"memory": 2.5}}, None],
        }
    )
    found = score(frame, keep_failed=True).measurements.iloc[0].to_dict()
    wanted = {"latency": 4.2e-7, "flops": 4.2e20, "test.accuracy": 0.9, "test.peak.memory": 2.5}
    assert found == pytest.approx(wanted)
    frame.drop("flops").write_parquet(tmp_path / "r.parquet")
    assert "test.peak.memory" in read_results(tmp_path / "r.parquet").frame


def test_measurements_in_a_column_of_dicts(directions):
    summary = [{"accuracy": 0.9, "latency_ms": 3.5}, {"accuracy": 0.8, "latency_ms": 1.5}]
    runs = pd.DataFrame({"summary": summary, "config": [{"lr": 0.1}, None], "name": ["a", "b"]})
    scores = score(runs)
    assert directions(scores) == {"summary.accuracy": "higher", "summary.latency_ms": "lower"}
    assert scores.table["method"].tolist() == ["a", "b"]


def test_a_row_of_words_below_the_header_of_a_turned_table_is_no_header(tmp_path):
    path = tmp_path / "table.md"
    path.write_text(
        "| | Benchmark (Metric) | Zorp-MoE | Qwen 7B | LLaMA 8B |\n|--|--|--|--|--|\n"
        "| | Architecture | MoE | Dense | Dense |\n"
        "| English | MMLU (Acc.) | 71.2 | 64.5 | 66.1 |\n"
        "| | DROP (F1) | 80.1 | 70.3 | 72.8 |\n"
        "| Math | GSM8K (EM) | 81.5 | 60.2 | 55.4 |\n"
    )
    scores = score(path)
    assert scores.table.method.tolist() == ["Zorp-MoE", "Qwen 7B", "LLaMA 8B"]
    assert {p.better for p in scores.schema.properties.values()} == {"higher"}


def test_a_frame_printed_between_the_banners_of_a_log_is_found(tmp_path):
    frame = pd.DataFrame({"model": ["oak", "elm"], "accuracy": [0.61, 0.59], "f1": [0.57, 0.55]})
    printed, rule = frame.set_index("model").to_string(), "=" * 40
    path = tmp_path / "log.txt"
    path.write_text(f"{rule}\nRESULTS\n{rule}\n\n{printed}\n\n{rule}\nSo take oak, we say.\n")
    assert score(path).measurements.to_numpy().tolist() == [[0.61, 0.57], [0.59, 0.55]]


def test_a_first_column_of_names_comes_before_a_numeric_setting():
    frame = pd.DataFrame({"Hash Name": [*"abc"], "Width": [64, 32, 64], "GB/s": [3.1, 9.5, 22.4]})
    assert score(frame).schema.method == ("Hash Name",)


def markdown(tmp_path, *rows):
    path = tmp_path / "table.md"
    path.write_text("\n".join([rows[0], "|--" * (rows[0].count("|") - 1) + "|", *rows[1:]]))
    return path


def test_one_bold_value_in_each_row_shows_that_the_columns_compete(tmp_path):
    rows = [
        f"| {work} | {9 * n}.5 ms | **{n}.5 ms** |"
        for n, work in enumerate(["put", "get", "scan"], 1)
    ]
    scores = score(markdown(tmp_path, "| | zorp | blip |", *rows))
    assert scores.table.set_index("method")["rank"].to_dict() == {"zorp": 2, "blip": 1}


def test_a_metric_above_the_names_heads_the_columns_beside_it(tmp_path):
    rows = (
        "| sparsity | ppl | zorp | blip |",
        "| 2:4 | oak | 5.1 | 4.5 |",
        "| 4:8 | elm | 6.5 | 5.6 |",
    )
    assert {p.better for p in score(markdown(tmp_path, *rows)).schema.properties.values()} == {
        "lower"
    }


@pytest.mark.parametrize("title", ["Models", "Metric name"])
def test_a_plural_or_a_metric_may_title_the_methods(title):
    frame = pd.DataFrame({title: ["oak", "elm", "fir"], "SRCC": [0.61, 0.72, 0.68]})
    assert score(frame).schema.method == (title,)


def test_a_file_without_a_header_is_refused_though_it_starts_with_two_words(tmp_path):
    path = tmp_path / "times.csv"
    path.write_text("c,sort,27.4\nc,parse,0.1\ngo,sort,31.2\ngo,parse,0.2\n")
    with pytest.raises(StrepError, match="Add a header row"):
        score(path)


def test_datasets_that_share_no_method_are_in_doubt():
    frame = pd.DataFrame({"model": [*"abcd"], "dataset": [*"xxyy"], "f1": [0.6, 0.7, 0.8, 0.9]})
    assert "unshared" in {notice.kind for notice in score(frame).notices if notice.warns}


def test_among_many_tasks_whole_scores_and_generation_count():
    random = np.random.default_rng(0)
    tasks = {
        name: random.uniform(20, 80, 9).round(2)
        for name in ("zorp", "blip", "fnord", "quux", "wug")
    }
    frame = pd.DataFrame(tasks | {"story_generation": tasks["wug"][::-1], "grob": range(30, 66, 4)})
    assert len(score(frame.assign(model=[*"abcdefghi"])).schema.properties) == 7


def test_a_second_row_may_name_the_parts_of_paired_cells(tmp_path):
    rows = "| Model | SQuAD | RTE |", "| | F1/EM | Acc |", "| oak | 90.9/84.1 | 70.4 |"
    scores = score(markdown(tmp_path, *rows, "| elm | 94.6/88.9 | 86.6 |"))
    assert scores.measurements.iloc[0].tolist() == [90.9, 84.1, 70.4]


def test_a_row_with_a_number_does_not_replace_the_header_above_it(tmp_path):
    path = tmp_path / "times.csv"
    path.write_text("label,query,best_ms,plan\nbaseline,q1,9.7,score_a\nbrin,q1,8.9,score_b\n")
    assert score(path).measurements["best_ms"].tolist() == [9.7, 8.9]


def test_aligned_names_need_no_heading_in_a_log(tmp_path):
    path = tmp_path / "log.txt"
    rows = "    oak   0.47 ± 0.01  0.31 ± 0.02\n    larch  0.66 ± 0.02  0.49 ± 0.01\n"
    path.write_text(f"Results:\n\n          F1           recall\n{rows}")
    assert score(path).measurements.to_numpy().tolist() == [[0.47, 0.31], [0.66, 0.49]]


def test_bold_cells_outweigh_a_metric_in_the_corner(tmp_path):
    rows = "| RMSD < 2 | Zorp |", "| oak | 17.8 |", "| elm | 37.9 |", "| fir | **77.6** |"
    assert score(markdown(tmp_path, *rows)).schema.properties["Zorp"].better == "higher"
