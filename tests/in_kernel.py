"""What `browser/test_one_answer.py` runs in its notebook's kernel."""

import os
import warnings
from unittest.mock import patch

from strep_widgets import StrepExplorer, StrepModel, export

_variables = []
"""Kept as a notebook would, since anywidget logs an error for a widget that closes at once."""


def explorers_of(cells, folder):
    """The explorers that some cells make, and one for each model that they show otherwise."""
    os.chdir(folder)
    made, names = {}, {"display": lambda *shown: _variables.append(shown)}
    _variables.append(names)

    def noting(kind):
        def make(own, *arguments, init=kind.__init__, **options):
            init(own, *arguments, **options)
            made[getattr(own, "model", own)] = own

        return patch.object(kind, "__init__", make)

    with noting(StrepModel), noting(StrepExplorer), warnings.catch_warnings(action="ignore"):
        for cell in cells:
            exec(cell, names)
    scored = [own for model, own in made.items() if model.scores is not None]
    return [own if isinstance(own, StrepExplorer) else StrepExplorer(own) for own in scored]


def published(model):
    """Writes its report and its settings, and returns the comparison that it speaks of."""
    export.to_html(model, "report.html")
    model.save_settings("settings.json")
    return {
        "dataset": model.current_dataset,
        "task": model.current_task,
        "environment": model.current_environments[0],
    }
