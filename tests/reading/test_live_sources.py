"""Data that can be read again: a function, a path, an object that gives its results."""

import pytest

from strep_widgets import Results, StrepError, score
from strep_widgets.reading import can_be_read_again


class Log:
    def __init__(self, frame):
        self.frame = frame

    def _strep_results_(self):
        return Results(self.frame)


def test_a_function_may_return_any_kind_of_data(frame, tmp_path):
    frame.to_csv(tmp_path / "r.csv", index=False)
    kinds = [frame, tmp_path / "r.csv", frame.to_dict("records"), Log(frame), lambda: frame]
    for data in kinds:
        assert score(lambda data=data: data).table.equals(score(frame).table)
    assert [can_be_read_again(data) for data in kinds] == [False, True, False, True, True]
    assert not can_be_read_again(Results(frame))


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda: 1 / 0, "failed with ZeroDivisionError"),
        (lambda path: path, "missing 1 required .* take no arguments"),
        (lambda: None, "returned None"),
    ],
)
def test_a_function_that_fails_is_named(function, message):
    with pytest.raises(StrepError, match=f"The function <lambda> .*{message}"):
        score(function)
