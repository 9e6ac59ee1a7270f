"""The command `strep-widgets`, and `python -m strep_widgets`."""

import io
import json
import subprocess
import sys

import pandas as pd
import pytest
from samples import five, seeded

from strep_widgets import Label, StrepError, analysis, export, score
from strep_widgets.cli import main


@pytest.fixture
def results(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    five().assign(zorp=[5.5, 4.1, 3.2, 2.7, 1.3]).to_csv("results.csv", index=False)
    return tmp_path / "results.csv"


def test_it_writes_the_report_and_passes_warnings_on(results):
    command = [sys.executable, "-m", "strep_widgets", "report", "results.csv", "-o", "out/a.html"]
    done = subprocess.run([*command, "--title", "A <b> & $x"], capture_output=True, text=True)
    assert done.returncode == 0
    assert "warning:" in done.stderr and "zorp" in done.stderr
    assert "<h1>A &lt;b&gt; &amp; $x</h1>" in (results.parent / "out/a.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [(["absent.csv"], "absent.csv"), (["results.csv", "-o", "results.csv"], "would overwrite")],
)
def test_a_mistake_is_one_line_and_loses_nothing(results, capsys, arguments, said):
    before = results.read_text()
    assert main(["report", *arguments]) == 2
    assert said in capsys.readouterr().err
    assert [path.read_text() for path in results.parent.iterdir()] == [before]


def test_what_cannot_be_a_report_is_refused(tmp_path):
    with pytest.raises(StrepError, match=r"Pass score\(df\)"):
        export.to_html(five(), tmp_path / "report.html")
    with pytest.raises(StrepError, match="too many for one file"):
        export.to_html(score(seeded(300_001)), tmp_path / "report.html")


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
