"""A CSV file reads the same at every size."""

import csv
import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from strep_widgets import StrepError, read_results
from strep_widgets.reading.formats import csv_columns, delimited, long_csv
from strep_widgets.reading.formats.csv_cells import rows_of


@given(st.text(',;" \nab1é', min_size=1, max_size=24))
def test_cells_are_those_of_the_standard_library(text):
    rows, open_quote = rows_of(text, ",")
    expected = csv.reader(io.StringIO(text), skipinitialspace=True)
    expected = [() if row == [""] else tuple(row) for row in expected]
    assert len(rows) == len(expected)
    assert rows[: len(rows) - open_quote] == expected[: len(rows) - open_quote]


@pytest.mark.parametrize("european", [False, True])
@pytest.mark.parametrize(
    ("late", "by_column"),
    [
        ("z,7,0.5,12,", True),
        ("z,007,0.5,12,x", True),
        (' z , 7 ,OOM, 12 ,"a, ""b"""', True),
        ("z,,nan,,NaN", True),
        ("z,7,0.1234567890123456789,1e3,True", True),
        ('z,7,0.5,12,"two\nlines"', False),
        ("z,7,0.5", False),
        ("", False),
        ("# a remark,,,,", False),
        ("model,dataset,accuracy,params,note", False),
    ],
)
def test_columns_and_rows_give_one_table(tmp_path, monkeypatch, late, by_column, european):
    lines = [f"m{n},{n % 3},0.{n + 1},{n + 1},n{n % 2}" for n in range(2100)]
    lines.insert(1500, late)
    text = "\n".join(["Results", "model,dataset,accuracy,params,note", *lines, "", ""])
    path = tmp_path / "long.csv"
    path.write_text(text.replace(",", ";").replace(".", ",") if european else text)
    taken = []

    def watched(*arguments):
        taken.append(long_csv.by_column(*arguments))
        return taken[-1]

    monkeypatch.setattr(delimited, "by_column", watched)
    monkeypatch.setattr(csv_columns, "_PART", 1_000)
    quick = read_results(path).frame
    assert (taken[0] is not None) == by_column
    monkeypatch.setattr(delimited, "by_column", lambda *_: None)
    slow = read_results(path).frame
    pd.testing.assert_frame_equal(quick, slow)


def test_names_that_turn_to_digits_keep_their_spelling(tmp_path, monkeypatch):
    monkeypatch.setattr(csv_columns, "_PART", 1_000)
    names = [*(f"net{n}" for n in range(900)), *["007", "1.10"] * 700, *["true"] * 700]
    lines = [f"{name},0.{n + 1}" for n, name in enumerate(names)]
    (path := tmp_path / "long.csv").write_text("\n".join(["model,accuracy", *lines]))
    assert read_results(path).frame["model"].tolist() == names


def test_a_late_stray_separator_is_named(tmp_path):
    lines = [f"m{n},0.{n + 1}" for n in range(2100)]
    (path := tmp_path / "long.csv").write_text("\n".join(["model,accuracy", *lines, "a,b,0.5"]))
    with pytest.raises(StrepError, match="Row 2,102 has 3 cells"):
        read_results(path)
