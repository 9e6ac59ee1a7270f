"""The usual alternative: an ipywidgets slider that rescores in Python and redraws with Altair."""

import altair as alt
import ipywidgets
import numpy as np
import pandas as pd

alt.JupyterChart.enable_offline()
alt.data_transformers.disable_max_rows()


def dashboard(frame: pd.DataFrame, merits: list[str], costs: list[str]) -> ipywidgets.VBox:
    """It scales once, sends three columns and draws on a canvas, which is its fastest form."""
    quality = (frame[merits] / frame[merits].max()).mean(axis=1).to_numpy()
    resources = (frame[costs].min() / frame[costs]).mean(axis=1).to_numpy()

    def scatter(share: float) -> alt.Chart:
        score = share * quality + (1 - share) * resources
        grade = np.searchsorted(np.quantile(score, [0.2, 0.4, 0.6, 0.8]), score, side="right")
        points = frame[[costs[0], merits[0]]].assign(rating=np.array(list("EDCBA"))[grade])
        across = alt.X(costs[0], scale=alt.Scale(type="log"))
        return alt.Chart(points).mark_circle().encode(across, alt.Y(merits[0]), color="rating")

    slider = ipywidgets.IntSlider(50)
    chart = alt.JupyterChart(scatter(0.5), embed_options={"renderer": "canvas"})
    slider.observe(lambda change: setattr(chart, "chart", scatter(change.new / 100)), "value")
    return ipywidgets.VBox([slider, chart])
