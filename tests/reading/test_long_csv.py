"""A CSV file reads the same at every size."""

import pandas as pd
import pytest

from strep_widgets import StrepError, read_results
from strep_widgets.reading.formats import delimited


@pytest.mark.parametrize("european", [False, True])
@pytest.mark.parametrize(
    ("late", "by_column"),
    [
        ("z,7,0.5,12,", True),
        ("z,007,0.5,12,x", True),
        (' z , 7 ,OOM, 12 ,"a, ""b"""', True),
        ("z,,nan,,NaN", True),
        ("z,7,0.1234567890123456789,1e3,True", True),
        ('z,7,0.5,12,"two\nlines"', True),
        ("z,7,0.5", False),
        ('"z,y,x",7,0.5', False),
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
    taken, long = [], delimited._long

    def watched(*arguments):
        taken.append(long(*arguments))
        return taken[-1]

    monkeypatch.setattr(delimited, "_long", watched)
    quick = read_results(path).frame
    assert (taken[0] is not None) == by_column
    monkeypatch.setattr(delimited, "_long", lambda *_: None)
    slow = read_results(path).frame
    pd.testing.assert_frame_equal(quick, slow)


def test_names_that_turn_to_digits_keep_their_spelling(tmp_path):
    names = [*(f"net{n}" for n in range(900)), *["007", "1.10"] * 300_000, *["true"] * 700]
    lines = [f"{name},0.5" for name in names]
    (path := tmp_path / "long.csv").write_text("\n".join(["model,accuracy", *lines]))
    assert read_results(path).frame["model"].tolist() == names


def test_a_late_stray_separator_is_named(tmp_path):
    lines = [f"m{n},0.{n + 1}" for n in range(2100)]
    (path := tmp_path / "long.csv").write_text("\n".join(["model,accuracy", *lines, "a,b,0.5"]))
    with pytest.raises(StrepError, match="Row 2,102 has 3 cells"):
        read_results(path)
