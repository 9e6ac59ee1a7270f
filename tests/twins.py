"""What the page's TypeScript works out for a model, to hold it to Python's results."""

import json
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from strep_widgets.widgets.report_page import report_snapshot

JS = Path(__file__).parents[1] / "js"


@cache
def _bundled(name):
    esbuild = JS / "node_modules/.bin/esbuild"
    assert shutil.which("node") and esbuild.exists(), "run `make setup` first"
    entry = f'import twin from "./twins/{name}"; import {{ answer }} from "./twin"; answer(twin);'
    command = [esbuild, "--bundle", "--format=cjs", "--external:node:*"]
    return subprocess.check_output(command, input=entry.encode(), cwd=JS / "test")


def in_page(name, models, given=None):
    """What `js/test/twins/{name}.ts` returns for the store of each model, and `given`."""
    asked = {"snapshots": [report_snapshot(m._state) for m in models], "given": given}
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "twin.cjs")
        script.write_bytes(_bundled(name))
        return json.loads(
            subprocess.check_output(["node", script], input=json.dumps(asked).encode())
        )
