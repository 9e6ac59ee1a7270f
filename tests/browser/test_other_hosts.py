"""Notebook 7, Voilà, marimo and nbconvert."""

import base64
import textwrap

import nbformat
from hosts import Notebook, serving
from nbconvert import HTMLExporter
from nbconvert.preprocessors import ExecutePreprocessor
from parts import SETUP, leader, rows, slider
from playwright.sync_api import expect

ECHO = """
explorer = StrepExplorer(five())
echo = ipywidgets.Label()
def winner(scores): return "Python says " + scores.table.query("rank == 1").method.item()
ipywidgets.dlink((explorer.model, "scores"), (echo, "value"), winner)
display(echo, explorer)
"""

APP = f"""
import marimo
app = marimo.App(width="full")

@app.cell
def _():
    import marimo as mo
{textwrap.indent(SETUP, "    ")}
    again = mo.ui.button(label="Again")
    ask = mo.ui.button(label="Ask")
    mo.hstack([again, ask])
    return

@app.cell
def _(StrepExplorer, again, five):
    again
    explorer = StrepExplorer(five())
    explorer
    return

@app.cell
def _(Leaderboard, explorer):
    Leaderboard(explorer.model)
    return

@app.cell
def _(ask, explorer, mo):
    ask
    mo.md("Python says " + explorer.model.scores.table.query("rank == 1").method.item())
    return
"""


def reranks(page):
    expect(leader(page)).to_have_text("medium")
    expect(page.locator(".strep-scatter .mark-symbol path")).to_have_count(5)
    slider(page, "resources").fill("0")
    expect(leader(page)).to_have_text("large")
    expect(page.get_by_text("Python says large")).to_be_visible()


def ours(page):
    """These hosts ask for fonts and settings of their own, which is no fault of the explorer's."""
    page.faults[:] = [fault for fault in page.faults if "blob:" in fault or "widget" in fault]


def test_notebook_7(pages, tmp_path):
    with serving("notebook", tmp_path) as server:
        page = pages(width=1300)
        Notebook(page, server, SETUP, ECHO, host="notebook").run(0, 1)
        reranks(page)
        ours(page)
        page.close()


def test_voila(pages, tmp_path):
    with serving("voila", tmp_path) as server:
        page = pages()
        page.goto(f"{server.url}/voila/render/{server.notebook(SETUP, ECHO)}")
        reranks(page)
        expect(page.get_by_text("Run this cell to explore")).to_be_hidden()
        ours(page)
        page.close()


def test_marimo(pages, tmp_path):
    (tmp_path / "app.py").write_text(APP)
    with serving("marimo", tmp_path) as server:
        page = pages(height=1600)
        page.goto(server.url)
        explorer, board = page.locator(".strep-explorer"), page.locator(".strep-alone-leaderboard")
        for _ in range(2):
            expect(leader(explorer)).to_have_text("medium")
            expect(rows(board)).to_have_count(5)
            slider(explorer, "resources").fill("0")
            expect(leader(board)).to_have_text("large")
            page.wait_for_timeout(500)
            page.get_by_role("button", name="Ask").click()
            expect(page.get_by_text("Python says large")).to_be_visible()
            page.get_by_role("button", name="Again").click()
        expect(leader(explorer)).to_have_text("medium")
        ours(page)
        page.close()


def test_nbconvert_shows_a_summary_offline_and_keeps_no_unscored_column(pages, tmp_path):
    cells = [f"{SETUP}\nexplorer = StrepExplorer(five())\nexplorer"]
    cells += [f"{name}(explorer.model)" for name in ("Leaderboard", "LabelCard", "WeightSliders")]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    ExecutePreprocessor(kernel_name="python3").preprocess(notebook)
    state = notebook.metadata.widgets["application/vnd.jupyter.widget-state+json"]["state"]
    buffers = [
        base64.b64decode(b["data"]) for own in state.values() for b in own.get("buffers", ())
    ]
    html, _ = HTMLExporter().from_notebook_node(notebook)
    stored = b"".join([html.encode(), *buffers])
    assert b'"medium"' in b"".join(buffers)
    assert b"secret-" not in stored
    (file := tmp_path / "notebook.html").write_text(html, encoding="utf-8")
    page = pages()
    page.goto(file.as_uri())
    outputs = page.locator(".jp-OutputArea")
    expect(outputs.nth(0).get_by_text("Best value: medium")).to_be_visible()
    for place in (0, 1):
        expect(outputs.nth(place).get_by_role("cell", name="medium")).to_be_visible()
    expect(outputs.nth(2).get_by_role("img", name="The label of medium")).to_be_visible()
    expect(outputs.nth(3).get_by_role("cell", name="Latency")).to_be_visible()
    page.faults.clear()  # nbconvert's own page asks for its scripts
