"""What timing harnesses and lm-evaluation-harness write, with made-up values."""

import json

import pytest

from strep_widgets import StrepError, read_results, score


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / ("log.txt" if isinstance(content, str) else "results.json")
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    return save


def winners(scores):
    table = scores.table[scores.table["rank"] == 1]
    return [name.rpartition(".")[2].lower() for name in table["method"]]


TIMES = [("oak", 10, 2.0), ("elm", 10, 3.0), ("oak", 900, 5000.0), ("elm", 900, 4000.0)]
"""Name, size and microseconds. Each wins at one size."""
DOCUMENTS = {
    "pytest-benchmark": {
        "benchmarks": [
            {
                "name": f"{name}[{n}]",
                "fullname": f"test_it.py::{name}[{n}]",
                "group": None,
                "params": {"n": n},
                "stats": {"mean": us / 1e6, "min": 0.0, "ops": 1e6 / us, "rounds": 5},
            }
            for name, n, us in TIMES
        ]
    },
    "JMH": [
        {
            "benchmark": f"lab.Sort.{name}",
            "mode": "avgt",
            "params": {"size": str(n)},
            "primaryMetric": {"scoreError": "NaN"}
            | (
                {"score": us / 1e3, "scoreUnit": "ms/op"}
                if us == 5000
                else {"score": us, "scoreUnit": "us/op"}
            ),
        }
        for name, n, us in TIMES
    ],
    "Google Benchmark": {
        "benchmarks": [
            {"name": f"{name}/{n}_{kind}", "run_name": f"{name}/{n}", "aggregate_name": kind}
            | {"real_time": value, "cpu_time": value, "time_unit": "us", "iterations": 3}
            for name, n, us in TIMES
            for kind, value in (("mean", us), ("stddev", 1 / us))
        ]
    },
    "BenchmarkDotNet": {
        "Benchmarks": [
            {
                "Type": "Sort",
                "Method": name,
                "Parameters": f"N={n}",
                "Statistics": {"Mean": us * 1e3},
            }
            for name, n, us in TIMES
        ]
    },
    "JMH's log": """\
[info] # Run complete. Total time: 00:01:02
[info] Benchmark                (size)  Mode  Cnt     Score    Error   Units
[info] Sort.oak                     10  avgt    5     2,000 ?  0,100   us/op
[info] Sort.oak:gc.alloc.rate       10  avgt    5    ≈ 10⁻⁴           MB/sec
[info] Sort.elm                     10  avgt          3,000            us/op
[info] Sort.oak                    900  avgt    5  5000,000 ± 12,000   us/op
[info] Sort.elm                    900  avgt    5  4000,000 ± 99,000   us/op
""",
    "Google Benchmark's log": """\
Run on (2 X 2600 MHz CPU s)
-----------------------------------------------
Benchmark        Time          CPU   Iterations
-----------------------------------------------
oak/10        2.00 us      2.00 us        39827 items_per_second=4.1M/s
elm/10        3000 ns      3000 ns        39827
oak/900       5.00 ms      5.00 ms          120
elm/900       4000 us      4000 us          140
ash/900    ERROR OCCURRED: 'no memory'
""",
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_benchmarks_compete_by_time_at_each_size(saved, name):
    document = DOCUMENTS[name]
    for data in [saved(document), *([] if isinstance(document, str) else [document])]:
        scores = score(data)
        ((column, time),) = scores.schema.properties.items()
        assert (time.group, time.better) == ("resources", "lower")
        factor = {"s": 1e6, "µs": 1, "ns": 1e-3}[time.unit]
        assert (scores.measurements[column] * factor).tolist() == pytest.approx(
            [t[2] for t in TIMES]
        )
        assert winners(scores) == ["oak", "elm"]


def test_jmhs_modes_are_tasks_and_its_allocations_a_cost(saved, directions):
    log = """\
Benchmark                     Mode  Cnt   Score   Error  Units
Sort.oak                     thrpt   25  80.000 ± 2.000  ops/s
Sort.elm                     thrpt   25  90.000 ± 9.000  ops/s
Sort.oak                      avgt   25  12.500 ± 0.200  ms/op
Sort.oak:gc.alloc.rate.norm   avgt   25  64.000 ± 0.001   B/op
Sort.elm                      avgt   25  11.100 ± 4.000  ms/op
Sort.elm:gc.alloc.rate.norm   avgt   25  32.000 ± 0.001   B/op
"""
    for data in (saved(log), saved(f"| a | b |\n|--|--|\n| c | d |\n\n```\n{log}```\n")):
        scores = score(data)
        wanted = {"throughput": "higher", "time": "lower", "allocated memory": "lower"}
        assert directions(scores) == wanted
        assert winners(scores) == ["elm", "elm"]


def test_pytest_benchmarks_groups_have_their_own_units(saved):
    def table(group, unit, *means):
        rows = [
            f"{n}      1.0000 (1.0)   {m} (1.25)   2;3" for n, m in zip("ab", means, strict=True)
        ]
        header = f"Name (time in {unit})      Min         Mean    Outliers"
        return "\n".join([f"--- benchmark '{group}': 2 tests ---", header, "-" * 40, *rows, ""])

    scores = score(saved(table("read", "us", "1,500.0", "2.5") + table("write", "ms", 3, 4)))
    assert scores.measurements["mean time"].tolist() == pytest.approx([1.5e-3, 2.5e-6, 3e-3, 4e-3])
    assert winners(scores) == ["b", "a"]


def test_a_command_that_failed_is_not_the_quickest(saved):
    results = [
        {"command": name, "mean": mean, "user": 0.1, "system": 0.1, "exit_codes": [0, code]}
        for name, mean, code in [("oak", 2.5, 0), ("elm", 1.5, 0), ("ash", 0.01, 1)]
    ]
    assert winners(score(saved({"results": results}))) == ["elm"]
    results[1]["mean"] = "soon"
    with pytest.raises(StrepError, match="hyperfine are damaged"):
        score(saved({"results": results}))


def evaluation(model, shots=0):
    values = {"exam": 0.5, "exam_arts": 0.4, "exam_music": 0.4, "exam_law": 0.6, "quiz": 0.7}
    return {
        "results": {task: {"alias": task, "acc,none": value} for task, value in values.items()},
        "group_subtasks": {"exam": ["exam_arts", "exam_law"], "exam_arts": ["exam_music"]},
        "n-shot": {"exam_music": shots, "exam_law": shots, "quiz": 0},
        "config": {"model_args": {"pretrained": model}},
    }


PRINTOUT = """hf (pretrained=oak), limit: None
|   Tasks     |Version|Filter|n-shot|Metric|   |Value|
|-------------|------:|------|-----:|------|---|----:|
|exam         |      2|none  |      |acc   |↑  | 0.5 |
| - exam_arts |      2|none  |      |acc   |↑  | 0.4 |
|  - exam_music|     1|none  |     0|acc   |↑  | 0.4 |
| - exam_law  |      1|none  |     0|acc   |↑  | 0.6 |
|quiz         |      1|none  |     0|acc   |↑  | 0.7 |

|   Groups    |Version|Filter|n-shot|Metric|   |Value|
|-------------|------:|------|-----:|------|---|----:|
|exam         |      2|none  |      |acc   |↑  | 0.5 |
| - exam_arts |      2|none  |      |acc   |↑  | 0.4 |
"""


@pytest.mark.parametrize("content", [evaluation("oak"), PRINTOUT], ids=["json", "printed"])
def test_a_group_of_tasks_counts_once(saved, content):
    assert read_results(saved(content)).frame.to_numpy().tolist() == [
        ["oak", "exam", 0.5],
        ["oak", "quiz", 0.7],
    ]
    parts = read_results(saved(content), sheet="subtasks").frame
    assert parts["task"].tolist() == ["exam_music", "exam_law", "quiz"]


def test_results_with_other_shots_do_not_compete(notices):
    scores = score([evaluation("oak"), evaluation("elm", shots=5)])
    assert scores.table["task"].tolist() == ["exam (0-shot)", "quiz", "exam (5-shot)", "quiz"]
    assert notices(scores)["mixed_shots"].warns


def test_the_harnesss_results_as_python_returns_them():
    one = evaluation("oak")
    assert set(score(one).table["method"]) == {"oak"}
    assert set(score({"first": one, "second": one}).table["method"]) == {"first", "second"}
    assert set(score(one["results"]).table["task"]) == set(one["results"])


def test_the_log_of_go_test(tmp_path):
    path = tmp_path / "bench.txt"
    path.write_text(
        "goos: linux\nBenchmarkOak\nBenchmarkOak-12 \t 1000\t 118 ns/op\t 64 B/op\t 2 allocs/op\n"
        "BenchmarkElm-12 \t 9000\t 10.5 ns/op\t 0 B/op\t 0 allocs/op\nPASS\n"
    )
    scores = score(path)
    assert scores.table.set_index("method")["rank"].to_dict() == {"Oak": 2, "Elm": 1}
    assert scores.measurements.to_numpy().tolist() == [[118, 64, 2], [10.5, 0, 0]]
