"""Write `widgets/specs.json`: the Altair charts as specs that the browser fills with data.

They are written ahead because importing Altair would take most of the first explorer's time, and so
that they suit the bundled Vega-Lite whichever Altair is installed.
"""

import json
from pathlib import Path
from typing import Any

import altair as alt

from strep_widgets.charts import (
    _correlations,
    _critical_difference,
    _environments,
    _parallel,
    _robustness,
    _scatter,
    _star,
)
from strep_widgets.charts._theme import GRID, INK, MUTED, PAPER, styled

TARGET = Path(__file__).parent.parent / "strep_widgets/widgets/specs.json"


def templates() -> dict[str, Any]:
    rows = alt.NamedData("rows")
    charts = {
        "scatter": _scatter.template(),
        "parallel": _parallel.template(),
        "star": _star.template(),
        "robustness": _robustness.figure(rows),
        "critical_difference": _critical_difference.figure(rows),
        "correlations": styled(_correlations.figure(rows)),
        "environments": styled(_environments.figure(rows)),
    }
    # Serialised as if nested, so that the user's Altair theme and transformers play no part.
    context = {"top_level": False}
    return {
        "specs": {name: c.to_dict(validate=False, context=context) for name, c in charts.items()},
        "colours": {"ink": INK, "muted": MUTED, "line": GRID, "paper": PAPER},
    }


if __name__ == "__main__":
    TARGET.write_text(json.dumps(templates()) + "\n", encoding="utf-8")
