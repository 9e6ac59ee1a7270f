import os
from pathlib import Path

import pytest
from chromium import browser  # noqa: F401
from hypothesis import settings

from strep_widgets.cli import main

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in (item.path.parent.name, *getattr(item, "fixturenames", ())):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def shared():
    """The folder with the paper's databases and the sample tables, which may not be shipped."""
    folder = os.environ.get("STREP_SHARED")
    if not folder:
        pytest.skip("needs the paper's data: set STREP_SHARED to the folder that holds it")
    return Path(folder).resolve()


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
