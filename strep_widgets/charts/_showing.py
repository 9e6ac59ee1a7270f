"""How charts get their look and show offline, while they stay charts that Altair can combine.

Altair refuses to combine charts that have a `config`, so ours is added only as a spec is written.
Its default renderer loads scripts from the network, so that one alone is wrapped: a spec that holds
any data of ours goes to the notebook's own Vega-Lite, and every other spec goes where it went.
"""

import io
import sys
from typing import Any, TypeVar

import altair as alt
import pandas as pd
from altair.utils import update_nested

from ..pictures import warn_of_boxes
from ..style import STYLE

AnyChart = TypeVar("AnyChart", bound=alt.TopLevelMixin)

INK, MUTED, GRID, PAPER = "#1f2630", "#59636f", "#e3e6ea", "#ffffff"
"""In the explorer, the browser swaps these four for the host's theme."""
_TEXT = {"labelColor": MUTED, "labelFontSize": 11}
_TEXT |= {"titleColor": INK, "titleFontSize": 12, "titleFontWeight": 600}
CONFIG: dict[str, Any] = {
    "font": STYLE["font"],
    "background": PAPER,
    "view": {"stroke": None},
    "axis": _TEXT | {"gridColor": GRID, "domainColor": MUTED, "tickColor": MUTED},
    "legend": _TEXT | {"labelLimit": 260},
    "header": _TEXT,
    "title": {"color": INK, "subtitleColor": MUTED, "fontSize": 13, "anchor": "start"},
    "text": {"color": INK},
    "range": {"category": STYLE["series"]},
}
_OURS: Any = {"parse": {"strep_widgets": "string"}}
"""A data format for a field that no row has: a mark that every way of combining charts keeps."""


def inline(frame: pd.DataFrame) -> alt.InlineData:
    """A frame as chart data, with missing values as null and no limit on its rows."""
    records: list[Any] = frame.astype(object).where(frame.notna(), None).to_dict("records")
    data = alt.InlineData(values=[], format=_OURS)
    data["values"] = records  # assigned afterwards, to skip Altair's slow check of every row
    return data


def _holds_ours(spec: dict[str, Any]) -> bool:
    parts = [one for key in ("layer", "hconcat", "vconcat", "concat") for one in spec.get(key, ())]
    parts += [spec["spec"]] if "spec" in spec else []
    return (spec.get("data") or {}).get("format") == _OURS or any(map(_holds_ours, parts))


with alt.renderers.enable("default"):
    _usual_renderer: Any = alt.renderers.get()


def _render(spec: dict[str, Any], **options: Any) -> Any:
    if not _holds_ours(spec):
        return _usual_renderer(spec, **options)
    spec = spec | {"config": update_nested(CONFIG, spec.get("config", {}), copy=True)}
    if "google.colab" in sys.modules:  # It has no Vega-Lite of its own, and is never offline.
        return _usual_renderer(spec, **options)
    # JupyterLab 4 knows no later version.
    spec["$schema"] = "https://vega.github.io/schema/vega-lite/v5.json"
    return {"application/vnd.vegalite.v5+json": spec, "text/plain": "<Altair chart>"}


alt.renderers.register("default", _render)
if alt.renderers.active == "default":
    alt.renderers.enable("default", **alt.renderers.options)


class _Styled(alt.TopLevelMixin):
    def to_dict(self, *args: Any, context: Any = None, **kwargs: Any) -> dict[str, Any]:
        chart: Any = self
        if (context or {}).get("top_level", True):
            chart = chart.copy(deep=False)
            own = chart.config.to_dict() if isinstance(chart.config, alt.Config) else chart.config
            chart.config = update_nested(CONFIG, {} if own is alt.Undefined else own, copy=True)
        return super(_Styled, chart).to_dict(*args, context=context, **kwargs)

    def save(self, fp: Any, format: Any = None, *args: Any, **kwargs: Any) -> None:  # noqa: A002
        super().save(fp, format, *args, **kwargs)
        if (format or str(fp).lower()[-3:]) in ("png", "pdf"):
            super().save(drawn := io.StringIO(), "svg")
            warn_of_boxes(drawn.getvalue())

    def __add__(self, other: Any) -> Any:
        return styled(super().__add__(other))

    def __and__(self, other: Any) -> Any:
        return styled(super().__and__(other))

    def __or__(self, other: Any) -> Any:
        return styled(super().__or__(other))


class Chart(_Styled, alt.Chart): ...


class LayerChart(_Styled, alt.LayerChart): ...


class HConcatChart(_Styled, alt.HConcatChart): ...


class VConcatChart(_Styled, alt.VConcatChart): ...


class FacetChart(_Styled, alt.FacetChart): ...


def styled(chart: AnyChart) -> AnyChart:
    """The same chart with the shared look, which a user's own `configure_*` calls override."""
    if type(chart) is alt.LayerChart:  # Else a chart beside it would share these scales.
        own: Any = dict.fromkeys(("color", "shape", "stroke", "strokeDash"), "independent")
        chart = chart.resolve_scale(**own)
    kinds = {kind.__name__: kind for kind in _Styled.__subclasses__()}
    object.__setattr__(chart, "__class__", kinds.get(type(chart).__name__, type(chart)))
    return chart
