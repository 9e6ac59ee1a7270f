"""Write `widgets/specs.json`: the Altair charts as specs that the browser fills with data.

They are written ahead because importing Altair would take most of the first explorer's time, and so
that they suit the bundled Vega-Lite whichever Altair is installed.
"""

import json
from pathlib import Path
from typing import Any

import altair as alt
import numpy as np

from strep_widgets.charts import (
    _correlations,
    _critical_difference,
    _environments,
    _parallel,
    _robustness,
    _scatter,
    _star,
)
from strep_widgets.charts._parts import RATINGS
from strep_widgets.charts._quantities import Colouring, Quantity
from strep_widgets.charts._showing import CONFIG, GRID, INK, MUTED, PAPER

TARGET = Path(__file__).parent.parent / "strep_widgets/widgets/specs.json"


def templates() -> dict[str, Any]:
    rows = alt.NamedData("rows")
    names = (*_scatter.LAYERS, *_parallel.LAYERS, *_star.LAYERS)
    layers = {name: alt.NamedData(name) for name in names}
    axis = _scatter.Axis(Quantity("", np.empty(0), higher=True), np.empty(0), (0, 1))
    keys = _scatter.Keys(["one", "another"], RATINGS, {})
    charts = {
        "scatter": _scatter.figure(layers, axis, axis, keys),
        "parallel": _parallel.figure(layers, Colouring("", [], [], []), {}),
        "star": _star.figure(layers),
        "robustness": _robustness.figure(rows),
        "critical_difference": _critical_difference.figure(rows),
        "correlations": _correlations.figure(rows),
        "environments": _environments.figure(rows),
    }
    # Serialised as if nested, so that the user's Altair theme and transformers play no part.
    context = {"top_level": False}
    return {
        "specs": {
            name: chart.to_dict(validate=False, context=context) | {"config": CONFIG}
            for name, chart in charts.items()
        },
        "colours": {"ink": INK, "muted": MUTED, "line": GRID, "paper": PAPER},
    }


if __name__ == "__main__":
    TARGET.write_text(json.dumps(templates()) + "\n", encoding="utf-8")
