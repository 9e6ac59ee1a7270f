"""Whatever goes in, valid scores or a `StrepError` come out."""

import datetime as dt
import warnings
from decimal import Decimal

import numpy as np
import pandas as pd
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from strep_widgets import StrepError, StrepWarning, score

WORDS = """model dataset task gpu acc acc_std acc_mean acc_fold1 error loss neg_mse latency_ms time
    params FLOPs seed status metric value unit score rank url lr epoch average fit_time score_time
    a.b[0] <b> ↑ % # 1 / per ( ) _x"""
TEXTS = """a;b;;-;N/A;failed;acc;rmse;latency;ms;1,234;1.234,5;0,5;76.1%;25.6M;15ms;2.7h;1:30;$5;
    1 ± 2;5% ± 1;1e999;-1;0;**3**;[a](https://example.org);2024-01-02;True;٣;1/2;<0.1;3 it/s;∞"""
ODD = [None, pd.NA, pd.NaT, True, 10**400, 1j, b"x", (1,), [1], {"a": 1}, Decimal("NaN")]
ODD += [dt.timedelta(1), dt.date(2024, 1, 1), dt.time(1), np.array([1, 2]), np.float32(1.5)]

words = st.sampled_from(WORDS.split())
texts = st.sampled_from(TEXTS.split(";")) | st.text(max_size=6)
headers = st.one_of(
    words,
    words,
    st.lists(words, max_size=3).map(" ".join),
    st.text(max_size=6),
    st.sampled_from([0, 1.5, None, np.nan, ("acc", "mean"), pd.Timestamp(0), True]),
)
numbers = st.floats() | st.sampled_from([-1.0, 0.0, 0.25, 0.5, 1.0, 75.0])
KINDS = [
    (numbers, ["float64", "Float64", "Sparse[float]", "category", "double[pyarrow]", object]),
    (st.integers(-2, 9), ["int8", "Int64", "Sparse[int]", "timedelta64[s]", "datetime64[s]"]),
    (st.booleans(), [bool, "boolean"]),
    (texts | st.none(), [object, "string", "category"]),
    (texts | numbers | st.sampled_from(ODD), [object]),
]


@st.composite
def frames(draw):
    size, columns = draw(st.integers(0, 6)), []
    for _ in range(draw(st.integers(1, 5))):
        cells, dtypes = draw(st.sampled_from(KINDS))
        values = draw(st.lists(cells, min_size=size, max_size=size))
        columns.append(pd.Series(values, dtype=draw(st.sampled_from(dtypes))))
    frame = pd.concat(columns, axis=1)
    frame.columns = pd.Index([draw(headers) for _ in columns], dtype=object, tupleize_cols=False)
    if draw(st.integers(0, 4)) == 0:
        levels = [[draw(words | st.none()) for _ in columns] for _ in range(2)]
        frame.columns = pd.MultiIndex.from_arrays(levels, names=[None, draw(words)])
    labels = st.lists(texts | st.integers(0, 2), min_size=size, max_size=size)
    for _ in range(draw(st.integers(0, 2))):
        level = pd.Index(draw(labels), dtype=object, name=draw(st.none() | words))
        frame = frame.set_index(level, append=draw(st.booleans()))
    return frame


def scored(data, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", StrepWarning)
        try:
            scores = score(data, **options)
        except StrepError:
            return None
        assert scores.table["score"].dropna().between(0, 1).all()
        assert not np.isinf(scores.measurements.to_numpy(dtype=float)).any()
        assert all(p.group and p.better and p.label for p in scores.schema.properties.values())
        assert all(notice.message for notice in scores.notices)
        return scores


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(frames())
def test_odd_frames(frame):
    if scores := scored(frame):
        again = scored(frame, schema=scores.schema)
        assert again.schema == scores.schema
        pd.testing.assert_frame_equal(again.table, scores.table)


@settings(max_examples=100, suppress_health_check=list(HealthCheck))
@given(
    rows=st.lists(st.lists(words | texts | st.sampled_from('"{}[]'), max_size=4), max_size=6),
    separator=st.sampled_from([",", ";", "\t", " ", "|", "|\n|-|-|\n|"]),
    suffix=st.sampled_from(["csv", "csv", "csv", "md", "json"]),
)
def test_odd_files(tmp_path_factory, rows, separator, suffix):
    path = tmp_path_factory.getbasetemp() / f"odd.{suffix}"
    path.write_bytes("\n".join(map(separator.join, rows)).encode())
    scored(path)
