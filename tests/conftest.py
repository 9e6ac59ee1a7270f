import os
from pathlib import Path

import pytest
from chromium import browser  # noqa: F401
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder with the paper's databases and the sample tables, which may not be shipped."""
    folder = os.environ.get("STREP_SHARED")
    if not folder:
        pytest.skip("needs the paper's data: set STREP_SHARED to the folder that holds it")
    return Path(folder).resolve()
