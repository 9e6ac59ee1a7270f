"""Charts combine as Altair's do, and show with no network however they were combined."""

import copy
import pickle

import altair as alt
import pytest
from drawn import texts
from samples import five

from strep_widgets import charts, score

OFFLINE = "application/vnd.vegalite.v5+json"
RULE = alt.Chart().mark_rule().encode(y=alt.datum(70))
WAYS = {
    "alone": lambda ours: ours,
    "hconcat": lambda ours: alt.hconcat(ours, ours),
    "vconcat": lambda ours: alt.vconcat(RULE, ours),
    "concat": lambda ours: alt.concat(ours, ours, columns=1),
    "layer": lambda ours: alt.layer(RULE, ours),
    "|": lambda ours: ours | ours,
    "&": lambda ours: (RULE | ours) & RULE,
    "+": lambda ours: ours + RULE,
    "properties": lambda ours: ours.properties(width=200, description="Mine"),
    "configure": lambda ours: ours.configure(padding=3),
    "facet": lambda ours: ours.facet("example:N"),
    "repeat": lambda ours: ours.repeat(["filled"]),
    "copied": lambda ours: pickle.loads(pickle.dumps(copy.deepcopy(ours))),
}


@pytest.fixture(scope="module")
def ours():
    return charts.sparsity(score(five()))


@pytest.mark.parametrize("way", WAYS)
def test_a_combined_chart_shows_offline_and_keeps_its_look(ours, way):
    chart = WAYS[way](ours)
    bundle = chart._repr_mimebundle_()
    assert set(bundle) == {OFFLINE, "text/plain"}
    assert bundle[OFFLINE]["config"]["font"].startswith("Inter")
    assert "Cells filled" in texts(chart)


def test_different_charts_go_side_by_side():
    scores = score(five())
    both = alt.hconcat(charts.scatter(scores), charts.star(scores))
    assert "Accuracy" in texts(both) and texts(both).count("Pareto front") == 1


def test_a_users_configuration_is_laid_over_ours(ours):
    axis = (ours | ours).configure_axis(labelFontSize=14).to_dict()["config"]["axis"]
    assert (axis["labelFontSize"], axis["titleFontWeight"]) == (14, 600)


def test_other_charts_and_a_chosen_renderer_are_left_alone(ours):
    assert set(RULE._repr_mimebundle_()) == {"text/html"}
    with alt.renderers.enable("html"):
        assert set((ours | ours)._repr_mimebundle_()) == {"text/html"}
    assert OFFLINE in ours._repr_mimebundle_()
