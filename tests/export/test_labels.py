import unicodedata

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from strep_widgets import Label, StrepError, export, score
from strep_widgets.export._labels import file_stems

NAMES = ["net", "NET", "net-2", "../up", "a/b", "a:b", "CON", "模型" * 100, "..."]


def scored(datasets=("x",)):
    rows = [(name, d, 0.1 * i + 0.1, i + 1) for d in datasets for i, name in enumerate(NAMES)]
    frame = pd.DataFrame(rows, columns=["model", "dataset", "accuracy", "latency_ms"])
    return score(frame, method="model", dataset="dataset")


def test_each_method_gets_its_own_label(tmp_path, capsys):
    scores, options = (
        scored("xy"),
        {"where": {"dataset": "y"}, "issuer": "Us", "date": "2025-03-31"},
    )
    paths = export.to_labels(scores, tmp_path / "new", **options)
    assert sorted(paths) == sorted(tmp_path.rglob("*.svg"))
    assert [path.stem for path in paths] == [
        *("net", "NET-2", "net-2-2", "up", "a_b", "a_b-2", "label_CON", "模型" * 13, "label")
    ]
    for name, path in zip(NAMES, paths, strict=True):
        assert path.read_text(encoding="utf-8") == Label(scores, name, **options).to_svg()
    assert "9/9" in capsys.readouterr().err


def test_other_formats(tmp_path):
    scores = score(pd.DataFrame({"model": ["a"], "accuracy": [0.5]}))
    (path,) = export.to_labels(scores, tmp_path, format="png")
    assert path.name == "a.png" and path.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "where={'dataset': 'x'}"),
        ({"where": {"dataset": "x"}, "format": "jpg"}, "'svg', 'png', 'pdf'"),
        ({"where": {"dataset": "x"}, "badges": ["speed"]}, "Unknown property"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, options, message):
    with pytest.raises(StrepError, match=message):
        export.to_labels(scored("xy"), tmp_path, **options)
    assert not list(tmp_path.iterdir())


@given(st.lists(st.text("aA-2é\u0301eßsS./ \ud800\x00", max_size=4) | st.text()))
def test_file_names_are_safe_and_distinct(names):
    stems = file_stems(names)
    assert len({unicodedata.normalize("NFD", stem.casefold()) for stem in stems}) == len(names)
    for stem in stems:
        assert 0 < len(stem.encode()) < 100 and stem[0] not in ".-" and stem.isprintable()
        assert not set(stem) & set('<>:"/\\|?* ')
