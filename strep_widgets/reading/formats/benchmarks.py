"""Timing harnesses: pytest-benchmark, JMH, Google Benchmark, BenchmarkDotNet and hyperfine."""

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...core.errors import StrepError, listing
from ...core.notices import Notice
from ...core.schema import RESOURCES, Property, Schema, is_number
from ...core.units import conversion
from ..cells.text import value_of
from ..cells.unit_names import unit_of
from ..headers import read_header
from ..raw_table import RawTable

Record = Mapping[str, Any]
_RESTATED = re.compile("median|min|max|user|system|cpu")
"""The times that are scored only on request."""
_SIZE = re.compile(r"[\d.e+_-]+[kKMG]?")
_JMH_HEADER = re.compile(
    r"Benchmark((?: +\(\w+\))*) +Mode +(?:Cnt|Samples) +Score +Error +Units *$", re.M
)
_JMH_ROW = re.compile(
    r"(?P<name>[\w.$]+)(?::(?P<part>\S+))?(?P<params>.*?) +(?P<mode>thrpt|avgt|sample|ss) +"
    r"(?:\d+ +)?(?P<score>[-\d.,]+|NaN|≈ \S+)(?: +[^\d\s]+ *(?:[\d.,]+|NaN))? +(?P<unit>\S+)"
)
_PYTEST_HEADER = re.compile(r"^Name \(time in (\w+)\)((?: +\S+)*? +Mean\b)", re.M)
_PYTEST_GROUP = re.compile(r"-+ benchmark(?: '(.*)')?: \d+ tests? -+")
_GOOGLE_HEADER = re.compile(r"Benchmark +Time +CPU +Iterations")
_GOOGLE_ROW = re.compile(
    r"(?P<run_name>\S.*?)(?:_(?P<aggregate_name>mean|median|stddev|cv))? +(?:ERROR OCCURRED.*|"
    r"(?P<real_time>[\d.e+]+) (?P<time_unit>[num]?s) +(?P<cpu_time>[\d.e+]+) [num]?s +\d+"
    r"(?P<counters>.*))"
)
_GO_ROW = re.compile(
    r"^Benchmark(?P<name>\S+?)(?:-\d+)?\s+\d+\s+(?P<time>[\d.]+) ns/op"
    r"(?:.*?(?P<bytes>\d+) B/op)?(?:.*?(?P<count>\d+) allocs/op)?",
    re.M,
)


class _Timing(NamedTuple):
    name: str
    task: str | None
    parameters: Record
    costs: dict[str, tuple[Any, str]]
    """By column, a value and its unit."""
    logged: Record | None = None
    """The user's own figures, which count where every row has them."""
    failed: bool = False


def _times(stats: Record, unit: str, *names: str) -> dict[str, tuple[Any, str]]:
    return {f"{name.lower()} time": (stats.get(name), unit) for name in names}


def _pytest(records: Sequence[Record]) -> Iterator[_Timing]:
    places = {(r["name"].partition("[")[0], r["fullname"].partition("[")[0]) for r in records}
    key = "name" if len(dict(places)) == len(places) else "fullname"
    for record in records:
        parameters = {name: _shown(v) for name, v in (record.get("params") or {}).items()}
        parameters = {} if None in parameters.values() else parameters
        name = record[key].partition("[")[0] if parameters else record[key]
        costs = _times(record["stats"], "s", "mean", "median", "min", "max")
        yield _Timing(name, record.get("group"), parameters, costs, record.get("extra_info"))


def _shown(value: Any) -> Any:
    """A parameter that can stand in a name; None for a whole array or object."""
    named = re.fullmatch(r"UNSERIALIZABLE\[<[\w -]*?(?:function|class) '?([\w.]+).*", str(value))
    if named or value is None:
        return named[1] if named else "None"
    is_plain = isinstance(value, str | int | float) and not str(value).startswith("UNSERIALIZABLE")
    return value if is_plain and len(str(value)) <= 40 else None


def _jmh(records: Sequence[Record]) -> Iterator[_Timing]:
    threads = len({record.get("threads") for record in records}) > 1
    for record in records:
        metric, others = record["primaryMetric"], record.get("secondaryMetrics") or {}
        unit = metric["scoreUnit"]
        kind = "throughput" if unit.startswith("ops/") else "time"
        costs = {kind: (metric["score"], unit.removesuffix("/op"))}
        for name, other in others.items():
            if name.endswith("gc.alloc.rate.norm"):
                costs["allocated memory"] = (other["score"], "B")
        parameters = record.get("params", {}) | ({"threads": record["threads"]} if threads else {})
        yield _Timing(record["benchmark"], record.get("mode"), parameters, costs)


def _google(records: Sequence[Record]) -> Iterator[_Timing]:
    """Repetitions, or else their mean. Arguments follow the name, as in "BM_sort/8/threads:2"."""
    single = [record for record in records if not record.get("aggregate_name")]
    repeated = {record.get("run_name") for record in single}
    means = (r for r in records if r.get("aggregate_name") == "mean")
    for record in (*single, *(mean for mean in means if mean["run_name"] not in repeated)):
        name, parameters = list[str](), dict[str, Any]()
        for part in record.get("run_name", record["name"]).split("/"):
            if name and (argument := re.fullmatch(r"(?:(\w+):)?(-?[\d.]+[kMG]?)", part)):
                parameters[argument[1] or f"argument {len(parameters) + 1}"] = argument[2]
            elif part not in ("real_time", "manual_time", "process_time"):
                name.append(part)
        failed = bool(record.get("error_occurred") or record.get("skipped"))
        costs = {} if failed else {"time": (record["real_time"], record["time_unit"])}
        costs |= {} if failed else {"cpu time": (record["cpu_time"], record["time_unit"])}
        counters = {k: v for k, v in record.items() if not k.endswith(("_time", "_per_second"))}
        yield _Timing("/".join(name), None, parameters, costs, counters, failed)


def _dotnet(records: Sequence[Record]) -> Iterator[_Timing]:
    """A job, such as another runtime, stands only in "Type.Method: Job [N=10]"."""
    jobs = [r.get("DisplayInfo", "").partition(": ")[2].partition(" [")[0] for r in records]
    several = len({*jobs}) > 1
    for record, job in zip(records, jobs, strict=True):
        stats, memory = record["Statistics"] or {}, record.get("Memory") or {}
        costs = _times(stats, "ns", "Mean", "Median", "Min", "Max")
        costs["allocated memory"] = (memory.get("BytesAllocatedPerOperation"), "B")
        pairs = re.findall(r"(\w+)=(.*?)(?=(?:&|, )\w+=|$)", record.get("Parameters") or "")
        parameters = dict(pairs) | ({"job": job} if several else {})
        yield _Timing(record["Method"], record.get("Type"), parameters, costs, failed=not stats)


def _hyperfine(records: Sequence[Record]) -> Iterator[_Timing]:
    """A command holds its parameters' values already."""
    for record in records:
        costs = _times(record, "s", "mean", "median", "min", "max", "user", "system")
        costs["peak memory"] = (max(record.get("memory_usage_byte") or [0]) or None, "B")
        failed = any(code != 0 for code in record.get("exit_codes", ()))
        yield _Timing(record["command"], None, {}, costs, failed=failed)


_DOCUMENTS = {
    "pytest-benchmark": ("benchmarks", {"name", "fullname", "stats"}, _pytest),
    "JMH": ("", {"benchmark", "primaryMetric"}, _jmh),
    "Google Benchmark": ("benchmarks", {"name", "cpu_time", "time_unit"}, _google),
    "BenchmarkDotNet": ("Benchmarks", {"Method", "Statistics"}, _dotnet),
    "hyperfine": ("results", {"command", "mean", "user", "system"}, _hyperfine),
}
"""The key of its list of results, unless it is that list; their fields; and what reads them."""


def tables(document: Any, _: str) -> RawTable | None:
    for harness, (key, fields, read) in _DOCUMENTS.items():
        records: Any = document.get(key) if isinstance(document, Mapping) else document
        first = records[0] if isinstance(records, list) and records else None
        if isinstance(first, Mapping) and fields <= first.keys():
            return _table(harness, read(records))
    return None


def printout(text: str) -> Callable[[], RawTable] | None:
    """Reads the table at the end of a harness's log, if the text is one."""
    for harness, (sign, read) in _PRINTOUTS.items():
        if sign.search(text):
            return lambda: _table(harness, read(text))
    return None


def _printed_by_pytest(text: str) -> Iterator[_Timing]:
    """Each group has a table and a unit of its own. A figure in brackets is a ratio to the best."""
    group, header = None, None
    for line in text.split("\n"):
        name, *cells = re.split(" {2,}", re.sub(r" \(>?[\d.]+\)", " ", line.strip()))
        if title := _PYTEST_GROUP.fullmatch(line.strip()):
            group = title[1]
        elif not cells or line.startswith("Name (time"):
            header = _PYTEST_HEADER.match(line) or (header if line.startswith("-") else None)
        elif header and len(cells) >= (at := len(header[2].split())):
            mean = value_of(cells[at - 1], ".") * float(conversion(header[1], "s"))
            yield _Timing(name, group, {}, {"mean time": (mean, "s")})


def _printed_by_jmh(text: str) -> Iterator[_Timing]:
    """A line such as "name:gc.alloc.rate" belongs to the one above."""
    records, names, indent = list[Any](), list[str](), None
    for line in text.split("\n"):
        if header := _JMH_HEADER.search(line):  # a build tool puts "[info]" before each line
            names, indent = re.findall(r"\w+", header[1]), header.start()
        elif indent is not None and (row := _JMH_ROW.fullmatch(line[indent:1000].strip())):
            power = re.fullmatch("≈ 10([⁻⁰¹²³⁴-⁹]+)", row["score"])
            exponent = power and unicodedata.normalize("NFKC", power[1]).replace("−", "-")
            score = f"1e{exponent}" if power else row["score"].lstrip("≈ ").replace(",", ".")
            metric = {"score": score, "scoreUnit": row["unit"]}
            if row["part"] and records:
                records[-1]["secondaryMetrics"][row["part"]] = metric
                continue
            values = re.split(" {2,}", row["params"].strip())
            values = values if len(values) == len(names) else row["params"].split()
            parameters = {n: v for n, v in zip(names, values, strict=False) if v != "N/A"}
            own = {"benchmark": row["name"], "mode": row["mode"], "params": parameters}
            records.append(own | {"primaryMetric": metric, "secondaryMetrics": {}})
    return _jmh(records)


def _printed_by_google(text: str) -> Iterator[_Timing]:
    rows = (_GOOGLE_ROW.fullmatch(line.strip()[:1000]) for line in text.split("\n"))
    records = [
        {k: float(v) for k, v in re.findall(r"(\w+)=(-?\d+\.?\d*)(?!\S)", row["counters"] or "")}
        | row.groupdict()
        | {"name": row["run_name"], "error_occurred": not row["real_time"]}
        for row in filter(None, rows)
    ]
    return _google(records)


def _printed_by_go(text: str) -> Iterator[_Timing]:
    for row in _GO_ROW.finditer(text):
        costs = {"time": (row["time"], "ns"), "allocated memory": (row["bytes"], "B")}
        yield _Timing(row["name"], None, {}, costs | {"allocs/op": (row["count"], "allocs")})


_PRINTOUTS = {
    "JMH": (_JMH_HEADER, _printed_by_jmh),
    "Google Benchmark": (_GOOGLE_HEADER, _printed_by_google),
    "pytest-benchmark": (_PYTEST_HEADER, _printed_by_pytest),
    "go test": (_GO_ROW, _printed_by_go),
}


def _table(harness: str, unread: Iterator[_Timing]) -> RawTable:
    try:
        timings = list(unread)
        costs = {name: (values, unit) for name, values, unit in _costs(timings)}
        if not costs:
            raise ValueError("no timing")
        frame = _frame(timings, {name: values for name, (values, _) in costs.items()})
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise StrepError(
            f"These results of {harness} are damaged or unfinished ({error!r}). Run it again."
        ) from error
    parameters = [name for name in frame.columns if name.startswith("param_")]
    sizes = _problem_sizes(frame, parameters)
    schema = Schema(
        method=("benchmark",),
        dataset=sizes,
        task=("task",) if "task" in frame else (),
        properties={name: _property(name, unit) for name, (_, unit) in costs.items()},
        ignored={name: "another view of the time" for name in costs if _RESTATED.match(name)},
        reasons=dict.fromkeys(["benchmark", "task", *sizes, *costs], f"from {harness}"),
    )
    finding = f"Benchmarks compete only at the same value of {listing(sizes)}."
    apart = Notice("problem_sizes", finding, sizes, fix="To let all compete, pass dataset=[].")
    return RawTable(frame=frame, schema=schema, notices=(apart,) if sizes else ())


def _costs(timings: list[_Timing]) -> Iterator[tuple[str, list[float], str]]:
    """Each column that has a value, in the unit of its first."""
    for name in dict.fromkeys(name for timing in timings for name in timing.costs):
        cells = [timing.costs.get(name, (None, "")) for timing in timings]
        if unit := next((unit for value, unit in cells if value is not None), ""):
            values = np.array([value for value, _ in cells], dtype=float)
            yield name, [*values * [float(conversion(own, unit)) for _, own in cells]], unit


def _property(name: str, unit: str) -> Property:
    known = unit_of(unit, "bytes" if unit == "B" else "time")
    return Property(
        group=RESOURCES,
        better="higher" if name == "throughput" else "lower",
        unit=known.name if known else unit,
        zero_is_missing=False,
    )


def _frame(timings: list[_Timing], costs: Mapping[str, list[float]]) -> pd.DataFrame:
    keys = pd.DataFrame([(t.name, t.task) for t in timings], columns=["benchmark", "task"])
    keys = keys if keys["task"].nunique(dropna=False) > 1 else keys[["benchmark"]]
    parameters = pd.DataFrame([timing.parameters for timing in timings], dtype=object)
    keys = pd.concat([keys, parameters.add_prefix("param_")], axis=1)
    failed = pd.Series([timing.failed for timing in timings])
    logged = pd.DataFrame([_measurements(timing.logged or {}) for timing in timings])
    frame = pd.DataFrame({**keys, **logged.loc[:, logged[~failed].notna().all()], **costs})
    if failed.any():
        frame["status"] = failed.map({True: "failed", False: "finished"})
    if (repetition := keys.groupby([*keys], dropna=False).cumcount()).any():
        frame["repetition"] = repetition
    return frame


def _measurements(logged: Mapping[str, Any]) -> dict[str, Any]:
    return {k: v for k, v in logged.items() if is_number(v) and read_header(k).kind == "measure"}


def _problem_sizes(frame: pd.DataFrame, parameters: list[str]) -> tuple[Hashable, ...]:
    """A number that several benchmarks were run at is the size of their problem."""
    values = {name: {*map(str, frame[name].dropna())} for name in parameters}
    sizes = [n for n, own in values.items() if len(own) > 1 and all(map(_SIZE.fullmatch, own))]
    rivals = frame[["benchmark", *parameters]].drop(columns=sizes).drop_duplicates()
    return tuple(sizes) if len(rivals) > 1 else ()
