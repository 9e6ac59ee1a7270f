"""The widgets. Each is a small loader that names a view; the browser's bundle draws it."""

import warnings
from typing import Any, ClassVar

import anywidget
import traitlets
from IPython.display import display

from ..core.errors import StrepError, StrepWarning, listing
from ..scoring import refuse_unknown
from .hosts import Displayed
from .model import StrepModel
from .summary import stand_ins


class _Component(Displayed):
    _VIEW: ClassVar[str]
    _SUMMARY: ClassVar[tuple[str, ...]] = ("answer", "ranking")
    """What stands in for it where nothing runs."""
    _kind = traitlets.Unicode().tag(sync=True)
    _wire = anywidget.WidgetTrait().tag(sync=True)
    _marker = traitlets.Unicode().tag(sync=True)

    def __init__(self, model: StrepModel, *, layout: Any = None) -> None:
        if not isinstance(model, StrepModel):
            name = type(self).__name__
            raise StrepError(
                f"{name} takes a StrepModel, not a {type(model).__name__}. "
                f"Write {name}(StrepModel(df)), or {name}(explorer.model)."
            )
        self._shared = model
        wire = model._connected()
        marker = f"strep-note-{wire.model_id}"
        sized = {} if layout is None else {"layout": layout}
        super().__init__(_kind=self._VIEW, _wire=wire, _marker=marker, **sized)
        self._attached = wire
        wire.attach(self, shows_notices=self._VIEW == "explorer")

    @property
    def model(self) -> StrepModel:
        """The model that this widget shows and changes."""
        return self._shared

    def close(self) -> None:
        super().close()
        if wire := self.__dict__.pop("_attached", None):
            self._wire = None
            wire.detach(self)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self._outputs()[:2]

    def _ipython_display_(self, **_: Any) -> None:
        if self.comm is None:
            display({"text/plain": f"This {type(self).__name__} is closed."}, raw=True)
            return
        data, metadata, note = self._outputs()
        display(data, metadata=metadata, raw=True)
        display({"text/html": note}, raw=True)

    def _outputs(self) -> tuple[dict[str, Any], dict[str, Any], str]:
        self._hold()
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        text, html, note = stand_ins(self._shared._state, self._SUMMARY, self._marker)
        return data | {"text/plain": text, "text/html": html}, metadata, note

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._shared!r})"


class WeightSliders(_Component):
    """A slider for each group and property, with presets, limits and the scoring rules."""

    _VIEW = "weights"
    _SUMMARY = ("weights",)


class TradeoffScatter(_Component):
    """Any two properties or scores against each other, with the pickers for what is shown."""

    _VIEW = "scatter"


class StarChart(_Component):
    """The indices of the selected methods, or of the best and the worst."""

    _VIEW = "star"


class Leaderboard(_Component):
    """Rank, rating and what each property adds to the score."""

    _VIEW = "leaderboard"
    _SUMMARY = ("ranking",)


class LabelCard(_Component):
    """The label and the measurements of the hovered or selected method, at first the winner."""

    _VIEW = "card"
    _SUMMARY = ("label",)


class StrepExplorer(_Component):
    """Every component laid out together, for a table of results or a `StrepModel`.

    With a table it takes every option of `StrepModel`, and so of `score`.
    """

    _VIEW = "explorer"
    _SUMMARY = ("answer", "ranking", "label")

    def __init__(self, data_or_model: Any, *, layout: Any = None, **options: Any) -> None:
        if not isinstance(data_or_model, StrepModel):
            with warnings.catch_warnings():  # the explorer lists them as notices
                warnings.simplefilter("ignore", StrepWarning)
                data_or_model = StrepModel(data_or_model, **options)
        elif options:
            refuse_unknown(options, also=("settings", *data_or_model.trait_names()))
            raise StrepError(
                f"A StrepModel brings its own options, so {listing(options)} would be ignored. "
                "Pass them to StrepModel(df, ...), or assign them to the model."
            )
        super().__init__(data_or_model, layout=layout)
