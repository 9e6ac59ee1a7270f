"""What `strep-widgets rank` prints."""

import json

import pytest
from samples import five

from strep_widgets import StrepModel, Workload, analysis


def test_it_prints_the_answer_above_the_leaderboard(command):
    status, text, _ = command("rank a.csv --top 2", a=five())
    assert status == 0 and "poor" not in text and "bold" not in text
    assert text.startswith(
        "medium is the best value: it keeps 94 % of the best quality at 4 times lower cost.\n"
        "There was one run each, so chance is not ruled out.\n\n"
        "Best value: medium\n"
        "  Against the best quality: 5 points less accuracy, 4 times lower latency\n"
        "Best quality and cheapest within 1 %: large\n"
        "  Accuracy 90.0 %, latency 20.0 ms\n\n"
        "Rank  Method"
    )
    assert "\n   1  medium " in text
    markdown = command("rank a.csv -f markdown")[1]
    assert markdown.startswith("medium is the best value")
    assert "\n- **Best value:** medium" in markdown and "| 1 | medium |" in markdown


def test_another_scale_ranks_the_table_and_is_told_from_the_recommendation(command):
    text = command("rank a.csv --scale ratio", a=five())[1]
    assert text.startswith("medium is the best value")
    assert (
        "On the paper's ratio scale, fast ranks first instead." in text and "\n   1  fast " in text
    )
    [found] = json.loads(command("rank a.csv --scale ratio -f json")[1])["comparisons"]
    assert (found["recommended"], found["leaderboard"][0]["method"]) == ("medium", "fast")


def test_a_workload_comes_from_a_settings_file(command):
    model = StrepModel(five(), workload=Workload(1e6, price_per_hour=2))
    model.save_settings("settings.json")
    text = command("rank a.csv --settings settings.json", a=five())[1]
    assert "  Saves $3,000 a year against the best quality" in text and "busy time only" in text
    [found] = json.loads(command("rank a.csv --settings settings.json -f json")[1])["comparisons"]
    money = analysis.yearly(model.scores, model.workload).set_index("method")["money"]
    for pick in found["shortlist"]:
        assert pick["yearly"]["money"] == pytest.approx(money[pick["method"]])
        assert pick["yearly"]["kwh"] is None
