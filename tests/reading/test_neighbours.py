"""Headers whose words mislead, and what the columns beside them show."""

import pytest

from strep_widgets import StrepError, score

SCORES = """model,Alpine,Bog,Coast,Dune,{}
a,61.5,48.2,57.1,44.9,{}
b,72.3,55.9,52.8,63.2,{}
c,66.1,41.7,69.4,50.6,{}"""


@pytest.fixture
def markdown(tmp_path):
    def read(*rows):
        rule = "|-" * (rows[0].count("|") + 1) + "|"
        path = tmp_path / "table.md"
        path.write_text("\n".join([f"|{rows[0]}|", rule, *(f"|{row}|" for row in rows[1:])]))
        return score(path)

    return read


@pytest.mark.parametrize(
    "header",
    [
        *("Ctx. Zorp", "Zorp_OS", "CMedQA", "DIV2K", "20% Noise", "N=4", "Zorp (9 classes)"),
        *("Zorp (16 kHz)", "Zorp_WS", "GLM Flash", "probability_and_zorps"),
    ],
)
def test_among_scores_a_stray_word_makes_no_setting_and_no_cost(csv, header):
    found = csv(SCORES.format(header, 52.5, 64.5, 52.5)).schema.properties[header]
    assert (found.group, found.better) == ("quality", "higher")


@pytest.mark.parametrize("header", ["dropout", "zorp_threshold", "param_zorp", "temperature"])
def test_a_setting_of_the_same_size_stays_one(csv, header):
    assert header not in csv(SCORES.format(header, 52.5, 64.5, 52.5)).schema.properties


def test_whole_scores_are_known_by_their_first_word(csv):
    scores = csv("model,Z-Web,Z-Sea,Z-Game\na,61.5,48.2,58\nb,72.3,55.9,54\nc,66.1,41.7,63")
    assert [*scores.schema.properties] == ["Z-Web", "Z-Sea", "Z-Game"]


def test_what_has_a_spread_was_measured(csv):
    scores = csv("model,C,L\na,97.7 ± 0.4,64.3 ± 0.9\nb,98.6 ± 0.1,64.9 ± 0.9")
    assert [*scores.schema.properties] == ["C", "L"]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("model,MLS Dev,VoxPopuli,Zorp\na,3.9,12.5,6.1\nb,3.4,11.2,5.2", "lower?"),
        ("model,de_fleurs,fr_mls,it_zorp\na,3.9,12.5,6.1\nb,3.4,11.2,5.2", "lower?"),
        ("model,ETTh1,Weather,Zorp\na,0.39,0.25,0.61\nb,0.41,0.22,0.52", "lower?"),
        ("model,Weather,Traffic,Zorp\na,91.2,88.5,86.1\nb,93.4,87.2,85.2", "higher?"),
        ("model,Cora,Concrete,Zorp\na,31.2,28.5,26.1\nb,33.4,27.2,25.2", "higher?"),
    ],
)
def test_on_some_datasets_it_is_usual_to_report_an_error(csv, directions, table, expected):
    assert {*directions(csv(table)).values()} == {expected}


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("model,D=10,D=20\na,7.4,9.3\nb,82.8,123.1", ("resources", "lower")),
        ("model,Alpine,Bog\na,7.4,9.3\nb,82.8,93.1", ("quality", "higher")),
        ("model,Alpine,Bog\nrandom,7.4,9.3\nDQN,82.8,123.1", ("quality", "higher")),
        ("model,dev,test\na,4.3,4.9\nb,5.1,5.6", ("quality", "lower")),
        ("model,w/ cache,w/o cache\na,0.71,0.74\nb,0.66,0.69", ("quality", "higher")),
    ],
)
def test_the_size_of_nameless_values_gives_a_guess(csv, table, expected):
    found = csv(table).schema.properties.values()
    assert {(one.group, one.better, one.guessed) for one in found} == {(*expected, True)}


def test_runs_with_a_metric_for_each_dataset_keep_their_costs(csv):
    scores = csv(
        "run_id,model,contest,metric,value,runtime\n"
        "r1,a,x,auc,.91,12.5\nr2,b,x,auc,.93,30.1\nr3,a,y,rmse,3.1,8.2\nr4,b,y,rmse,2.9,19.4"
    )
    assert scores.schema.dataset == ("contest",)
    assert scores.measurements["runtime"].tolist() == [12.5, 30.1, 8.2, 19.4]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Time to train speedup", ("resources", "higher")),
        ("Weak scaling - FP32", ("resources", "higher")),
        ("cycl./map", ("resources", "lower")),
        ("速度 (毫秒)", ("resources", "lower")),
        ("Top-20 (us)", ("quality", "higher")),
        ("ceval-test-other", ("quality", "higher")),
        ("accuracy w/ KV cache", ("quality", "higher")),
        ("SE PESQ ↑", ("quality", "higher")),
    ],
)
def test_the_word_that_names_the_measurement(csv, header, expected):
    found = csv(f"model,{header}\na,3.5\nb,4.25").schema.properties[header]
    assert (found.group, found.better) == expected


def test_a_margin_is_the_spread_of_its_mean(csv):
    scores = csv("model,tps_mean,tps_margin\na,19498,539\nb,19792,636")
    assert scores.schema.ignored == {"tps_margin": "the spread of 'tps_mean'"}


def test_the_size_of_a_scenario_is_no_cost(csv):
    rows = "easy,10,a,.9\neasy,10,b,.8\nhard,14,a,.5\nhard,14,b,.6"
    assert [*csv(f"scenario,size,method,accuracy\n{rows}").schema.properties] == ["accuracy"]


def test_a_range_is_pointed_out(csv, notices):
    scores = csv("model,accuracy,RTF\na,0.7,0.05-0.1\nb,0.8,0.1-0.2")
    assert notices(scores)["several_numbers"].columns == ("RTF",)


def test_a_metrics_name_may_follow_the_number(csv):
    scores = csv("model,test-clean\na,4.2 % WER\nb,3.7 % WER\nc,4.0 %")
    assert scores.measurements["test-clean"].tolist() == [4.2, 3.7, 4.0]


@pytest.mark.parametrize(
    "rows", [(" |Accuracy", "oak|91.9", "elm|93.0"), ("Accuracy| ", "91.9|oak", "93.0|elm")]
)
def test_one_measurement_beside_names_with_no_header(markdown, rows):
    scores = markdown(*rows)
    assert scores.table.set_index("method")["rank"].to_dict() == {"oak": 2, "elm": 1}


@pytest.mark.parametrize(
    ("rows", "methods"),
    [
        ((" |acc|Arch.", "oak|71.2|CNN", "elm|73.1|CNN", "ash|70.4|ViT"), ["oak", "elm", "ash"]),
        ((" |Way|acc", "(a)|oak|71.2", "(b)|elm|73.1"), ["oak", "elm"]),
        (("Models/Tasks|acc|F1", "oak|71.2|60.1", "elm|73.1|62.2"), ["oak", "elm"]),
        (("Size|English model|acc", "tiny|t.en|71.2", "base|b.en|73.1"), ["tiny", "base"]),
        (("Assay ID|oak|elm", "A4|.28|.31", "B7|.52|.48", "C1|.14|.26"), ["oak", "elm"]),
        (("Estimators:|oak|elm", "Adiac|.28|.31", "Beef|.52|.48"), ["oak", "elm"]),
        (("Model Configuration|acc|Main Technique", "oak|.7|deep", "elm|.8|wide"), ["oak", "elm"]),
        (("model|dataset|field|acc", "oak|x|sea|71.2", "oak|y|air|73.1"), ["oak"]),
        (
            ("Metric|oak|elm", "F1|.7|.8", "MAE|3.1|2.2", "Mood|good|bad", "Pace|slow|fast"),
            ["oak", "elm"],
        ),
    ],
)
def test_what_names_the_methods(markdown, rows, methods):
    assert markdown(*rows).table["method"].unique().tolist() == methods


def test_a_list_table_is_refused_by_name(tmp_path):
    path = tmp_path / "table.rst"
    path.write_text(".. list-table::\n\n   * - Name\n     - F1\n   * - oak\n     - 0.71\n")
    with pytest.raises(StrepError, match="list-table"):
        score(path)


def test_a_switch_is_no_dataset(markdown):
    rows = ("S|❌|71.2", "S|✅|72.1", "B|❌|75.3", "B|✅|76.4")
    for header in ("model|registers|acc", "model|with registers|acc"):
        assert markdown(header, *rows).schema.dataset == ()


def test_methods_in_the_header_keep_their_spreads(csv):
    scores = csv("metric,rf_mean,rf_std,xgb_mean,xgb_std\nauc,.57,.05,.55,.04\nmae,3.1,.2,2.9,.3")
    assert scores.table["method"].tolist() == ["rf", "xgb"]
    assert scores.measurements["auc"].tolist() == [0.57, 0.55]
    assert scores.schema.ignored["auc std"] == "the spread of 'auc'"
