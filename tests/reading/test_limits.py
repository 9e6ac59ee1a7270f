"""Input past the limits is refused, and large input within them stays cheap."""

import gzip
import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from strep_widgets import StrepError, read_results, score
from strep_widgets.reading import Options, interpret, limits, open_results, raw_table_of


def test_too_many_rows_or_columns():
    for shape, message in [((5_000_001, 2), "5,000,000 rows"), ((2, 20_001), "limit is 20,000")]:
        with pytest.raises(StrepError, match=message):
            score(pd.DataFrame(np.broadcast_to(1.0, shape), copy=False))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\n" + "1,2\n" * 5_001_000, "5,000,000 rows"),
        ("a," * 20_001 + "\n", "limit is 20,000"),
        ("model,acc\n" + "a" * 200_000 + ",1\n", "limit of 100,000 characters"),
    ],
    ids=["rows", "columns", "cell"],
)
def test_a_file_past_a_limit(tmp_path, content, message):
    (tmp_path / "r.csv").write_text(content)
    with pytest.raises(StrepError, match=message):
        read_results(tmp_path / "r.csv")


def test_file_size_counts_before_and_after_unpacking(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    content = b"model,acc\n" + b"a,1\n" * 500
    for name, data in [("r.csv", content), ("r.csv.gz", gzip.compress(content))]:
        (tmp_path / name).write_bytes(data)
        with pytest.raises(StrepError, match="more than the limit"):
            read_results(tmp_path / name)


@pytest.mark.parametrize("name", ["model", "accuracy"])
def test_too_long_a_cell(frame, name):
    with pytest.raises(StrepError, match=f"'{name}' is longer than the limit of 100,000"):
        score(frame.assign(**{name: ["1", "2", "x" * 100_001]}))


def test_a_sparse_frame_is_never_filled_in():
    size, count = 51_000, 200

    def column(number):
        values = np.full(size, np.nan)
        values[number * 10 : number * 10 + 3] = [0.25, 0.5, 0.75]
        return pd.arrays.SparseArray(values)

    frame = pd.DataFrame({f"accuracy c{number}": column(number) for number in range(count)})
    frame["model"] = "a"
    tracemalloc.start()
    try:
        table = interpret(raw_table_of(open_results(frame)), Options())
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert table.cells["accuracy c7"].rows.tolist() == [70, 71, 72]
    assert peak < size * count * 8 / 10


def test_scoring_a_frame_imports_no_file_reader():
    code = (
        "import sys; from strep_widgets import score; score({'acc': [1]});"
        "print({'narwhals', 'openpyxl', 'lxml', 'optuna',"
        "'strep_widgets.reading.formats.delimited'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-Wignore", "-c", code]).strip() == b"set()"
