"""Rows and units that read differently in two tables, although they are the same."""

import numpy as np
import pandas as pd

from strep_widgets import analysis, score
from strep_widgets.cli import main

TABLE = pd.DataFrame({"model": [*"abc"], "wer": [0.7, 0.6, 0.9], "latency_ms": [3.0, 5.5, 4.1]})


def changes(before, after):
    return analysis.changes(score(before), score(after))


def test_an_error_that_passes_one_got_worse():
    assert changes(TABLE, TABLE.assign(wer=TABLE["wer"] + 1))["change"].tolist() == ["worse"] * 3
    assert changes(TABLE, TABLE.assign(wer=TABLE["wer"] * 100)).empty


def test_a_new_variant_leaves_the_old_one_as_it_was():
    before = TABLE.assign(batch_size=1)
    found = changes(before, pd.concat([before, before.head(1).assign(batch_size=8)]))
    assert {*zip(found["method"], found["change"], strict=True)} == {("a (batch_size=8)", "added")}


def test_the_order_of_numbered_rows_is_no_change():
    twice = pd.concat([TABLE, TABLE.assign(wer=TABLE["wer"] / 2)])
    assert changes(twice, twice[::-1]).empty
    assert {*changes(twice, TABLE)["change"]} >= {"removed"}


def test_check_fails_on_a_measurement_that_became_infinite(tmp_path, capsys):
    paths = [str(tmp_path / name) for name in ("before.csv", "after.csv")]
    TABLE.to_csv(paths[0], index=False)
    TABLE.assign(latency_ms=[np.inf, 5.5, 4.1]).to_csv(paths[1], index=False)
    assert main(["check", *paths]) == 1
    assert "is missing" in capsys.readouterr().out
