import json
import subprocess
from pathlib import Path

import pytest

JS = Path(__file__).parents[2] / "js"


@pytest.fixture(scope="session")
def in_page(tmp_path_factory):
    """Runs one of the twins in `js/test/views-twin.ts` on some cases."""
    script = tmp_path_factory.mktemp("twin") / "twin.mjs"
    command = [JS / "node_modules/.bin/esbuild", "test/views-twin.ts", "--bundle", "--format=esm"]
    command += ["--platform=node", f"--outfile={script}"]
    subprocess.run(command, cwd=JS, check=True, capture_output=True)

    def run(twin, cases):
        given = json.dumps({"twin": twin, "cases": cases}).encode()
        done = subprocess.run(["node", script], input=given, stdout=subprocess.PIPE, check=True)
        return json.loads(done.stdout)

    return run
