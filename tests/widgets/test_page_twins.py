"""The page moves between datasets, rates against the database and saves settings as Python does."""

import json

import numpy as np
import pytest
from samples import seeded
from twins import in_page

from strep_widgets import StrepModel
from strep_widgets.widgets.catalog import cuts_of
from strep_widgets.widgets.settings_file import reading_part

VISITS = [1, 2, 0, 3, 1, 0]


def patchy_model(seed):
    """Each dataset lacks some properties and environments."""
    random = np.random.default_rng(seed)
    frame = seeded(6, datasets=4, environments=5, holes=0.1, seed=seed)
    for dataset in ("d1", "d2", "d3"):
        absent = random.choice(frame.columns[3:], random.integers(3), replace=False)
        frame.loc[frame["dataset"] == dataset, absent] = np.nan
    there = random.random(20).repeat(6) < 0.7
    frame = frame[there | (frame["environment"] == "e2")]
    return StrepModel(
        frame.assign(depth=lambda own: own["model"].str[1].astype(int) % 3 * 2),
        weights={name: int(random.integers(1, 4)) for name in frame.columns[3:]},
        boundaries="database",
        scale=random.choice(["balanced", "ratio", "percentile"]).item(),
        filters={"depth": (1, None), "model": {"without": ["m1"]}} if seed % 2 else None,
        tolerance={"accuracy": 0.1},
        x="depth" if seed % 3 == 0 else None,
    )


def test_places_cuts_and_settings_files(tmp_path):
    models = [patchy_model(seed) for seed in range(12)]
    for model, page in zip(models, in_page("places", models, VISITS), strict=True):
        saved = json.loads(model.save_settings(tmp_path / "settings.json").read_text())
        assert page["file"] == saved | reading_part(model._state, private=True)
        cuts = cuts_of(model._state)
        assert page["cuts"] == {key: pytest.approx(list(four)) for key, four in cuts.items()}
        for visit, seen in zip(VISITS, page["views"], strict=True):
            model.current_dataset = f"d{visit}"
            assert seen == [f"d{visit}", list(model.current_environments), model.x, model.y]
