"""Colours, letters, shapes and icons. `style.json` owns them, for Python and the browser alike."""

import json
from pathlib import Path
from typing import Any

_HERE = Path(__file__).parent
STYLE: dict[str, Any] = json.loads((_HERE / "style.json").read_text(encoding="utf-8"))


def built(name: str) -> str:
    """A file that `js/build.mjs` made when the package was built."""
    path = _HERE / "static" / name
    if not path.exists():
        raise FileNotFoundError(
            f"strep_widgets/static/{name} has not been built. Install the package with pip, or "
            "run `make setup` in the checkout."
        )
    return path.read_text(encoding="utf-8")
