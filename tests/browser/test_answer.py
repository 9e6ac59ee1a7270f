"""The shortlist, the verdict, filters and the report's first screen."""

import re

import numpy as np
import pandas as pd
from parts import leader, methods, picks, rows, slider, tab, verdict
from playwright.sync_api import expect
from samples import five, seeded

from strep_widgets import StrepModel, analysis, score

PYTHON = re.compile(r"\b[a-z_]+=[\w'{(\[]|Property\(|StrepExplorer|analysis\.|model\.[a-z]")


def typed(field, text):
    field.fill(text)
    field.press("Enter")


def test_the_shortlist_follows_the_sliders_limits_and_tolerance(report):
    page = report(score(five()))
    expect(picks(page)).to_have_text(
        [
            "◆▼Best quality and cheapest within 1 %largeAccuracy 90.0 %, latency 20.0 ms",
            "★Best valuemedium5 points less accuracy, 4 times lower latency",
        ]
    )
    expect(verdict(page)).to_have_text(
        "medium is the best value. fast leads the scores by being cheap: it rates D for quality, "
        "with 67 % of the best. Use the percentile scale"
    )
    expect(page.locator(".strep-label")).to_contain_text("Rank 3 of 5")
    picks(page).nth(1).click()
    expect(page.locator('tr[aria-selected="true"]')).to_contain_text("medium")

    tolerance = page.get_by_label("Tolerance", exact=True)
    typed(tolerance, "10,5")
    expect(picks(page).nth(2)).to_have_text(
        "▼Cheapest within 10.5 %small9 points less accuracy, 10 times lower latency"
    )
    page.get_by_label("Unit of the tolerance").select_option("points of accuracy")
    expect(tolerance).to_have_value("0.9")
    typed(tolerance, "5")
    expect(picks(page).nth(1)).to_contain_text("Best value and cheapest within 5 pointsmedium")
    typed(tolerance, "-1")
    expect(page.get_by_text("Type a number of 0 or more.")).to_be_visible()

    page.get_by_label("Add a limit").select_option("Latency")
    typed(page.get_by_label("latency_ms at most"), "12,5")
    expect(page.get_by_label("latency_ms at most")).to_have_value("12.5")
    expect(picks(page).first).to_contain_text("Best quality and best valuemedium")
    page.get_by_role("button", name="Resources only").click()
    expect(picks(page)).to_have_text(["▼CheapestfastLatency 1.00 ms"])

    page.get_by_role("button", name="Reset").click()
    page.get_by_role("button", name="Use the percentile scale").click()
    expect(page.get_by_role("button", name="Percentile", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    table = score(five(), scale="percentile").table.sort_values("rank", kind="stable")
    expect(methods(page)).to_have_text(table.method.tolist())


def test_the_verdicts_claim_is_steady_and_says_what_was_varied(report):
    scores = score(five())
    won = analysis.robustness(scores)["win_share"].iloc[3]
    claim = f"82 % or more, and in {won * 100:.0f} % of 1,000 random weightings of both properties."
    page = report(scores)
    page.get_by_role("button", name="Quality only").click()
    expect(verdict(page)).to_contain_text("large has the best quality")
    expect(verdict(page)).to_contain_text(f"while quality counts for {claim}")
    slider(page, "resources").press("ArrowRight")
    expect(verdict(page)).to_contain_text("large is the best value")
    expect(verdict(page)).to_contain_text(f"while quality counts for {claim}")


def test_filters_take_rows_out_and_put_them_back(report):
    frame = five().assign(family=list("aabbc"))
    filters = {"family": {"without": ["c"]}}
    page = report(StrepModel(frame, attributes=["family"], filters=filters))
    expect(page.locator(".strep-filters")).to_contain_text("Comparing 4 of 5 methods")
    page.get_by_role("button", name="Change the filter: without family c").click()
    page.get_by_role("checkbox", name="c", exact=True).check()
    expect(rows(page)).to_have_count(5)

    page.get_by_label("Filter by", exact=True).select_option("Latency")
    typed(page.get_by_label("Keep Latency at least"), "100")
    expect(page.get_by_text("That would leave no method to compare.")).to_be_visible()
    typed(page.get_by_label("Keep Latency at least"), "2")
    table = score(frame, filters={"latency_ms": (2, None)}).table.sort_values("rank")
    expect(methods(page)).to_have_text(table.method.tolist())
    expect(rows(page).first).to_contain_text(f"{table.score.iloc[0]:.3f}")
    page.keyboard.press("Escape")

    picks(page).first.click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(picks(page).first).to_contain_text("medium")
    rows(page).nth(0).click()
    rows(page).nth(1).click(modifiers=["Shift"])
    page.get_by_role("button", name="Keep only").click()
    expect(methods(page)).to_have_text(["small", "medium"])
    expect(page.locator(".strep-brief")).to_contain_text("2 chosen methods")
    page.get_by_role("button", name="Compare all").click()
    expect(rows(page)).to_have_count(5)


def test_a_limit_that_nobody_reports_and_notices_about_other_datasets(report):
    frame = seeded(6, datasets=2, environments=2)
    frame.loc[frame.dataset == "d1", "f1"] = np.nan
    frame.loc[(frame.dataset == "d1") & (frame.model == "m4"), "accuracy"] = np.nan
    page = report(StrepModel(frame, limits={"f1": (0.4, None)}, current_environments=["e1"]))
    page.get_by_role("button", name="Environments").click()
    page.get_by_role("button", name="Show all", exact=True).click()
    page.keyboard.press("Escape")
    expect(verdict(page)).to_have_text(re.compile("^d0, e1: "))
    notices = page.locator(".strep-notices li")
    expect(notices.last).to_contain_text("Elsewhere in the table: Left out 2 rows")

    page.get_by_label("Dataset", exact=True).select_option("d1")
    expect(notices.first).to_have_text(re.compile(r"^Left out 2 rows.* Here that concerns m4\.$"))
    expect(verdict(page)).to_contain_text("F1 is not reported here")
    page.get_by_role("button", name="Lift the limit").click()
    expect(rows(page).first.locator("td").first).to_have_text("1")


def test_a_restated_cost_can_be_dropped_and_reset_brings_the_published_settings(report):
    frame = five().assign(latency_ms=[1.3, 2.7, 5.1, 20.9, 10.3])
    frame = frame.assign(energy_j=0.065 * frame.latency_ms, size_mb=[9, 1, 2, 3, 4.0])
    page = report(StrepModel(frame, weights={"quality": 85, "resources": 15}, tolerance=0.1))
    published = page.locator(".strep-brief").inner_text()
    page.locator(".strep-notices summary").click()
    page.get_by_role("button", name=re.compile("^Drop ")).click()
    page.get_by_role("button", name="Resources 3").click()
    expect(page.locator(".strep-properties .strep-share")).to_have_text(["8 %", "0 %", "8 %"])
    slider(page, "quality").fill("5")
    typed(page.get_by_label("Tolerance", exact=True), "3")
    expect(page.locator(".strep-brief")).to_contain_text("under your own settings")
    page.get_by_role("button", name="Reset").click()
    expect(page.locator(".strep-share").first).to_have_text("85 %")
    expect(page.get_by_label("Tolerance", exact=True)).to_have_value("10")
    expect(page.locator(".strep-brief")).to_have_text(published, use_inner_text=True)


def test_a_lead_within_the_noise_is_called_so(report):
    runs = pd.concat([five().assign(seed=seed) for seed in range(5)], ignore_index=True)
    runs.loc[runs.model == "medium", "accuracy"] = [0.86, 0.93, 0.87, 0.92, 0.895]
    runs["latency_ms"] *= 1 + 0.001 * runs.seed
    page = report(score(runs))
    expect(picks(page).first).to_contain_text("Its lead over medium is within the noise")


def test_the_first_screen_of_a_phone_speaks_of_all_datasets_and_holds_no_python(report):
    frame = pd.concat([five().assign(dataset=f"set {i}") for i in range(7)], ignore_index=True)
    frame.loc[[2, 7], "accuracy"] = [0.55, np.nan]  # medium fails on two of them
    page = report(score(frame), width=390, height=700)
    brief = page.locator(".strep-brief")
    expect(brief.get_by_role("heading")).to_have_text("medium")
    expect(brief).to_contain_text("on 5 of 7 datasets")
    expect(brief).to_contain_text("typically keeps 94 % of the quality")
    expect(brief).to_contain_text("At worst it keeps 61 %, on set 0")
    expect(brief).to_contain_text("5 methods on 7 datasets. Quality: accuracy. Cost: latency.")
    expect(brief.locator("dd").last).to_be_in_viewport(ratio=1)

    page.get_by_role("button", name="Show all 7").click()
    page.get_by_role("button", name="Explore set 6").click()
    expect(page.get_by_label("Dataset", exact=True).locator(":checked")).to_have_text("set 6")
    expect(leader(page)).to_have_text("fast")
    page.locator(".strep-notices summary").click()
    page.get_by_text("What the terms mean").click()
    for name in page.get_by_role("tab").all_text_contents():
        expect(tab(page, name)).not_to_contain_text("Working it out")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert PYTHON.findall(page.locator("main").inner_text()) == []


def test_equal_methods_are_not_passed_off_as_a_choice(report):
    page = report(score(five().assign(accuracy=0.5, latency_ms=2.0)))
    expect(verdict(page)).to_have_text("All 5 methods tie.")
    expect(page.locator(".strep-brief")).to_contain_text("4 other methods are exactly as good")


def test_keys_go_on_from_the_row_that_was_clicked(report):
    page = report(score(five()))
    rows(page).nth(2).click()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(rows(page).nth(3)).to_have_attribute("aria-selected", "true")


def test_a_report_claims_no_lead_for_a_lone_method(report):
    page = report(score(seeded(3, datasets=2), filters={"model": ["m1"]}))
    expect(page.locator(".strep-brief")).to_contain_text("The only method on both datasets")
    expect(page.locator(".strep-brief")).to_contain_text("nothing to compare it with")
