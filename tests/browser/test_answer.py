"""The shortlist, the verdict, filters and the report's first screen."""

import re

import numpy as np
import pandas as pd
import pytest
from parts import (
    SETUP,
    download,
    leader,
    methods,
    options,
    picks,
    rows,
    slider,
    tab,
    tab_names,
    verdict,
)
from playwright.sync_api import expect
from samples import five, seeded

from strep_widgets import Property, StrepModel, Workload, analysis, datasets, export, score

PYTHON = re.compile(r"\b[a-z_]+=[\w'{(\[]|Property\(|StrepExplorer|analysis\.|model\.[a-z]")


def typed(field, text):
    field.fill(text)
    field.press("Enter")


def brief(page):
    return page.locator(".strep-brief")


def seeds(count=5):
    runs = pd.concat([five().assign(seed=seed) for seed in range(count)], ignore_index=True)
    return runs.assign(latency_ms=runs.latency_ms * (1 + 1e-5 * runs.seed))


def test_the_answer_follows_the_sliders_limits_and_tolerance(report):
    page = report(score(five()))
    expect(picks(page)).to_have_text(
        [
            "★Best valuemediumAgainst the best quality: 5 points less accuracy, "
            "4 times lower latency",
            "◆Best quality and cheapest within 1 %largeAccuracy 90.0 %, latency 20.0 ms",
        ]
    )
    expect(verdict(page)).to_have_text(
        "medium is the best value: it keeps 94 % of the best quality at 4 times lower cost. "
        "It stays the best value while quality counts for 48 to 58 %. "
        "There was one run each, so chance is not ruled out."
    )
    picks(page).nth(1).click()
    expect(page.locator('tr[aria-selected="true"]')).to_contain_text("large")
    picks(page).nth(1).click()

    tolerance = options(page).get_by_label("Tolerance", exact=True)
    typed(tolerance, "10,5")
    expect(picks(page).nth(2)).to_contain_text("Cheapest within 10.5 %small")
    page.get_by_label("Unit of the tolerance").select_option("points of accuracy")
    expect(tolerance).to_have_value("0.9")
    typed(tolerance, "0.0009")
    assert tolerance.evaluate("field => field.scrollWidth <= field.clientWidth")
    typed(tolerance, "5")
    expect(picks(page).first).to_contain_text("Best value and cheapest within 5 points in accuracy")
    typed(tolerance, "-1")
    expect(page.get_by_text("Type a number of 0 or more.")).to_be_visible()

    page.get_by_label("Add a limit").select_option("Latency")
    typed(page.get_by_label("latency_ms at most"), "2,5")
    expect(verdict(page)).to_contain_text("small is the best value of the 2 within the limits")
    expect(picks(page).first).to_contain_text("latency 2.00 ms")
    expect(page.locator(".strep-label")).to_contain_text(re.compile("small.*Rank 1 of 2", re.S))
    page.get_by_role("button", name="Resources only").click()
    expect(picks(page)).to_have_text(["▼CheapestfastLatency 1.00 ms"])


def test_another_scales_leader_is_named_with_the_way_back(report):
    page = report(score(five(), scale="ratio"))
    expect(leader(page)).to_have_text("fast")
    expect(brief(page).get_by_role("heading")).to_have_text("medium")
    for part in (verdict(page), brief(page)):
        expect(part).to_contain_text("On the paper's ratio scale, fast ranks first instead.")
    page.get_by_role("button", name="Back to the balanced scale").click()
    expect(leader(page)).to_have_text("medium")
    expect(verdict(page)).not_to_contain_text("instead")
    expect(verdict(page)).to_be_focused()


def test_gaps_and_failed_runs_weaken_the_answer(report):
    runs = seeds(3).assign(f1=[0.5, np.nan, 0.84, 0.85, 0.4] * 3).astype({"accuracy": object})
    runs.loc[3, "accuracy"] = "timeout"
    runs.loc[runs.model == "small", "latency_ms"] = 1.0
    page = report(score(runs))
    for part in (verdict(page), brief(page)):
        expect(part).to_contain_text("1 of 3 runs failed, which may flatter it.")
        expect(part).to_contain_text("Its lead rests on a gap: small does not report F1")
    for part in (picks(page).first, page.locator(".strep-details")):
        expect(part).to_contain_text("1 of 3 runs failed")


def test_the_details_say_what_it_takes_to_win(report):
    scores = score(five())
    page = report(scores)
    to_win = page.locator(".strep-to-win")
    expect(to_win).to_be_hidden()
    rows(page).filter(has_text="fast").click()
    accuracy, latency = analysis.to_win(scores, "fast").itertuples()
    assert np.isnan(latency.needed)
    points = 100 * (accuracy.needed - accuracy.now)
    expect(to_win).to_have_text(f"It would be first with {points:.2g} points more accuracy.")
    rows(page).filter(has_text="large").click()
    change = -100 * analysis.to_win(scores, "large").relative.iloc[1]
    expect(to_win).to_contain_text(f" {change:.2g} % lower latency.")


def test_a_unit_is_not_said_twice(report):
    compute = Property(group="resources", better="lower", unit="GFLOP", label="GFLOPs")
    frame = five()[["model", "accuracy"]].assign(compute=[0.5, 1, 2, 8.37, 4])
    page = report(score(frame, properties={"accuracy": Property(), "compute": compute}))
    picks(page).nth(1).click()
    expect(picks(page).nth(1)).to_contain_text("Accuracy 90.0 %, 8.37 GFLOP")
    expect(page.locator(".strep-measurements tr").last.locator("td").first).to_have_text("8.37")


def test_a_reader_enters_traffic_and_prices_and_none_is_assumed(report):
    page = report(score(five().assign(energy_j=[1, 3.6, 8, 39.6, 30.0])))
    expect(page.get_by_label("Requests a day")).to_be_hidden()
    fields = options(page).get_by_role("group", name="Yearly cost")
    typed(fields.get_by_label("Requests a day"), "1,000,000")
    expect(picks(page).first).to_contain_text("Saves 3,200 kWh a year against the best quality")
    expect(page.locator(".strep-shortlist")).to_contain_text("counting busy time only")
    typed(fields.get_by_label("Price of an hour"), "2")
    typed(fields.get_by_label("Grams of CO₂ a kWh"), "400")
    expect(brief(page)).to_contain_text("saves 3,200 kWh, 1,300 kg of CO₂ and $3,000 a year")
    expect(page.locator(".strep-details")).to_contain_text("Costs 510 hours, 810 kWh, 320 kg")
    typed(fields.get_by_label("Requests a day"), "")
    expect(picks(page).first).not_to_contain_text("a year")


def test_a_reports_reader_changes_the_requests(report):
    page = report(StrepModel(five(), workload=Workload(1e6, price_per_hour=2, currency="€")))
    expect(brief(page)).to_contain_text("it saves €3,000 a year against the best quality")
    typed(brief(page).get_by_label("Requests a day"), "2e6")
    expect(picks(page).first).to_contain_text("Saves €6,100 a year")
    typed(brief(page).get_by_label("Requests a day"), "")
    expect(brief(page)).to_contain_text("Type a number.")
    brief(page).get_by_role("button", name="Back to the published ones").click()
    expect(brief(page).get_by_label("Requests a day")).to_have_value("1 000 000")


def test_a_notebook_keeps_the_workload_and_reports_the_dataset_on_screen(lab, pages, tmp_path):
    notebook = lab(SETUP + "explorer = StrepExplorer(datasets.load('tabular'))\nexplorer")
    page = notebook.page
    typed(options(page).get_by_label("Requests a day"), "1e6")
    typed(page.get_by_label("Price of an hour"), "3")
    notebook.until("getattr(explorer.model.workload, 'price_per_hour', 0)", 3)
    page.get_by_label("Dataset", exact=True).select_option("digits")
    notebook.until("explorer.model.current_dataset", "digits")
    saving = picks(page).first.locator(".strep-pick-year")
    expect(saving).to_contain_text(re.compile(r"^Saves \$[\d,.]+ a year"))

    opened = pages()
    opened.goto(download(page, "Report as HTML").rename(tmp_path / "report.html").as_uri())
    expect(opened.locator("h1")).to_have_text("10 methods on digits")
    expect(brief(opened).get_by_role("heading")).to_have_text(leader(page).inner_text())
    expect(brief(opened)).to_contain_text(saving.inner_text(), ignore_case=True)


def test_a_filter_that_empties_the_dataset_is_named_as_the_cause(report):
    frame = pd.concat([five().assign(dataset=name) for name in "ab"], ignore_index=True)
    frame.loc[frame.dataset == "b", "latency_ms"] += 100
    page = report(score(frame, limits={"accuracy": (0.55, None)}))
    page.get_by_role("button", name="Filter").click()
    page.get_by_label("Filter by", exact=True).select_option("Latency")
    typed(page.get_by_label("Keep Latency at most"), "50")
    page.keyboard.press("Escape")
    page.get_by_label("Dataset", exact=True).select_option("b")
    expect(verdict(page)).to_have_text("b: The filters leave no method here.")
    expect(brief(page)).to_contain_text("Filtered: only Latency ≤ 50 ms")
    expect(page.get_by_text("The filters leave no method here.")).to_have_count(1)
    expect(page.locator("h1")).to_have_text("0 methods on b")
    assert "not reported" not in page.locator("main").inner_text()


def test_long_lists_are_searched_and_say_what_they_leave_out(report):
    page = report(score(seeded(200)))
    popup = page.locator(".strep-popup:visible")
    for opener, name in ((options(page), "Baseline"), (page, "Filter")):
        opener.get_by_role("button", name=name).click()
        expect(popup.locator(".strep-option")).to_have_count(150)
        expect(popup).to_contain_text("more; type to narrow")
        popup.get_by_role("searchbox").fill("none such")
        expect(popup).to_contain_text("No match")
        popup.get_by_role("searchbox").fill(" M19")
        expect(popup.locator(".strep-option")).to_have_count(11)
        popup.get_by_role("searchbox").press("Enter")
    expect(page.get_by_role("button", name="Baseline: m19")).to_be_visible()

    popup.get_by_role("button", name="Only m190").click()
    expect(methods(page)).to_have_text(["m190"])
    last = popup.get_by_role("checkbox", name="m190")
    last.click()
    expect(popup).to_contain_text("That would leave no method to compare.")
    expect(last).to_be_checked()
    popup.get_by_role("checkbox", name="m191").check()
    expect(methods(page)).to_have_count(2)


def test_filters_take_rows_out_and_put_them_back(report):
    frame = five()
    page = report(score(frame))
    page.get_by_role("button", name="Filter").click()
    page.get_by_label("Filter by", exact=True).select_option("Latency")
    typed(page.get_by_label("Keep Latency at least"), "100")
    expect(page.get_by_text("That would leave no method to compare.")).to_be_visible()
    typed(page.get_by_label("Keep Latency at least"), "2")
    table = score(frame, filters={"latency_ms": (2, None)}).table.sort_values("rank")
    expect(methods(page)).to_have_text(table.method.tolist())
    expect(rows(page).first).to_contain_text(f"{table.score.iloc[0]:.3f}")
    page.keyboard.press("Escape")

    picks(page).nth(1).click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.locator(".strep-shortlist")).not_to_contain_text("large")
    expect(page.locator(".strep-label")).to_contain_text("Rank 1 of 3")
    rows(page).nth(0).click()
    rows(page).nth(1).click(modifiers=["Shift"])
    page.get_by_role("button", name="Keep only").click()
    expect(methods(page)).to_have_count(2)
    expect(brief(page)).to_contain_text("2 chosen methods")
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
    expect(tab(page, "Environments")).to_contain_text("by mean score, limits aside.")
    notices = page.locator(".strep-notices li")
    expect(notices.last).to_contain_text("Elsewhere in the table: Left out 2 rows")

    page.get_by_label("Dataset", exact=True).select_option("d1")
    expect(notices.first).to_have_text(re.compile(r"^Left out 2 rows.* Here that concerns m4\.$"))
    expect(verdict(page)).to_contain_text("None of these methods reports F1")
    page.get_by_role("button", name="Lift the limit").click()
    expect(rows(page).first.locator("td").first).to_have_text("1")


def test_a_restated_cost_can_be_dropped_and_reset_brings_the_published_settings(report):
    frame = five().assign(latency_ms=[1.3, 2.7, 5.1, 20.9, 10.3])
    frame = frame.assign(energy_j=0.065 * frame.latency_ms, size_mb=[9, 1, 2, 3, 4.0])
    weights = {"quality": 85, "resources": 15}
    page = report(StrepModel(frame, weights=weights, tolerance=0.1, scale="ratio"))
    published = brief(page).inner_text()
    page.locator(".strep-notices summary").click()
    page.get_by_role("button", name=re.compile("^Drop ")).click()
    page.get_by_role("button", name="Resources 3").click()
    expect(page.locator(".strep-properties .strep-share")).to_have_text(["8 %", "0 %", "8 %"])
    slider(page, "quality").fill("5")
    typed(options(page).get_by_label("Tolerance", exact=True), "3")
    expect(brief(page)).to_contain_text("under your own settings")
    page.get_by_role("button", name="Reset").click()
    expect(page.locator(".strep-share").first).to_have_text("85 %")
    expect(page.get_by_label("Tolerance", exact=True)).to_have_value("10")
    expect(brief(page)).to_have_text(published, use_inner_text=True)


def test_a_lead_within_the_noise_is_called_so(report):
    runs = seeds()
    runs.loc[runs.model == "medium", "accuracy"] = [0.86, 0.93, 0.87, 0.92, 0.895]
    runs.loc[runs.model == "small", "accuracy"] = [0.81, 0.89, 0.82, 0.88, 0.85]
    page = report(score(runs))
    for part in (verdict(page), brief(page)):
        expect(part).to_contain_text("is within the noise, so it may be chance.")
    expect(picks(page).nth(1)).to_contain_text(re.compile("lead in quality over .* the noise"))


def test_a_report_is_about_the_dataset_on_screen_and_names_one_method(report):
    model = StrepModel(datasets.load("tabular"), current_dataset="digits")
    page = report(model)
    table = model.scores.table
    firsts = table[table["rank"] == 1].set_index("dataset").method
    for dataset in ("digits", "iris"):
        page.get_by_label("Dataset", exact=True).select_option(dataset)
        expect(brief(page).get_by_role("heading")).to_have_text(firsts[dataset])
        expect(page.locator("h1")).to_have_text(f"10 methods on {dataset}")
    named = [name for name in set(table.method) if name in brief(page).inner_text()]
    assert named == [firsts["iris"]]
    page.get_by_role("button", name="Overview of all 4 datasets").click()
    expect(page).to_have_title("10 methods on 4 datasets")
    expect(brief(page).locator("tbody b")).to_have_text(firsts.tolist())


def test_an_overview_with_no_favourite_speaks_of_each_choice(report):
    frame = pd.concat([five().assign(dataset=name) for name in "ab"], ignore_index=True)
    frame.loc[[0, 6], "accuracy"] = 0.99
    page = report(score(frame))
    page.get_by_role("button", name="Overview of all 2 datasets").click()
    expect(brief(page).get_by_role("heading")).to_have_text("It depends on the dataset")
    expect(brief(page)).to_contain_text("The choice for each dataset also has the best quality.")


def test_an_overview_marks_a_lead_on_gaps(report):
    whole = five().assign(f1=[0.5, 0.8, 0.84, 0.85, 0.4], latency_ms=[1, 2, 2, 20, 10])
    gaps = whole.assign(f1=whole.f1.mask(whole.model == "medium"))
    page = report(score(pd.concat([whole.assign(dataset="a"), gaps.assign(dataset="b")])))
    page.get_by_role("button", name="Overview of all 2 datasets").click()
    marked = brief(page).locator("tbody tr", has_text="rests on what rivals do not report")
    expect(marked.get_by_role("button")).to_have_text("b")


def test_a_report_says_how_many_methods_a_filter_removed(report):
    page = report(score(five(), filters={"latency_ms": (None, 6)}))
    expect(brief(page)).to_contain_text("3 methods.")
    expect(brief(page)).to_contain_text("without 2 methods")


@pytest.mark.parametrize("width", [390, 700])
def test_an_overview_fits_a_phone_and_holds_no_python(pages, tmp_path, width):
    frame = pd.concat([five().assign(dataset=f"set {i}") for i in range(7)], ignore_index=True)
    frame.loc[[2, 7], "accuracy"] = [0.55, np.nan]  # medium fails on two of them
    frame.loc[4, "latency_ms"] = 0
    frame["url"] = "https://example.org/" + frame.model
    page = pages(width=width, height=700)
    page.goto(export.to_html(score(frame), tmp_path / "report.html", overview=True).as_uri())
    expect(brief(page).get_by_role("heading")).to_have_text("medium")
    expect(brief(page)).to_contain_text("on 5 of 7 datasets")
    expect(brief(page)).to_contain_text("typically keeps 94 % of the best quality")
    expect(brief(page)).to_contain_text("At worst it keeps 61 %, on set 0")
    expect(brief(page)).to_contain_text("5 methods on 7 datasets. Quality: accuracy. Cost: latency")
    expect(brief(page).locator("dd").last).to_be_in_viewport(ratio=1)
    heights = [link.bounding_box()["height"] for link in page.locator(".strep-link:visible").all()]
    assert min(heights) >= (32 if width == 390 else 24)
    assert width > 390 or page.locator(".strep-others a").bounding_box()["height"] >= 32

    link = brief(page).get_by_role("button", name="about the data")
    notices = page.locator(".strep-notices")
    expect(notices.locator("summary")).to_contain_text(re.search(r"\d \w+", link.inner_text())[0])
    link.click()
    expect(notices.locator("li[data-warns]").first).to_be_in_viewport()

    page.get_by_role("button", name="Show all 7").click()
    page.get_by_role("button", name="Explore set 0").click()
    expect(page.get_by_label("Dataset", exact=True).locator(":checked")).to_have_text("set 0")
    expect(brief(page).get_by_role("heading")).to_have_text(leader(page).inner_text())
    page.get_by_text("What the terms mean").click()
    for name in tab_names(page) if width == 390 else ():
        expect(tab(page, name)).not_to_contain_text("Working it out")
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert PYTHON.findall(page.locator("main").inner_text()) == []


def test_equal_methods_are_not_passed_off_as_a_choice(report):
    page = report(score(five().assign(accuracy=0.5, latency_ms=2.0)))
    expect(verdict(page)).to_contain_text("All 5 methods tie.")
    expect(brief(page).get_by_role("heading")).to_have_text("A tie")


def test_keys_go_on_from_the_row_that_was_clicked(report):
    page = report(score(five()))
    rows(page).nth(2).click()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(rows(page).nth(3)).to_have_attribute("aria-selected", "true")


def test_a_report_claims_no_lead_for_a_lone_method(report):
    page = report(score(seeded(3, datasets=2), filters={"model": ["m1"]}))
    expect(brief(page)).to_contain_text("It is the only method, so there is nothing to compare.")
    expect(page.locator(".strep-pick-kinds").first).to_have_text("The only method")
    page.get_by_role("button", name="Overview").click()
    expect(brief(page)).to_contain_text("It is the only method on both datasets")
    expect(brief(page)).to_contain_text("nothing to compare it with")


def test_a_limit_that_empties_the_first_environment_leaves_one_answer(report):
    slow = five().assign(gpu="T4", latency_ms=five().latency_ms * 100)
    frame = pd.concat([slow, five().assign(gpu="A100")], ignore_index=True)
    page = report(StrepModel(frame, limits={"latency_ms": (None, 6)}))
    expect(leader(page)).to_have_text("medium")
    expect(page.locator(".strep-verdict")).to_contain_text("A100: medium is the best value")


def test_a_report_without_a_ranking_has_no_empty_heading(report):
    page = report(StrepModel(five(), limits={"latency_ms": (None, 0.1)}))
    expect(page.get_by_text("What was compared")).to_be_visible()
    expect(page.get_by_text("What it gives up")).to_be_hidden()
