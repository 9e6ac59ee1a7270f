"""The command `strep-widgets`, and `python -m strep_widgets`."""

import io
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from samples import five, seeded

from strep_widgets import Label, StrepError, StrepModel, analysis, export, score
from strep_widgets.__main__ import _main
from strep_widgets.cli import main


@pytest.fixture
def results(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    five().assign(zorp=[5.5, 4.1, 3.2, 2.7, 1.3]).to_csv("results.csv", index=False)
    return tmp_path / "results.csv"


def test_it_writes_the_report_and_passes_warnings_on(results):
    command = [sys.executable, "-m", "strep_widgets", "results.csv", "-o", "out/report.html"]
    done = subprocess.run([*command, "--title", "A <b> & $x"], capture_output=True, text=True)
    assert done.returncode == 0
    assert "warning:" in done.stderr and "zorp" in done.stderr
    assert "<h1>A &lt;b&gt; &amp; $x</h1>" in (results.parent / "out/report.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [(["absent.csv"], "absent.csv"), (["results.csv", "-o", "results.csv"], "would overwrite")],
)
def test_a_mistake_is_one_line_and_loses_nothing(results, capsys, arguments, said):
    before = results.read_text()
    assert _main(arguments) == 1
    assert said in capsys.readouterr().err
    assert [path.read_text() for path in results.parent.iterdir()] == [before]


def test_what_cannot_be_a_report_is_refused(tmp_path):
    with pytest.raises(StrepError, match=r"Pass score\(df\)"):
        export.to_html(five(), tmp_path / "report.html")
    with pytest.raises(StrepError, match="too many for one file"):
        export.to_html(score(seeded(300_001)), tmp_path / "report.html")


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs it in a folder with these tables as CSV, and returns its status and its two outputs."""
    monkeypatch.chdir(tmp_path)

    def run(line, **tables):
        for name, frame in tables.items():
            frame.to_csv(f"{name}.csv", index=False)
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_every_command_explains_itself(command):
    for name in ("", "report", "rank", "verify", "check"):
        status, text, _ = command(f"{name} --help")
        assert status == 0 and text.startswith(f"usage: strep-widgets {name}") and "exit st" in text


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("", "required"),
        ("report absent.csv", "absent.csv"),
        ("report a.csv -o a.csv", "would overwrite"),
        ("rank a.csv --format yaml", "invalid choice"),
        ("rank a.csv --dataset x", "Unknown"),
        ("rank a.csv --weight qualty=1", "Did you mean 'quality'"),
        ("rank a.csv --settings a.csv", "not JSON"),
        ("rank names.csv", "Cannot score 'names.csv'"),
        ("rank empty.csv", "empty.csv"),
        ("verify a.csv a.csv", "not SVG"),
        ("check a.csv absent.csv", "absent.csv"),
        ("check a.csv a.csv --tolerance 5", "Write 5% or 500%"),
        ("check a.csv a.csv --tolerance latncy_ms=5%", "Did you mean 'latency_ms'"),
    ],
)
def test_bad_input_has_status_2_and_no_traceback(command, line, said):
    status, text, errors = command(line, a=five(), names=five()[["model"]], empty=five()[:0])
    assert (status, text) == (2, "") and said in errors and "Traceback" not in errors


def test_rank_prints_the_shortlist_and_the_leaderboard(command):
    status, text, _ = command("rank a.csv --top 2", a=five())
    assert status == 0 and "poor" not in text
    assert text.startswith("Best quality and cheapest: large\nBest value: medium\n  5 points less")
    assert "   1  fast    0.833  A" in text
    markdown = command("rank a.csv -f markdown")[1]
    assert markdown.startswith("- **Best quality") and "| 1 | fast |" in markdown


def test_rank_gives_pythons_figures_as_csv_and_json(command):
    frame = seeded(9, datasets=3, holes=0.1).replace("m2", 'm\n"2", =x')
    line = "rank a.csv --dataset d0 --dataset d2 --weight quality=3 --weight resources=1"
    line += " --scale percentile --tolerance 10%"
    scores = score(frame, weights={"quality": 3, "resources": 1}, scale="percentile")
    where = {"dataset": ["d0", "d2"]}
    picks = analysis.shortlist(scores, tolerance=0.1, where=where)
    picks = picks[["dataset", "pick", "method"]].to_numpy().tolist()
    ours = pd.read_csv(io.StringIO(export.to_csv(scores, where=where)))

    table = pd.read_csv(io.StringIO(command(f"{line} -f csv", a=frame)[1]))
    pd.testing.assert_frame_equal(table.drop(columns="pick"), ours)
    marked = table.assign(pick=table.pick.str.split()).explode("pick").dropna(subset="pick")
    assert sorted(marked[["dataset", "pick", "method"]].to_numpy().tolist()) == sorted(picks)

    found = json.loads(command(f"{line} -f json")[1])["comparisons"]
    assert [[c["dataset"], p["pick"], p["method"]] for c in found for p in c["shortlist"]] == picks
    assert [r["score"] for c in found for r in c["leaderboard"]] == pytest.approx(list(ours.score))


def test_verify_has_status_0_or_1(command):
    Label(score(five()), "small").save("a.svg")
    assert command("report a.csv", a=five())[:2] == (0, "Wrote a.html\n")
    status, text, _ = command("verify a.svg a.html")
    assert status == 0 and "does not show that the data are true" in text
    status, text, _ = command("verify a.svg b.csv", b=five().replace(0.81, 0.82))
    assert status == 1 and "81 % on the label, but 82 %" in text


@pytest.mark.parametrize(
    ("after", "options", "status", "said"),
    [
        (five().iloc[::-1], "", 0, "No measurement has changed."),
        (five().replace({0.9: 0.891, 20.0: 22.0}), "", 0, "| +10 % | worse, within 10 % |"),
        (
            five().replace(0.9, 0.89),
            "",
            1,
            "| large | Accuracy | 90.0 % | 89.0 % | −1.1 % | worse by",
        ),
        (five().replace(20.0, 22.1), "", 1, "worse by more than 10 %"),
        (five().replace(20.0, 22.1), "--tolerance 15%", 0, "Tolerance: all 15 %."),
        (five().replace(20.0, 21.0), "--tolerance 0.5 --tolerance latency_ms=1%", 1, "than 1 %"),
        (five().replace(0.9, 0.8), "--tolerance costs=90%", 1, "more than 1 %"),
        (five().replace(20.0, 2.0), "", 0, "better"),
        (five().replace("poor", "a|b"), "", 1, "| poor |  |  |  |  | vanished |"),
        (
            five().replace(5.0, 5.2),
            "--settings s.json",
            1,
            "5.20 ms | +4.0 % | breaks the limit ≤ 5.1 ms",
        ),
        (five().replace(10.0, 10.2), "--settings s.json", 0, "Check passed"),
        (
            five().assign(latency_ms=five().latency_ms.map("{}e-3 s".format)),
            "--settings s.json",
            0,
            "No m",
        ),
    ],
)
def test_check_fails_only_what_it_should(command, after, options, status, said):
    StrepModel(five(), limits={"latency_ms": (None, 5.1)}).save_settings("s.json")
    found, text, _ = command(f"check a.csv b.csv {options}", a=five(), b=after)
    assert found == status and said in text
    assert text.startswith("## Check failed" if status else "## Check passed")


def test_check_passes_what_the_noise_explains(command):
    def repeated(accuracy, spread):
        runs = [(seed, accuracy + spread * (seed - 2)) for seed in range(5)]
        return pd.DataFrame(runs, columns=["seed", "accuracy"]).assign(model="a", latency_ms=3.5)

    status, text, _ = command("check a.csv b.csv", a=repeated(0.8, 0.03), b=repeated(0.77, 0.03))
    assert status == 0 and "worse, within the noise" in text
    assert command("check a.csv b.csv", a=repeated(0.8, 0.003), b=repeated(0.77, 0.003))[0] == 1


def test_check_scores_in_both_tables_what_it_scores_in_either(command):
    before = (
        seeded(12).drop(columns=["f1", "energy_kwh"]).assign(zorp=np.linspace(0.11, 0.97, 12) ** 2)
    )
    after = before.assign(zorp=0)
    assert "zorp" in score(before).schema.properties.keys() - score(after).schema.properties.keys()
    status, text, _ = command("check a.csv b.csv", a=before, b=after)
    assert status == 1 and "−100 %" in text
