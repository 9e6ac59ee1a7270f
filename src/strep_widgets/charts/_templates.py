"""The Vega-Lite specs that the browser fills with data."""

from typing import Any

import altair as alt

from . import _across, _correlations, _environments, _robustness, _scatter, _star
from ._theme import GRID, INK, MUTED, PAPER, styled


def templates() -> dict[str, Any]:
    rows = alt.NamedData("rows")
    charts = {
        "scatter": _scatter.template(),
        "star": _star.template(),
        "robustness": _robustness.figure(rows),
        "across": _across.figure(rows),
        "correlations": styled(_correlations.figure(rows)),
        "environments": styled(_environments.figure(rows)),
    }
    # Serialised as if nested, so that the user's Altair theme and transformers play no part.
    context = {"top_level": False}
    return {
        "specs": {name: c.to_dict(validate=False, context=context) for name, c in charts.items()},
        "colours": {"ink": INK, "muted": MUTED, "line": GRID, "paper": PAPER},
    }
