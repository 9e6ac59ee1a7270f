"""Files as people, Windows and spreadsheets save them."""

import gzip
import json

import openpyxl
import pandas as pd
import pytest

from strep_widgets import StrepError, read_results, score

PLAIN = "model,accuracy,latency_ms\nMüller,0.9,1030.5\nb,0.8,20\n"
GERMAN = "model;accuracy;latency_ms\nMüller;0,9;1.030,5\nb;0,8;20\n"
HEADER, *ROWS = [["model", "accuracy", "latency_ms"], ["Müller", 0.9, 1030.5], ["b", 0.8, 20]]
FRAME = pd.DataFrame(ROWS, columns=HEADER)
FILES = {
    "plain.csv": PLAIN,
    "tabs.tsv": PLAIN.replace(",", "\t"),
    "pipes.txt": PLAIN.replace(",", "|"),
    "printed.txt": FRAME.to_string(),
    "german.csv": GERMAN,
    "stated.csv": f"sep=;\n{GERMAN}",
    "windows.csv": GERMAN.replace("\n", "\r\n").encode("cp1252"),
    "marked.csv": PLAIN.encode("utf-8-sig"),
    "wide.csv": PLAIN.encode("utf-16"),
    "packed.csv.gz": gzip.compress(PLAIN.encode()),
    "titled.csv": f"Results of May\nExported:,2024-05-01\n\n{PLAIN}\nSource: our runs\n",
    "gaps.csv": PLAIN.replace("\n", "\n,,\n\n"),
    "header_twice.csv": PLAIN.replace("\nb", "\nmodel,accuracy,latency_ms\nb"),
    "total.csv": f"{PLAIN}Total,1.7,1050.5\n",
    "units.csv": PLAIN.replace("\nM", "\n,-,ms\nM"),
    "fenced.csv": f"```csv\n{PLAIN}```\n",
    "coloured.csv": PLAIN.replace("Müller", "\x1b[32mMüller\x1b[0m"),
    "indexed.csv": FRAME.to_csv(),
    **{f"{o}.json": FRAME.to_json(orient=o) for o in ("records", "columns", "split", "table")},
    "by_method.json": FRAME.set_index("model").to_json(orient="index"),
    "wrapped.json": json.dumps({"version": 2, "results": FRAME.to_dict("records")}),
    "fenced.json": f"```json\n{FRAME.to_json(orient='records')}\n```",
    "lines.jsonl": FRAME.to_json(orient="records", lines=True),
    "table.parquet": FRAME.to_parquet(),
    "README.md": "# Title\n\n| model | **accuracy** | latency_ms |\n|:--|--:|--:|\n"
    "| [Müller](https://example.org) | **0.9** | 1,030.5 |\n| b | 0.8<sup>1</sup> | 20 |\n\nText",
}


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(**sheets):
        book = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def assert_is_the_table(scores):
    assert scores.table["method"].tolist() == ["Müller", "b"]
    assert scores.measurements.to_dict("list") == FRAME[HEADER[1:]].to_dict("list")
    assert [notice.message for notice in scores.notices if notice.warns] == []


@pytest.mark.parametrize("name", FILES)
def test_every_file_reads_alike(saved, name):
    assert_is_the_table(score(saved(name, FILES[name])))


def test_a_large_file_reads_as_a_small_one_does(saved):
    rows = [f"m{n},{part},0.{n + 100},{'x' * 3000}" for n in range(400) for part in ("07", "7")]
    for some in (rows[:4], rows):
        frame = read_results(saved("r.csv", "\n".join(["model,dataset,acc,note", *some]))).frame
        assert frame.iloc[:2, :3].to_numpy().tolist() == [["m0", "07", 0.1], ["m0", "7", 0.1]]


def test_a_workbook_with_a_cover_and_a_title(workbook):
    rows = [["Results"], [], *([None, *row] for row in (HEADER, ROWS[0], [], ROWS[1]))]
    assert_is_the_table(score(workbook(cover=[["Read me"], ["Made in May"]], results=rows)))


def test_several_tables_are_named(workbook, notices):
    path = workbook(may=[HEADER, *ROWS], june=[HEADER, ["c", 0.5, 5]])
    assert "sheet='june'" in notices(score(path))["several_tables"].message
    assert read_results(path, sheet="june").frame["model"].tolist() == ["c"]
    with pytest.raises(StrepError, match="Did you mean 'june'"):
        read_results(path, sheet="juen")


def test_a_formula_without_a_result_warns(workbook, notices):
    path = workbook(results=[HEADER, *ROWS, ["c", 0.5, "=C2+C3"]])
    assert "C4" in notices(score(path))["formulas"].message


def test_a_header_of_two_rows(saved):
    runs = pd.DataFrame({"model": [*"aabb"], "acc": [0.5, 0.75, 0.25, 0.5]})
    scores = score(saved("r.csv", runs.groupby("model").agg({"acc": ["mean", "std"]}).to_csv()))
    assert scores.schema.method == ("model",)
    assert scores.measurements.to_dict("list") == {"acc mean": [0.625, 0.375]}


def test_a_first_row_of_words_is_no_header(saved):
    results = read_results(saved("r.csv", "model,score\na,R²=0.1\nb,0.7\nc,0.8\n"))
    assert results.frame.to_dict("list") == {"model": [*"abc"], "score": ["R²=0.1", "0.7", "0.8"]}


def test_the_decimal_mark_can_be_stated(saved):
    path = saved("r.csv", "model;latency\na;1,234\nb;17\n")
    assert score(path).measurements["latency"].tolist() == [1234, 17]
    assert score(read_results(path, decimal=",")).measurements["latency"].tolist() == [1.234, 17]


def test_the_encoding_can_be_stated(saved):
    path = saved("r.csv", "model,acc\nЛес,0.9\n".encode("cp1251"))
    assert read_results(path, encoding="cp1251").frame["model"].tolist() == ["Лес"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("r.csv", "", "It is empty"),
        ("r.csv", "model,acc\n", "no rows"),
        ("r.csv", "a,0.9,1.5\nb,0.8,2.5\n", "holds numbers rather than names"),
        ("r.csv", "model,acc\na,0.9\nb,c,0.8\nd,0.7\n", "Row 3 has 3 cells where the header has 2"),
        ("r.csv", 'model,acc\n"a,0.9\nb,0.8\n', "quote in line 2 is never closed"),
        ("r.csv", "<!DOCTYPE html><p>Sign in", "web page"),
        ("r.csv", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ("r.csv", bytes(range(256)), "not text"),
        ("r.csv", "model,acc\na\0,0.9\n", "Line 2 holds a NUL byte"),
        ("r.json", '[{"model": "a",\n"acc" 1}]', "line 2, column 7"),
        ("r.json", "[" * 200_000, "nested too deeply"),
        ("r.md", "Only text", "no Markdown table"),
        ("r.xlsx", b"PK\x03\x04cut", "damaged"),
        ("r.parquet", b"PAR1cut", "damaged"),
        ("r.pkl", b"\x80", "allow_pickle=True"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_the_cause(saved, name, content, message):
    with pytest.raises(StrepError, match=message):
        score(saved(name, content))


def test_a_path_that_leads_nowhere(tmp_path):
    with pytest.raises(StrepError, match="no such file"):
        read_results(tmp_path / "absent.csv")
    with pytest.raises(StrepError, match=r"neither database\.csv nor database\.pkl"):
        read_results(tmp_path)


def test_a_folder_in_the_papers_format_is_taken_at_its_word(saved, notices):
    saved("database.csv", "model,acc,power_draw,other\na,0.9,0,1.5\nb,0.8,2,2.5\n")
    saved("meta_model.json", json.dumps({"a": {"url": "https://example.org/a"}}))
    stated = {
        "acc": {"group": "Performance", "weight": 3, "unit": "percent"},
        "power_draw": {"group": "Resources", "weight": 1, "unit": "wattseconds"},
    }
    results = read_results(saved("meta_properties.json", json.dumps(stated)).parent)
    scores = score(results)
    acc, power = scores.schema.properties.values()
    assert (acc.group, acc.better, acc.unit) == ("quality", "lower", "fraction")
    assert (power.unit, power.icon, power.zero_is_missing) == ("J", "energy", False)
    assert dict(scores.weights) == {"acc": 3, "power_draw": 1}
    assert notices(scores)["contradicts"].columns == ("acc",)
    assert results.methods == {"a": {"url": "https://example.org/a"}}
