"""The first screen: few controls, and one method that every part names."""

import numpy as np
import pandas as pd
import pytest
from parts import SETUP, leader, options, picks, rows, slider, verdict
from playwright.sync_api import expect
from samples import five, seeded
from sweeps import in_use

from strep_widgets import StrepModel, score

CONTROLS = """root => [...root.querySelectorAll("button, input, select, summary, a[href]")]
    .filter(own => own.checkVisibility({ visibilityProperty: true }) && !own.closest("tbody"))
    .map(own => own.ariaLabel ?? own.textContent)"""


def repeated(frame):
    random = np.random.default_rng(0)
    runs = [frame.assign(seed=seed) for seed in range(3)]
    table = pd.concat(runs, ignore_index=True)
    return table.assign(accuracy=table.accuracy + random.normal(0, 0.01, len(table)))


def with_everything():
    """Datasets, environments, repeats, gaps, attributes, links and a third group."""
    table = repeated(seeded(30, datasets=3, environments=2, holes=0.03))
    number = table.model.str[1:].astype(int)
    table = table.assign(
        params_m=1.0 + number % 7, gflops=2.0 + number % 5, url="https://example.org/" + table.model
    )
    model = StrepModel(
        table.assign(optimizer=np.where(number % 2, "adam", "sgd")),
        groups={"params_m": "complexity", "gflops": "complexity"},
        color="optimizer",
    )
    return in_use(model, listed=["optimizer"])


@pytest.mark.parametrize(
    ("model", "most"),
    [
        (lambda: StrepModel(five().head(1)), 14),
        (lambda: StrepModel(five()), 20),
        (lambda: StrepModel(seeded(500, holes=0.05)), 20),
        (with_everything, 24),
    ],
    ids=["one method", "five methods", "many methods", "everything"],
)
def test_the_first_screen_has_few_controls(report, model, most):
    page = report(model(), width=1440)
    controls = page.locator(".strep-explorer").evaluate(CONTROLS)
    assert len(controls) <= most, controls


def names_everywhere(page, name):
    expect(leader(page)).to_have_text(name)
    expect(verdict(page).locator("b").first).to_have_text(name)
    expect(picks(page).first).to_contain_text(name)
    expect(page.locator(".strep-track b")).to_have_text([name] * 2)
    expect(page.locator(".strep-label")).to_contain_text(name)
    expect(page.locator(".strep-label")).to_contain_text("Rank 1 of")
    expect(page.locator(".strep-details .strep-heading b")).to_have_text(name)
    expect(page.locator(".strep-star-key .strep-name").first).to_have_text(name)


def test_every_part_names_rank_one_also_after_a_limit_or_a_filter(report):
    page = report(score(five()))
    names_everywhere(page, "medium")
    page.get_by_label("Add a limit").select_option("Latency")
    page.keyboard.type("3\n")
    names_everywhere(page, "small")
    rows(page).first.click()
    page.get_by_role("button", name="Remove", exact=True).click()
    page.mouse.move(0, 0)
    names_everywhere(page, "fast")


def test_one_switch_gives_the_papers_ranking_and_folded_rules_stay_in_sight(report):
    page = report(score(five()))
    paper = page.get_by_role("switch", name="As in the paper")
    paper.check()
    expect(rows(page).first).to_contain_text("fast0.833")
    paper.uncheck()
    names_everywhere(page, "medium")
    options(page).get_by_label("Scale").select_option("Percentile")
    expect(paper).not_to_be_checked()
    expect(page.locator(".strep-more > summary")).to_contain_text("percentile")


def test_a_filter_that_leaves_nobody_draws_no_star_and_keeps_the_limits_name(report):
    page = report(
        StrepModel(
            seeded(5, datasets=2).query("dataset == 'd0' or model != 'm0'"),
            limits={"accuracy": (0.1, None)},
        )
    )
    rows(page).filter(has_text="m0").click()
    page.get_by_role("button", name="Keep only").click()
    page.get_by_label("Dataset", exact=True).select_option("d1")
    expect(verdict(page)).to_have_text("d1: The filters leave no method here.")
    expect(page.locator(".strep-status:visible")).to_have_count(0)
    expect(page.locator(".strep-limit-name")).to_have_text("Accuracy (%)")
    expect(page.locator(".strep-star path")).to_have_count(0)
    expect(slider(page, "quality")).to_have_count(0)
    for empty in (".strep-scatter", ".strep-leaderboard"):
        expect(page.locator(empty).first).to_be_hidden()
    page.get_by_role("button", name="Compare all").click()
    expect(page.locator(".strep-surface")).to_be_visible()


def test_a_component_on_its_own_says_that_the_filters_leave_nobody(lab):
    table = """seeded(5, datasets=2).query("dataset == 'd0' or model != 'm0'")"""
    model = f"model = StrepModel({table}, filters={{'model': ['m0']}})"
    page = lab(f"{SETUP}\n{model}\nTradeoffScatter(model)").page
    page.get_by_label("Dataset", exact=True).select_option("d1")
    expect(page.get_by_text("The filters leave no method here.")).to_have_count(1)
    page.get_by_role("button", name="Compare all").click()
    expect(page.locator(".strep-surface")).to_be_visible()


def test_the_marks_of_noise_leave_no_gap(report):
    """`steady` is surely behind the leader, and `shaky`, below it, may be ahead of both."""
    frame = pd.DataFrame(
        {
            "model": ["leader", "steady", "shaky", "far"],
            "accuracy": [0.9, 0.89, 0.88, 0.5],
            "accuracy_std": [0.0001, 0.0001, 0.05, 0.0001],
        }
    )
    page = report(score(frame))
    expect(rows(page).locator("td:first-child")).to_have_text(["≈ 1", "≈ 2", "≈ 3", "4"])


def test_a_lead_that_no_single_rival_threatens_is_marked_as_the_sentence_says(report):
    frame = pd.DataFrame({"model": list("abcdefg"), "accuracy": 0.86 - np.arange(7) / 1e4})
    frame = frame.assign(accuracy_std=0.018)
    frame.loc[0, ["accuracy", "accuracy_std"]] = 0.9, 0.0001
    page = report(score(frame))
    expect(page.locator(".strep-sure")).to_contain_text("may rank as low as 2")
    expect(rows(page).locator("td:first-child")).to_have_text(["≈ 1", "≈ 2", *"34567"])
    expect(page.get_by_text("≈ order not certain")).to_be_visible()


def test_among_many_qualities_their_score_goes_up(report):
    random = np.random.default_rng(0)
    tasks = {f"task{n}_accuracy": random.uniform(0.5, 0.9, 5) for n in range(6)}
    many = five().drop(columns="accuracy").assign(dataset="many", **tasks)
    table = pd.concat([five().assign(dataset="one"), many], ignore_index=True)
    assert StrepModel(many).y == "quality_score"
    page = report(StrepModel(table, current_dataset="one"))
    page.get_by_label("Dataset", exact=True).select_option("many")
    expect(page.get_by_label("Up", exact=True).locator(":checked")).to_have_text("Quality score")


def test_failed_runs_are_marked(report):
    table = repeated(five()).astype({"latency_ms": object})
    table.loc[1, "latency_ms"] = "timeout"
    page = report(StrepModel(table))
    marked = rows(page).filter(has=page.get_by_role("img", name="1 of 3 runs failed"))
    expect(marked.locator(".strep-method")).to_have_text(["small"])
    expect(page.locator(".strep-leaderboard .strep-legend")).to_contain_text("failed runs")
