"""`python -m strep_widgets`."""

import subprocess
import sys

import pytest
from samples import five, seeded

from strep_widgets import StrepError, export, score
from strep_widgets.__main__ import _main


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
