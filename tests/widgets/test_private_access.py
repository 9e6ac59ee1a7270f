"""What reaches into other libraries works on those installed, and fails soft on others."""

import sys
from types import SimpleNamespace

import traitlets
from IPython.core.interactiveshell import InteractiveShell
from samples import five

from strep_widgets import StrepExplorer
from strep_widgets.widgets import private_access


def test_a_widget_works_where_ipywidgets_keeps_its_widgets_elsewhere(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets.widgets.widget", SimpleNamespace())
    explorer = StrepExplorer(five())
    assert explorer._wire.catalog["properties"]
    explorer.close()


def test_an_output_is_forgotten_unless_a_variable_holds_it():
    shell, shown, named = InteractiveShell(), traitlets.HasTraits(), traitlets.HasTraits()
    shell.push({"_1": shown, "_2": named}, interactive=False)
    shell.push({"mine": named})
    for widget in (shown, named):
        private_access.forget_output(shell, widget)
    assert [name in shell.user_ns for name in ("_1", "_2", "mine")] == [False, True, True]
    private_access.forget_output(SimpleNamespace(), shown)


def test_no_validator_is_found_where_traitlets_lists_none():
    assert private_access.validators(SimpleNamespace()) == []
