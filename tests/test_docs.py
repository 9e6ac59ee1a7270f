"""The manual's code runs and prints what the page shows, and its links lead somewhere."""

import json
import re
import runpy
from pathlib import Path

import pytest

from strep_widgets import datasets

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
PYTHON = re.compile(r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)
CONSOLE = re.compile(r"^```console\n\$ strep-widgets (.*?)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def prose_of(page):
    text = page.read_text("utf-8")
    if page.suffix == ".md":
        return FENCED.sub("", text)
    cells = json.loads(text)["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [page for page in PAGES if PYTHON.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_code_prints_what_is_shown(page, command, capsys):
    text, names = page.read_text("utf-8"), {}
    for code, shown in PYTHON.findall(text):
        exec(compile(code, page.name, "exec"), names)
        assert capsys.readouterr().out.split() == shown.split(), code
    for line, shown in CONSOLE.findall(text):
        assert command(line)[1].split() == shown.split(), line


@pytest.mark.parametrize("page", PAGES + NOTEBOOKS, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_table_of_scales_is_what_its_script_prints():
    script = runpy.run_path(str(ROOT / "scripts" / "compare_scales.py"))
    printed = script["summary"]({name: datasets.load(name) for name in script["EXAMPLES"]})
    assert printed in prose_of(ROOT / "docs" / "choose-a-model.md")


def test_the_readme_lists_every_page_and_notebook():
    readme = prose_of(PAGES[0])
    paths = [path.relative_to(ROOT).as_posix() for path in PAGES[1:] + NOTEBOOKS]
    assert [path for path in paths if f"({path})" not in readme] == []
