"""The sliders and their strips."""

import json

import pandas as pd
import pytest
from parts import download, leader, methods, options, rows, slider, verdict
from playwright.sync_api import expect
from samples import five, seeded

from strep_widgets import StrepModel, score


def shares(page):
    return page.locator(".strep-share")


def test_sliders_presets_and_the_hint(report):
    page = report(StrepModel(five(), weights={"quality": 3, "resources": 1}, scale="ratio"))
    expect(methods(page)).to_have_text(["small", "large", "medium", "fast", "poor"])
    expect(page.get_by_role("button", name="Reset")).to_be_hidden()
    options(page).get_by_role("button", name="Quality only").click()
    expect(leader(page)).to_have_text("large")
    slider(page, "quality").press("Home")
    expect(verdict(page)).to_contain_text("All weights are 0")
    expect(rows(page).locator("td:first-child")).to_have_text(["–"] * 5)
    page.get_by_role("button", name="Resources only").click()
    expect(leader(page)).to_have_text("fast")
    page.get_by_role("button", name="Reset").click()
    expect(shares(page)).to_have_text(["75 %", "25 %"])


def test_a_group_opens_into_its_properties(report):
    frame = seeded(20)
    page = report(score(frame))
    page.get_by_role("button", name="Quality 2").click()
    slider(page, "f1").fill("0")
    expect(shares(page)).to_have_text(["33 %", "33 %", "0 %", "67 %"])
    slider(page, "quality").fill("0")
    slider(page, "quality").fill("50")
    expect(shares(page)).to_have_text(["50 %", "50 %", "0 %", "50 %"])
    table = score(frame, weights={"accuracy": 1, "resources": 1}).table
    expect(leader(page)).to_have_text(table.query("rank == 1").method.item())


@pytest.mark.parametrize("elsewhere", [["recall"], [], ["recall", "precision"]])
def test_a_propertys_slider_changes_nothing_where_it_is_not_reported(report, elsewhere):
    here = seeded(6)
    there = here.drop(columns="f1").assign(
        dataset="d1", **{name: seeded(6, seed=len(name)).f1 for name in elsewhere}
    )
    frame = pd.concat([here, there], ignore_index=True)
    page = report(StrepModel(frame))
    page.get_by_role("button", name="Quality 2").click()
    slider(page, "f1").fill("80")
    expect(slider(page, "f1")).to_have_value("80")
    page.get_by_label("Dataset", exact=True).select_option("d1")
    expect(shares(page).first).to_have_text("50 %")

    weights = json.loads(download(page, "Settings as JSON").read_text())["weights"]
    before, after = (score(frame, weights=own).table for own in (None, weights))
    moved = (before.score - after.score).abs().groupby(before.dataset).max()
    assert moved["d1"] < 1e-5 < moved["d0"]


def test_handles_stay_where_they_were_put(report):
    page = report(StrepModel(seeded(6, datasets=2), weights={"quality": 70, "resources": 35}))
    expect(slider(page, "resources")).to_have_value("33")
    for position in ("97", "100", "2"):
        slider(page, "quality").fill(position)
        for dataset in ("d1", "d0"):
            page.get_by_label("Dataset", exact=True).select_option(dataset)
            expect(slider(page, "quality")).to_have_value(position)
            expect(slider(page, "resources")).to_have_value("33")


def test_the_sliders_say_why_a_property_has_no_share(report):
    frame = seeded(8).assign(f1=0.5, params_m=7.0)
    page = report(StrepModel(frame, groups={"params_m": "complexity"}))
    expect(slider(page, "complexity")).to_be_disabled()
    expect(page.locator(".strep-slider-head").first).to_contain_text("1 of 2 counted")
    page.get_by_role("button", name="Each property").click()
    why = page.locator(".strep-properties").first.get_by_text("Every method has the same value")
    expect(why).to_be_visible()
    slider(page, "f1").fill("50")
    expect(why).to_be_hidden()
    expect(shares(page)).to_have_text(
        ["67 %", "33 %", "33 %", "33 %", "17 %", "17 %", "0 %", "0 %"]
    )


@pytest.mark.filterwarnings("ignore:No resource property")
def test_a_lone_group_has_sliders_only_for_its_properties(report):
    frame = seeded(8)[["model", "accuracy", "f1"]]
    page = report(score(frame))
    expect(page.get_by_role("slider")).to_have_count(2)
    for name, other in (("f1", "accuracy"), ("accuracy", "f1")):
        slider(page, name).fill("50")
        slider(page, other).fill("0")
        expect(leader(page)).to_have_text(frame.model[frame[name].idxmax()])

    page = report(score(frame.assign(**{f"task{n}_f1": seeded(8, seed=n).f1 for n in (1, 2, 3)})))
    expect(page.get_by_role("slider")).to_have_count(0)
    page.get_by_role("button", name="Each property").click()
    expect(page.get_by_role("slider")).to_have_count(5)


@pytest.mark.filterwarnings("ignore:No resource property")
def test_a_lone_property_has_a_slider_only_to_get_its_weight_back(report):
    lone = five().drop(columns="latency_ms").assign(dataset="lone")
    page = report(score(pd.concat([five().assign(dataset="both"), lone], ignore_index=True)))
    dataset = page.get_by_label("Dataset", exact=True)
    dataset.select_option("lone")
    expect(page.get_by_text("Accuracy has all the weight.")).to_be_visible()
    expect(page.get_by_role("slider")).to_have_count(0)
    expect(page.get_by_text("The strips show")).to_be_hidden()
    expect(options(page).get_by_label("Aggregate")).to_be_hidden()

    page.get_by_role("button", name="Resources only").click()
    expect(verdict(page)).to_contain_text("Raise a slider")
    slider(page, "accuracy").fill("10")
    expect(leader(page)).to_have_text("large")
    expect(slider(page, "accuracy")).to_be_visible()


def test_the_strips_say_who_wins_where(report):
    page = report(score(five(), scale="ratio"))
    # fast: (2/3) q + (1 - q); small: 0.9 q + (1 - q) / 2. They meet at q = 15/22.
    strip = page.locator(".strep-track").first
    ranges = strip.locator("span")
    expect(ranges.first).to_have_attribute("title", "fast wins from 0 % to 68 %")
    expect(ranges.last).to_have_attribute("title", "large wins from 82 % to 100 %")
    expect(strip.locator("b, i")).to_contain_text(["fast", "large"])
    for part in ranges.all():
        winner, box = part.get_attribute("title").split()[0], part.bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] - 9)
        expect(leader(page)).to_have_text(winner)
        expect(strip.locator("b")).to_have_text(winner)


def test_the_strips_name_the_leader_whole_and_show_no_scrap_of_another(report):
    names = [f"convolutional_net_{size}" for size in ("tiny", "base", "huge")]
    table = pd.DataFrame({"model": names, "accuracy": [0.3, 0.7, 0.9], "energy_kwh": [1, 1.25, 4]})
    page = report(StrepModel(table, scale="ratio"))
    strip = page.locator(".strep-track").first
    expect(strip.locator("b")).to_have_text(names[1])
    slider(page, "quality").fill("100")
    expect(strip.locator("b, i")).to_have_text([names[2]])
    fits = "all => all.every(own => own.scrollWidth <= own.clientWidth)"
    assert strip.locator("b, i").evaluate_all(fits)
