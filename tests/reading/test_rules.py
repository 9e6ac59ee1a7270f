"""The rules about one column against their own examples, and how evidence is weighed."""

import pandas as pd
import pytest

from strep_widgets.reading.data import key_of_name, load, names_in
from strep_widgets.reading.evidence import Evidence, Tier
from strep_widgets.reading.headers import read_header
from strep_widgets.reading.profile import Profile
from strep_widgets.reading.profile.matching import matching
from strep_widgets.reading.resolve import resolve

ROWS = [(claim, row) for claim, rows in load("rules").items() for row in rows]


def matches(claim, example):
    header, *cells = example
    (column,) = Profile(pd.DataFrame({header: cells})).shown
    return [row["id"] for row in matching(claim, column)]


@pytest.mark.parametrize(("claim", "row"), ROWS, ids=[row["id"] for _, row in ROWS])
def test_a_rule_decides_its_first_example_and_misses_its_second(claim, row):
    fitting, unfitting = row["examples"]
    assert matches(claim, fitting)[:1] == [row["id"]]
    assert row["id"] not in matches(claim, unfitting)
    assert claim != "kind" or row["kind"] in load("kinds")["reasons"]


def test_no_name_stands_for_two_measures():
    sections = {}
    for section, entry in load("measures").items():
        for name in names_in(",".join(entry["names"])):
            sections.setdefault(key_of_name(name.lstrip("?~*")), set()).add(section)
    assert {name: found for name, found in sections.items() if len(found) > 1} == {}


@pytest.mark.parametrize(
    ("claims", "expected"),
    [
        ([("accuracy", Tier.NAME)], ("higher", False)),
        ([("error", Tier.SHAPE), ("accuracy", Tier.NAME)], ("higher", False)),
        ([("error", Tier.NAME), ("accuracy", Tier.NAME)], ("lower", True)),
        ([("error", Tier.SHAPE)], ("lower", True)),
        ([], ("higher", True)),
    ],
    ids=["a_name", "the_higher_tier", "a_clash", "the_shape_alone", "nothing"],
)
def test_the_highest_tier_wins_and_a_clash_is_a_guess(claims, expected):
    profile = Profile(pd.DataFrame({"wobble": [0.31, 0.12, 0.27]}))
    evidence = [
        Evidence(profile.shown[0], "meaning", read_header(name).meaning, tier, "test")
        for name, tier in claims
    ]
    found = resolve(profile, evidence, is_verbatim=False).schema.properties["wobble"]
    assert (found.better, found.guessed) == expected
