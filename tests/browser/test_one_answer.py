"""Every view names the same method: on real tables, and in the shipped notebooks."""

import json
import os
import re
from pathlib import Path

import pytest
from parts import picks, rows
from playwright.sync_api import expect

from strep_widgets import StrepModel

pytestmark = pytest.mark.filterwarnings("ignore::strep_widgets.StrepWarning")

TABLES = Path(os.environ.get("STREP_SHARED", ""), "tables")
MAKES_A_MODEL = re.compile(r"Strep(Explorer|Model)\(")


def cells_up_to_the_last_model(path):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    return code[: max((i + 1 for i, c in enumerate(code) if MAKES_A_MODEL.search(c)), default=0)]


NOTEBOOKS = {
    path.stem: cells
    for path in sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
    if (cells := cells_up_to_the_last_model(path))
}


def check(model, page, command, line):
    """Names that may be cut short are whole in their titles."""
    place = {
        "dataset": model.current_dataset,
        "task": model.current_task,
        "environment": model.current_environments[0],
    }
    status, printed, _ = command(f"rank {line} --top 1 -f json")
    [ranked] = (own for own in json.loads(printed)["comparisons"] if place.items() <= own.items())
    method = ranked["recommended"]
    assert status == 0 and ranked["leaderboard"][0]["method"] == method

    for named in (
        page.locator(".strep-sentence b"),
        picks(page).first.locator(".strep-pick-name b"),
        page.locator(".strep-brief h2 b"),
        page.locator(".strep-details > .strep-heading b"),
        page.locator(".strep-star-key .strep-name").first,
        rows(page).first.get_by_title(method, exact=True),
    ):
        expect(named).to_have_attribute("title", method)
    label = page.locator(".strep-label")
    expect(label).to_contain_text("Rank 1 of")
    expect(label.locator("svg > title")).to_contain_text(method)
    expect(page.locator(".strep-sentence")).to_contain_text(
        ranked["answer"][0].removeprefix(method)
    )
    title = next(pick["title"] for pick in ranked["shortlist"] if pick["method"] == method)
    expect(picks(page).first).to_contain_text(title)


@pytest.mark.parametrize(
    "name", sorted(p.name for p in TABLES.glob("*.*") if p.name != "expected.json") or [None]
)
def test_on_a_real_table(shared, name, report, command):
    model = StrepModel(shared / "tables" / name)
    Path(name).symlink_to(shared / "tables" / name)
    check(model, report(model), command, name)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_in_a_notebook(name, report, command, monkeypatch, capsys):
    models, make = [], StrepModel.__init__

    def recorded(model, *arguments, **options):
        make(model, *arguments, **options)
        models.append(model)

    with monkeypatch.context() as patch:
        patch.setattr(StrepModel, "__init__", recorded)
        names = {"display": lambda *_: None}
        for cell in NOTEBOOKS[name]:
            exec(cell, names)
    capsys.readouterr()
    scored = [model for model in models if model.scores is not None]
    assert scored
    for model in scored:
        model.save_settings("settings.json")
        check(model, report(model), command, "report.html --settings settings.json")
