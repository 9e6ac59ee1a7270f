"""Tables within HTML pages, READMEs, JSON documents and sheets."""

import bz2
import json
import lzma

import pandas as pd
import pytest

from strep_widgets import StrepError, read_results, score


@pytest.fixture
def read(tmp_path):
    def save_and_read(name, content, **choices):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_results(tmp_path / name, **choices)

    return save_and_read


def rows(results):
    return [list(results.frame), *results.frame.to_numpy().tolist()]


def by_method(results, column):
    scores = score(results)
    return dict(zip(scores.table["method"], scores.measurements[column], strict=True))


def test_a_page_in_wikipedias_style(read):
    page = """<!DOCTYPE html><table><tr><td>Menu<td><table><tr><td>Home<td>About</table></table>
    <table class="wikitable"><caption>Codecs</caption>
    <tr><th rowspan=2>Maker<th rowspan=2>Name<th colspan=2>PSNR<sup class="reference">[1]</sup>
        <th rowspan=2>Time<br>(ms)<style>p {color: red}</style>
    <tr><th>noon<th>night
    <tr><th colspan=5>Lossy
    <tr><td rowspan=2>Acme<td><a href="https://example.org/a">a</a><sup>[note 2]</sup>
        <td><span style="display:none">030</span>30.5<td><b>31.5</b><sup>3</sup><td>2×10<sup>3</sup>
    <tr><td><a href="/wiki/B">b</a><!-- old --><td colspan=2>28.5<td>1,500&nbsp;
    <tr><td colspan=5><i>Lossless</i>
    <tr><td>Bolt<td>c<td>40.5<td>41.5<td>900</table>"""
    assert rows(read("page.html", page)) == [
        ["Maker", "Name", "PSNR noon", "PSNR night", "Time (ms)", "group"],
        ["Acme", "[a](https://example.org/a)", 30.5, "31.5*", "2×10^3", "Lossy"],
        ["Acme", "b", 28.5, "28.5", "1,500", "Lossy"],
        ["Bolt", "c", 40.5, "41.5", "900", "Lossless"],
    ]
    assert by_method(read("page.html", page), "Time (ms)") == {"a": 2000, "b": 1500, "c": 900}


def test_html_as_pandas_writes_it(read):
    runs = pd.DataFrame({"dataset": [*"xxxxyyyy"], "model": [*"aabb"] * 2, "acc": range(8)})
    frame = runs.groupby(["dataset", "model"]).agg({"acc": ["mean", "max"]})
    for page in (frame.to_html(), frame.style.to_html()):
        assert rows(read("r.html", page)) == [
            ["dataset", "model", "acc mean", "acc max"],
            *frame.reset_index().to_numpy().tolist(),
        ]


def test_a_readme_with_several_tables(read, notices):
    text = """# Data\n| Dataset | Size (GB) |\n|---|---|\n| x | 1.5 |\n
    <!--\n| Model | Acc |\n|---|---|\n| old | 0.1 |\n-->
    ## Results
    <div align="center">
    Model | AP<sup>box</sup> | wobble
    ---|---
    **Small** | |
    a\\|b <img src="new.png"> | 40.5 | **1.5**
    |---|---|---|
    *Large* | |
    # 2 | **41.5** | 2.5
    Text below.
    ## Speed
    <table><tr><td>Model<td>FPS<tr><td>a<td>30</table>"""
    assert rows(read("README.md", text)) == [
        ["Model", "AP box", "wobble", "group"],
        ["a|b", 40.5, "**1.5**", "Small"],
        ["# 2", 41.5, "2.5", "Large"],
    ]
    assert (
        "only 1 (Results) is read" in notices(score(read("r.md", text)))["several_tables"].message
    )
    assert rows(read("README.md", text, sheet=2)) == [["Model", "FPS"], ["a", 30]]
    assert rows(read("README.md", text, sheet="Data"))[1] == ["x", 1.5]


def test_tables_below_one_another(read, notices):
    text = "model,acc\na,0.9\nb,0.8\n\nCosts\nmodel,time,memory\na,1,2\nb,3,4\n"
    assert rows(read("r.csv", text)) == [["model", "acc"], ["a", 0.9], ["b", 0.8]]
    assert "sheet=1" in notices(score(read("r.csv", text)))["several_tables"].message
    assert rows(read("r.csv", text, sheet=1))[0] == ["model", "time", "memory"]


def test_the_same_methods_below_several_titles_are_not_averaged(read):
    text = "north\nmodel,acc\na,0.9\nb,0.8\n\nsouth\nmodel,acc\na,0.5\nb,0.6\n"
    assert read("r.csv", text).frame["group"].tolist() == ["north", "north", "south", "south"]
    assert sorted(score(read("r.csv", text)).measurements["acc"]) == [0.5, 0.6, 0.8, 0.9]


def test_a_row_that_lacks_a_cell(read, notices):
    text = "model,host,acc,time\na,box,0.9,5\nb,box,0.8,6\nc,0.7,7\nd,box,0.6\n"
    scores = score(read("r.csv", text))
    assert by_method(read("r.csv", text), "acc") == {"a": 0.9, "b": 0.8, "d": 0.6}
    warning = notices(scores)["short_rows"]
    assert warning.warns
    assert "Row 4 ('c, 0.7, 7')" in warning.message
    assert "Row 5" in warning.message


A, B = {"acc": 0.9, "time": 2.5}, {"acc": 0.8, "time": 1.5}
KEYED = {
    "beside scalars": {"date": "2024-05-01", "a": A, "b": B, "total_time": 9.5},
    "beside settings": {"config": {"lr": 0.1, "sizes": [1, 2]}, "a": A, "b": B},
    "wrapped": {"version": 2, "models": {"a": A, "b": B}, "sizes": [1, 2, 3]},
    "wrapped twice": {"meta": {"host": "x"}, "report": {"by_model": {"a": A, "b": B}}},
    "with histories": {"a": A | {"log": [{"loss": 1}]}, "b": B | {"log": [{"loss": 2}]}},
    "lists of runs": {"a": [A | {"seed": 0}, A | {"seed": 1}], "b": [B | {"seed": 0}]},
    "by seed": {"a": {"seed_0": A, "seed_1": A}, "b": {"seed_0": B, "seed_1": B}},
    "with comments": '// ours\n{"a": {"acc": 0.9, /* best */}, "b": {"acc": 0.8},} // end',
}


@pytest.mark.parametrize("name", KEYED)
def test_json_keyed_by_method(read, name):
    assert by_method(read("r.json", KEYED[name]), "acc") == {"a": 0.9, "b": 0.8}


def test_json_of_one_run_stays_one_row(read):
    run = {"model": "a", "train": {"acc": 0.9}, "test": {"acc": 0.8}}
    assert rows(read("r.json", run)) == [["model", "train.acc", "test.acc"], ["a", 0.9, 0.8]]
    by_class = {"cat": {"f1": 0.3}, "dog": {"f1": 0.4}}
    for run in ({"acc": 0.9, "classes": by_class}, by_class | {"macro avg": {"f1": 0.35}, "n": 2}):
        assert len(read("r.json", run).frame) == 1


def test_json_by_machine_dataset_and_method(read):
    frame = read("r.json", {"cpu": {"x": {"a": A, "b": B}, "y": {"a": B}}}).frame
    assert frame["acc"].to_dict() == {
        ("cpu", "x", "a"): 0.9,
        ("cpu", "x", "b"): 0.8,
        ("cpu", "y", "a"): 0.8,
    }


def test_half_a_character(read):
    records = [{"model": "a\ud83d", "acc": 0.9}]
    assert by_method(read("r.json", records), "acc") == {"a?": 0.9}


def test_records_with_few_keys_in_common(read):
    records = [{"model": f"m{n}", f"acc_{n % 600}": 0.5} for n in range(1800)]
    frame = read("r.json", records).frame
    assert frame["acc_7"].dropna().index.tolist() == [7, 607, 1207]
    assert frame.memory_usage().sum() < 200_000
    apart = read("r.json", [{"model": "a", f"acc_{n}": 0.5} for n in range(2500)]).frame
    assert apart["acc_2499"].dropna().to_dict() == {2499: 0.5}


def test_loose_json_of_any_length(read):
    lines = [f'{{"model": "ü{n}", "acc": 0.{n}1, /* {"x" * 500} */}} // run' for n in range(2500)]
    assert read("r.jsonl", "\n".join(lines)).frame.iloc[-1].tolist() == ["ü2499", 0.24991]
    lines[7] = '{"model" "a"}'
    with pytest.raises(StrepError, match=r"not valid JSON: .* line 8, column 10"):
        read("r.jsonl", "\n".join(lines))


def test_lm_evals_json_and_printout_agree(read, directions):
    document = {
        "results": {
            "quiz": {"alias": "quiz", "acc,none": 0.5, "acc_stderr,none": 0.01, "sample_len": 9},
            "maths": {"zorp,strict": 0.25, "zorp_stderr,strict": "N/A", "zorp,loose": 0.75},
            "group": {" ": " ", "alias": "group"},
        },
        "higher_is_better": {"quiz": {"acc": True}, "maths": {"zorp": False}},
        "config": {"model": "hf", "model_args": "pretrained=lab/fern,dtype=float16"},
    }
    printout = """hf (pretrained=lab/fern,dtype=float16), limit: None, batch_size: 8
    |Tasks|Version|Filter|n-shot|Metric|   |Value|   |Stderr|
    |-----|------:|------|-----:|------|---|----:|---|-----:|
    |quiz |      1|none  |     0|acc   |↑  | 0.5 |±  | 0.01 |
    | - maths|   1|strict|     5|zorp  |↓  | 0.25|±  |   N/A|
    |     |       |loose |     5|zorp  |↓  | 0.75|   |      |"""
    for results in (read("results.json", document), read("out.txt", printout)):
        scores = score(results)
        assert scores.table[["method", "task"]].to_numpy().tolist() == [
            ["lab/fern", "quiz"],
            ["lab/fern", "maths"],
        ]
        wanted = {"acc": "higher", "zorp (strict)": "lower", "zorp (loose)": "lower"}
        assert directions(scores) == wanted
        assert scores.measurements.sum().tolist() == [0.5, 0.25, 0.75]
    two = f"{printout}\n\n{printout.replace('fern', 'moss')}"
    assert set(score(read("out.md", two)).table["method"]) == {"lab/fern", "lab/moss"}


TEXT = "model,acc ± €\nMüller,0.9\n"


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(name) for name in ("utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        bz2.compress(TEXT.encode(), compresslevel=1),
        lzma.compress(TEXT.encode()),
        TEXT.replace("\n", "\r\r\n").encode(),
    ],
    ids=range(7),
)
def test_bytes_whatever_the_file_is_called(read, content):
    assert rows(read("results", content)) == [["model", "acc ± €"], ["Müller", 0.9]]


def test_cells_outside_any_row_make_one(read):
    page = "<table><tbody><th>Model</th><th>F1</th><tr><td>a<td>0.5</tr><tr></tr></table>"
    assert rows(read("r.html", page)) == [["Model", "F1"], ["a", 0.5]]


def test_formulas_and_anchors_in_markdown(read):
    text = r"""| <a href="https://example.org">Model</a> | F1 ↑ | Price |
    |-|-|-|
    | <a href="https://example.org/a">$\beta$-net</a> | $0.5 \pm 0.1$ | $1 to $2 |"""
    assert rows(read("r.md", text)) == [
        ["Model", "F1 ↑", "Price"],
        ["[β-net](https://example.org/a)", "0.5 ± 0.1", "$1 to $2"],
    ]


def test_a_row_of_links_is_no_result(read):
    text = "|Model|north|south|\n|-|-|-|\n|a|0.5|0.6|\n|Logs|[log](a.txt)|[log](b.txt)|"
    assert rows(read("r.md", text))[1:] == [["a", 0.5, 0.6]]


def test_a_sheets_name_written_once_holds_for_its_block(read):
    text = "model,data,f1\na,day,0.1\n,night,0.2\nb,day,0.3\n,night,0.4\n"
    assert score(read("r.csv", text)).table["method"].tolist() == [*"aabb"]
    unlike = score(read("r.csv", text.replace("b,day", "b,dusk")))
    assert "filled" not in {notice.kind for notice in unlike.notices}


@pytest.mark.parametrize(
    "text",
    [
        "# Word error rate\n## Small models\n{}",
        "{}__[Errors](https://example.org/" + "x" * 100 + ") (the lower, the better)__",
        "{}\nTable 2: Word error rate.",
    ],
)
def test_the_text_round_a_readmes_table_gives_its_direction(read, text, directions):
    table = "|Model|north|\n|-|-|\n|a|7.5|\n|b|6.3|\n"
    assert directions(score(read("r.md", text.format(table)))) == {"north": "lower?"}
