"""Installed outside the checkout, with no Node on PATH, the explorer shows."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from parts import SETUP, leader
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """Built from a copy, since building rewrites the bundle that other tests are reading."""
    folder = tmp_path_factory.mktemp("sources")
    unwanted = (".venv*", ".git", ".*_cache", "node_modules", "static", "__pycache__")
    copy = shutil.copytree(ROOT, folder / "copy", ignore=shutil.ignore_patterns(*unwanted))
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
        subprocess.run(["git", *command], cwd=copy, check=True, capture_output=True)
    subprocess.run([sys.executable, "-m", "build", "-o", folder, copy], check=True)
    [wheel], [sdist] = folder.glob("*.whl"), folder.glob("*.tar.gz")
    return {"wheel": wheel, "sdist": sdist, "git": f"git+{copy.as_uri()}"}


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_it_shows(sources, source, lab, tmp_path):
    (tools := tmp_path / "bin").mkdir()
    for tool in ("git", "sh", "env", "uname"):
        (tools / tool).symlink_to(shutil.which(tool))
    site = tmp_path / "site"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-cache-dir", "--target"]
    subprocess.run([*install, site, sources[source]], check=True, env=os.environ | {"PATH": tools})
    assert (site / "strep_widgets/py.typed").exists()

    notebook = lab(f"import sys\nsys.path.insert(0, {str(site)!r}){SETUP}StrepExplorer(five())")
    expect(leader(notebook.page)).to_have_text("medium")
    assert notebook.python("sys.modules['strep_widgets'].__file__").startswith(str(site))
    assert notebook.python("len(datasets.load('imagenet_cpu').frame)") == 120
