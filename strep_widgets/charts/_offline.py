"""Altair's charts, shown by the notebook's own Vega-Lite in place of scripts from the network."""

import io
import sys
from typing import Any, TypeVar

import altair as alt

from ..pictures import warn_of_boxes

AnyChart = TypeVar("AnyChart", bound=alt.TopLevelMixin)


class _Offline(alt.TopLevelMixin):
    def _repr_mimebundle_(self, *args: Any, **kwds: Any) -> Any:
        # Colab has no Vega-Lite of its own, and is never offline.
        if alt.renderers.active != "default" or "google.colab" in sys.modules:
            return super()._repr_mimebundle_(*args, **kwds)
        # JupyterLab 4 knows no later version.
        spec = self.to_dict() | {"$schema": "https://vega.github.io/schema/vega-lite/v5.json"}
        return {"application/vnd.vegalite.v5+json": spec, "text/plain": "<Altair chart>"}

    def save(self, fp: Any, format: Any = None, *args: Any, **kwargs: Any) -> None:  # noqa: A002
        super().save(fp, format, *args, **kwargs)
        if (format or str(fp).lower()[-3:]) in ("png", "pdf"):
            super().save(drawn := io.StringIO(), "svg")
            warn_of_boxes(drawn.getvalue())

    def __add__(self, other: Any) -> Any:
        return offline(super().__add__(other))

    def __and__(self, other: Any) -> Any:
        return offline(super().__and__(other))

    def __or__(self, other: Any) -> Any:
        return offline(super().__or__(other))


class Chart(_Offline, alt.Chart): ...


class LayerChart(_Offline, alt.LayerChart): ...


class HConcatChart(_Offline, alt.HConcatChart): ...


class VConcatChart(_Offline, alt.VConcatChart): ...


class FacetChart(_Offline, alt.FacetChart): ...


def offline(chart: AnyChart) -> AnyChart:
    """The same chart, whose copies keep its class and so show offline too."""
    kinds = {kind.__name__: kind for kind in _Offline.__subclasses__()}
    object.__setattr__(chart, "__class__", kinds.get(type(chart).__name__, type(chart)))
    return chart
