"""The paper's own databases, through `datasets.load`."""

import pytest

from strep_widgets import Label, analysis, datasets, score
from strep_widgets.datasets import _download, _paper


@pytest.fixture(autouse=True)
def local_data(shared, monkeypatch):
    monkeypatch.setenv("STREP_DATA", str(shared / "strep"))


def published(name):
    return score(datasets.load(name, as_published=True))


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("imagenet_eff", [1, 2, 31, 8, 9, 4, 232, 0.0434]),
        ("robustbench", [3, 1, 151, 1, 9, 0, 193, 0.4690]),
        ("forecasting", [114, 1, 14, 1, 9, 4, 1311, 0]),
    ],
)
def test_table_2(name, row):
    assert analysis.statistics(published(name)).tolist() == pytest.approx(row, abs=5e-5)


def test_papers_with_code_is_near_the_paper():
    scores = published("papers_with_code")
    row = [161, 120, 3830, 1, 495, 10, 4760, 0.1970]
    figures = analysis.statistics(scores).tolist()
    assert figures[:5] + figures[6:] == pytest.approx(row[:5] + row[6:], rel=0.06)
    assert analysis.rank_agreement(scores)["rho"].median() == pytest.approx(0.71, abs=0.01)
    assert not analysis.report_card(scores)["ok"].any()


def test_the_checksums_are_the_published_ones(shared):
    lines = (shared / "strep/SHA256SUMS").read_text().replace(" databases/", " ").splitlines()
    assert set(_download.CHECKSUMS.read_text().splitlines()) <= set(lines)


@pytest.mark.parametrize("name", _paper._CORRECTIONS)
def test_every_correction_names_a_column_and_takes_effect(name):
    before = datasets.load(name, as_published=True)
    after = datasets.load(name)
    assert before.frame.equals(after.frame)
    for column, changes in _paper._CORRECTIONS[name].items():
        assert column in before.frame
        for field, value in changes.items():
            if column in after.schema.properties:
                assert getattr(after.schema.properties[column], field) == value
    assert before.schema != after.schema


def test_corrected_units_change_no_score():
    results = datasets.load("imagenet_eff")
    assert (
        score(results, scale="ratio")
        .table["score"]
        .equals(published("imagenet_eff").table["score"])
    )
    assert score(results).table.equals(score(results, scale="balanced").table)


def test_a_papers_with_code_label_carries_the_warning():
    scores = score(datasets.load("papers_with_code"))
    row = scores.table.iloc[0]
    label = Label(scores, row["method"], where=row[["dataset", "task"]].to_dict())
    assert "decimal" in label.to_svg()
    assert scores.notices[0].kind == "caveat"
