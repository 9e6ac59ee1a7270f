import pytest

from strep_widgets import StrepError, analysis


def test_each_method_has_its_score_in_each_environment(scores):
    found = analysis.environments(scores, where={"dataset": "full"})
    table = scores.table.query("dataset == 'full'")
    assert list(found.columns) == ["cpu", "gpu"]
    for row in table.itertuples():
        assert found.loc[row.method, row.environment] == row.score
    assert found.loc[["c", "d"], "gpu"].isna().all()
    assert found.mean(axis=1).is_monotonic_decreasing


def test_several_benchmarks_need_narrowing(scores):
    with pytest.raises(StrepError, match=r"where=\{'dataset': 'full'\}"):
        analysis.environments(scores)
