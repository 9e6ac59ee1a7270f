"""The columns that describe a row, and giving any column any role."""

import pandas as pd
import pytest

from strep_widgets import StrepError, score
from strep_widgets.core.scores import outcome_of


@pytest.fixture
def sweep():
    return pd.DataFrame(
        {
            "params.depth": ["2", "2", "8", "8"],
            "params.lr": ["0.1", "0.1", "1e-3", "1e-3"],
            "params.cap": ["None", "None", "5", "5"],
            "params.bias": ["True", "True", "False", "False"],
            "params.layers": [(8,), (8,), (8, 8), (8, 8)],
            "params.seed": ["0", "1", "0", "1"],
            "version": ["1.10", "1.10", "1.2", "1.2"],
            "licence": "MIT",
            "status": "FINISHED",
            "f1": [0.61, 0.63, 0.72, 0.74],
            "f1_std": 0.01,
        }
    )


def test_attributes_have_the_types_of_their_values(sweep):
    scores = score(sweep)
    assert scores.attributes["params.cap"].cat.categories.tolist() == ["5", "None"]
    assert scores.attributes.to_dict("list") == {
        "params.depth": [2, 8],
        "params.lr": [0.1, 0.001],
        "params.cap": ["None", "5"],
        "params.bias": [True, False],
        "params.layers": ["(8,)", "(8, 8)"],
        "version": ["1.10", "1.2"],
        "licence": ["MIT", "MIT"],
    }
    assert [dtype.kind for dtype in scores.attributes.dtypes][:4] == ["i", "f", "O", "b"]
    assert scores.schema.repeat == ("params.seed",)


def test_any_column_takes_any_role(sweep):
    sweep = sweep.assign(time_s=[1.5, 2.5, 3.5, 4.5])
    assert (
        len(score(sweep, attributes="params.seed").table) == len(score(sweep, repeat=[]).table) == 4
    )
    demoted = score(sweep, attributes=["time_s"])
    assert (list(demoted.schema.properties), len(demoted.table)) == (["f1"], 2)
    assert "time_s" in demoted.attributes
    table = pd.DataFrame({"model": [*"aabb"], "lr": [0.1, 0.2] * 2, "f1": [0.5, 0.75, 0.25, 0.5]})
    averaged = score(table, repeat="lr")
    assert averaged.measurements["f1"].tolist() == [0.625, 0.375]
    assert score(table, schema=averaged.schema).table.equals(averaged.table)
    assert len(score(table, schema=averaged.schema, attributes="lr").table) == 4
    with pytest.raises(StrepError, match="both repeat= and attributes="):
        score(table, repeat="lr", attributes="lr")


@pytest.mark.parametrize("column", ["url", "model", "metric", "unit", "lr", "label"])
def test_an_ignored_column_shows_nowhere(column):
    secrets = ["https://example.org/hush-1", "https://example.org/hush-2"]
    table = pd.DataFrame({column: secrets, "value": [0.51, 0.62]})
    for data in (table, table.set_index(column), table.assign(**{column: secrets[0]})):
        first = score(data, ignore=[column])
        for scores in (first, score(data, schema=first.schema)):
            read = outcome_of(scores).evaluations.table
            shown = [scores.table.to_numpy(), scores.schema, scores.notices, read.links]
            assert "hush" not in repr([*shown, scores.schema.properties, list(scores.attributes)])
            assert read.left_out == (column,)
