"""Numbers as people write them."""

import datetime as dt

import pandas as pd
import pytest

from strep_widgets import StrepError, score
from strep_widgets.core.scores import outcome_of
from strep_widgets.reading import Options
from strep_widgets.reading.cells.text import MISSING, failure_in, read_cell
from strep_widgets.reading.raw_table import RawTable
from strep_widgets.reading.shapes import reshape


def column(header, cells, **options):
    names = [f"m{number}" for number in range(len(cells))]
    return score(pd.DataFrame({"model": names, header: cells, "MMLU": 50.0}), **options)


def table_of(scores):
    return outcome_of(scores).evaluations.table


@pytest.mark.parametrize(
    ("header", "cells", "values", "unit"),
    [
        ("acc", ["76.1%", "**82.1**", "63.7*", "`70`"], [76.1, 82.1, 63.7, 70], "%"),
        ("acc", ["0,685", "0,7"], [0.685, 0.7], "fraction"),
        ("params", ["1,014.45", "25.6"], [1014.45, 25.6], ""),
        ("params", ["109,608", "1,441,580"], [109_608, 1_441_580], ""),
        ("params", ["25.6M", "1.5b", "300K"], [25.6e6, 1.5e9, 3e5], ""),
        ("Params (M)", ["25.6", "1.5B"], [25.6, 1500], "millions"),
        ("flops", ["4.1G", "600M"], [4.1e9, 6e8], "FLOP"),
        ("time", ["15ms", "2.7h", "1m30s", "1:02:03"], [0.015, 9720, 90, 3723], "s"),
        ("time", pd.to_timedelta([3, 90], unit="s"), [3, 90], "s"),
        ("time", [dt.timedelta(hours=1), "0 days 00:00:01.5"], [3600, 1.5], "s"),
        ("memory (MB)", ["512", "1.2 GB"], [512, 1200], "MB"),
        ("cost", ["$0.15", "$1,200.50"], [0.15, 1200.5], "USD"),
        ("resolved", ["2/15", "11/15"], [2, 11], "of 15"),
        ("acc", ["76↑1.2", "70<sub>3</sub>", "71.5 +0.4", "72.5 ± nan"], [76, 70, 71.5, 72.5], "%"),
        ("params", ["25M params", "86M+"], [25e6, 86e6], ""),
        ("throughput", ["1.2k req/s", "950 req per second"], [1200, 950], "req/s"),
        ("time", ["12 GPU days", "36 hrs."], [1_036_800, 129_600], "s"),
        ("price", ["$0.15/M", "$3 / 1M tokens"], [0.15, 3], "USD"),
        ("solved", ["17/20 (85%)", "9/20 (45%)"], [17, 9], "of 20"),
        ("r2", ["−0.5", "1.2×10^-1"], [-0.5, 0.12], ""),
    ],
)
def test_cells_become_numbers(notices, header, cells, values, unit):
    scores = column(header, cells)
    assert scores.measurements[header].tolist() == values
    assert scores.schema.properties[header].unit == unit
    assert not {"unreadable", "two_readings"} & {*notices(scores)}


def test_marks_of_absence_are_missing_without_a_notice(notices):
    scores = column("acc", ["0.5", "-", "N/A", "OOM", "#DIV/0!", "", None])
    assert scores.measurements["acc"].isna().tolist() == [False] + [True] * 6
    assert "unreadable" not in notices(scores)


def test_the_spread_is_kept():
    cells = table_of(column("acc", ["0.736 ± 0.001", r"$0.7 \pm 0.02$"])).cells["acc"]
    assert (cells.values.tolist(), cells.spread.tolist()) == ([0.736, 0.7], [0.001, 0.02])


@pytest.mark.parametrize(
    ("cells", "kind", "named", "rows"),
    [
        (["3.5", "4.5", "about 5"], "unreadable", "'about 5'", (2,)),
        (["3 ms", "4 ms", "5 MB"], "unreadable", "'5 MB'", (2,)),
        (["1,234", "17"], "two_readings", "'1,234'", (0,)),
        (["1.234", "12,5"], "two_readings", "'1.234'", (0,)),
        (["3 ms", "4 ms", "5"], "two_readings", "'5'", (2,)),
    ],
)
def test_a_doubtful_cell_is_named(notices, cells, kind, named, rows):
    notice = notices(column("latency", cells))[kind]
    assert named in notice.message
    assert (notice.columns, notice.rows, notice.warns) == (("latency",), rows, True)


def test_several_numbers_in_a_cell_are_not_guessed_at(notices):
    assert (
        "'76.1/92.9'" in notices(column("acc", ["76.1/92.9", "70/90"]))["several_numbers"].message
    )


def test_fractions_among_percentages_warn(notices):
    assert notices(column("acc", [76.1, 0.8, 81.0]))["mixed_scales"].warns


@pytest.mark.parametrize(
    ("header", "placeholder"),
    [("latency", -1), ("params", 0), ("energy", 0), ("rmse", -1), ("loss", -1), ("loss", -999)],
)
def test_a_placeholder_does_not_win(header, placeholder):
    scores = column(header, [placeholder, 3.5, 7.0], scale="ratio")
    assert scores.indices[header].tolist()[1:] == [1, 0.5]
    assert scores.table["rank"].tolist() == [3, 1, 2]


def test_a_link_gives_the_name_and_the_address(frame):
    linked = frame.assign(model=["[a](https://example.org/a)", "**b**", "[c](ftp://example.org)"])
    scores = score(linked)
    assert scores.table["method"].tolist() == ["a", "b", "c"]
    assert table_of(scores).links.at(slice(None)).tolist() == ["https://example.org/a", "", ""]


def test_a_url_column_gives_the_links(frame):
    links = table_of(score(frame.assign(url=["https://example.org/a", None, "soon"]))).links
    assert links.at(slice(None)).tolist() == ["https://example.org/a", "", ""]


def test_text_cannot_be_scored(frame):
    with pytest.raises(StrepError, match=r"'mood' cannot be scored.*'good'"):
        score(frame.assign(mood="good"), properties=["mood"])
    with pytest.raises(StrepError, match="No numeric column to score"):
        score(frame[["model"]])


@pytest.mark.parametrize(
    ("header", "cells", "rows"),
    [
        ("acc", [0.93, 12.0, 85.5, 0.88], (0, 3)),
        ("AUROC", [91.2, 0.87, 88.4], (1,)),
        ("WER", [12.5, 9.8, 0.11], (2,)),
        ("acc", [0.6, 1.9, 14.0, 52.0], None),
        ("error rate", [0.7, 2.4, 11.0], None),
    ],
)
def test_only_a_gap_shows_fractions_among_percentages(notices, header, cells, rows):
    notice = notices(column(header, cells)).get("mixed_scales")
    assert (notice and notice.rows) == rows


@pytest.mark.parametrize(
    ("header", "cells", "unit", "kind"),
    [
        ("acc", [0.7, 0.9, 1.02], "fraction", "above_one"),
        ("CER", [0.2, 0.3, 1.4], "fraction", "fraction"),
        ("EER", [0.8, 0.9, 1.4], "%", None),
    ],
)
def test_a_share_just_above_one(notices, header, cells, unit, kind):
    scores = column(header, cells)
    assert scores.schema.properties[header].unit == unit
    assert {"above_one", "fraction"} & {*notices(scores)} == {kind} - {None}


@pytest.mark.parametrize(
    ("header", "unit"),
    [
        ("latency (Âµs)", "µs"),
        ("latency (Î¼s)", "µs"),
        (r"latency ($\mu$s)", "µs"),
        ("latency (\ufffds)", ""),
        ("latency (?s)", ""),
        ("latency (ç¢s)", ""),
        ("latency (10^-3 s)", ""),
        ("latency (batch 1, s)", "s"),
    ],
)
def test_a_garbled_or_scaled_unit_is_not_taken_for_its_last_letter(header, unit):
    assert column(header, [3.5, 4.5]).schema.properties[header].unit == unit


def test_a_column_of_units_applies_row_by_row(csv):
    scores = csv("name,real_time,time_unit\na,900,us\nb,1.5,ms\nc,0.2,s")
    assert scores.measurements["real_time"].tolist() == [900, 1500, 200_000]
    assert scores.schema.properties["real_time"].unit == "µs"


def test_rates_per_second_and_per_minute_are_converted():
    scores = column("speed", ["3 it/s", "4 it/s", "120 it/min"])
    assert scores.measurements["speed"].tolist() == [3, 4, 2]


@pytest.mark.parametrize(
    ("header", "cell", "expected"),
    [
        ("top-1/top-5", "76.1/92.9", {"top-1": "76.1", "top-5": "92.9"}),
        ("Top-1 / Top-5 error (%)", "24 / 7", {"Top-1 error (%)": "24", "Top-5 error (%)": "7"}),
        ("Set5 PSNR/SSIM", "**32.1**/0.89", {"Set5 PSNR": "**32.1**", "Set5 SSIM": "0.89"}),
        ("AP (box/mask)", "40.1/-", {"AP (box)": "40.1", "AP (mask)": "-"}),
        ("ROUGE-1/2/L", "44/21/40", {"ROUGE-1": "44", "ROUGE-2": "21", "ROUGE-L": "40"}),
        ("P / R / F1", "9/8/7", {"P": "9", "R": "8", "F1": "7"}),
        ("train/test time", "12/3 s", {"train time": "12 s", "test time": "3 s"}),
        ("WER dev/test", "2.1/2.4", {"WER dev": "2.1", "WER test": "2.4"}),
        ("Params (M)/FLOPs (G)", "25/4.1", {"Params (M)": "25", "FLOPs (G)": "4.1"}),
        ("solved/total", "5/11", {"solved/total": "5/11"}),
        ("val/acc", "5/11", {"val/acc": "5/11"}),
        ("top-1/top-5", "1/2/3", {"top-1/top-5": "1/2/3"}),
        ("latency (ms/img)", "3/4", {"latency (ms/img)": "3/4"}),
    ],
)
def test_paired_cells_are_split_where_the_header_names_each_part(header, cell, expected):
    frame = pd.DataFrame({"model": ["a", "b", "c"], header: [cell, "N/A", None]})
    frame = reshape(RawTable(frame=frame), Options()).profile.frame
    assert frame.iloc[0].to_dict() == {"model": "a", **expected}
    assert len(expected) == 1 or frame.iloc[1:, 1:].isna().all(axis=None)


def test_the_parts_of_paired_cells_are_scored(notices):
    scores = column("PSNR/LPIPS", ["30.5/0.21", "28.1/0.12"])
    assert scores.indices["LPIPS"].tolist() == pytest.approx([0.12 / 0.21, 1])
    assert notices(scores)["paired_cells"].columns == ("PSNR", "LPIPS")
    frame = pd.DataFrame({"model": ["a", "b"], "PSNR/LPIPS": ["3/1", "2/1"], "acc": [0.5, 0.6]})
    assert list(score(frame, ignore=["PSNR/LPIPS"]).schema.properties) == ["acc"]


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        ("out of memory", ["OOM", "**OOM**†", "CUDA out of memory", "MO", "OOM (>80 GB)"]),
        ("timeout", ["T/O", "(timeout)", "Timed out (24 h)", "DNF"]),
        ("crashed", ["FAILED", "error: no kernel", "diverged"]),
        ("", ["n/a", "-", "to", "Error (%)", "Timeout (s)", "12", "MLE"]),
    ],
)
def test_a_cell_may_say_why_it_has_no_number(cause, texts):
    assert [failure_in(text) for text in texts] == [cause] * len(texts)
    assert not cause or {read_cell(text) for text in texts} == {MISSING}


def test_a_column_named_tokens_is_no_credential():
    frame = pd.DataFrame({"model": ["a", "b"], "f1": [0.5, 0.6], "Tokens": ["few", "many"]})
    assert "credentials" not in [notice.kind for notice in score(frame).notices]
