"""The paper's notebook needs the paper's databases, and tests never download them."""

import os
from pathlib import Path

import pytest

if (shared := os.environ.get("STREP_SHARED")) and not os.environ.get("STREP_DATA"):
    # Resolved here, since the kernel starts in another folder.
    os.environ["STREP_DATA"] = str(Path(shared).resolve() / "strep")


def pytest_collection_modifyitems(items):
    if not os.environ.get("STREP_DATA"):
        reason = "needs the paper's data: set STREP_DATA or STREP_SHARED to the folder that has it"
        for item in items:
            if item.path.name == "paper.ipynb":
                item.add_marker(pytest.mark.skip(reason=reason))
