import numpy as np
import pytest
from huggingface_hub import ModelCard
from markdown_it import MarkdownIt
from samples import HOSTILE, five, seeded

from strep_widgets import Results, StrepError, export, score


def test_huggingface_hub_reads_the_same_figures(tmp_path):
    frame = seeded(4, datasets=2, environments=2).assign(task="classification")
    frame.loc[1, "energy_kwh"], frame.loc[5, "energy_kwh"] = np.nan, 1e-7
    export.to_model_card(score(frame), "m1", tmp_path / "README.md")
    data = ModelCard.load(tmp_path / "README.md").data
    read = {
        (r.dataset_name, r.metric_config, r.metric_type): r.metric_value for r in data.eval_results
    }
    own = frame[frame.model == "m1"].set_index(["dataset", "environment"]).select_dtypes(float)
    assert read == own.stack().dropna().to_dict()
    assert data.model_name == "m1" and {r.task_type for r in data.eval_results} == {
        "classification"
    }
    assert "Latency (ms)" in {r.metric_name for r in data.eval_results}


def test_the_text_gives_results_resources_environment_and_rules():
    results = Results(five().assign(environment="A100"), _measured={"latency_ms": "estimated"})
    scores = score(results, scale="percentile", filters={"latency_ms": (None, 12)})
    text = export.to_model_card(scores, "small")
    for part in (
        "name: Latency (ms, estimated)",
        "### Environment: A100",
        "Rank 1 of 4. A is the best of these 4",
        "| Accuracy ↑ | 81.0 % | 85.0 % | B | reported |",
        "| Latency ↓ | ≈ 2.00 ms | 1.00 ms | B | estimated |",
        "Filter: only Latency ≤ 12 ms. Filter: without 1 method. Scale: percentile",
        "Self-reported, not certified",
    ):
        assert part in text


@pytest.mark.parametrize("name", [*HOSTILE[:4], "no", "1e3", "a\n---\nb: c", "!!python/name:x"])
def test_names_stay_text(name):
    frame = five().assign(model=[name, *"bcde"], dataset=name)
    card = ModelCard(export.to_model_card(score(frame, method="model", dataset="dataset"), name))
    assert card.data.model_name == card.data.eval_results[0].dataset_name == name
    assert "<img" not in MarkdownIt().render(card.text)


def test_where_narrows_it_and_mistakes_are_explained():
    scores = score(seeded(3, datasets=2)[1:])
    card = ModelCard(export.to_model_card(scores, "m1", where={"dataset": "d1"}))
    assert {r.dataset_name for r in card.data.eval_results} == {"d1"}
    with pytest.raises(StrepError, match="Unknown method 'm9'"):
        export.to_model_card(scores, "m9")
    with pytest.raises(StrepError, match="no evaluation in"):
        export.to_model_card(scores, "m0", where={"dataset": "d0"})


README = """---
license: mit  # as upstream
model-index:
- name: small
  results:
  - task: {type: image-classification}
    dataset: {name: unknown, type: leaves}
    metrics: [{type: bleu, value: 3}]
- name: other
  results: []

# Found by these:
tags: ['leaves']
---
# Small

## Evaluation

By hand.

---
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_readme_keeps_all_but_the_results_that_were_written_before(tmp_path, line_end):
    (path := tmp_path / "README.md").write_text(README, newline=line_end)
    export.to_model_card(score(five().assign(f1=[0.1, 0.777, 0.3, 0.4, 0.5])), "small", path)
    path.write_text(path.read_text() + "\nAdded later.\n", newline=line_end)
    text = export.to_model_card(score(five()), "small", path)
    assert path.read_bytes().decode() == text == export.to_model_card(score(five()), "small", path)
    assert text.count("\n") == text.count(line_end) and "777" not in text and "77.7" not in text
    for kept in (README[:32], README[README.index("\n# Found") :], "Added later.", "name: other"):
        assert kept in path.read_text()
    read = {(r.dataset_type, r.metric_type) for r in ModelCard.load(path).data.eval_results}
    assert read == {("leaves", metric) for metric in ("bleu", "accuracy", "latency_ms")}


@pytest.mark.parametrize("old", [b"---\na: [\n---\n", b"---\n- a\n---\n", b"Gr\xf6\xdfe"])
def test_a_readme_that_cannot_be_read_is_left_alone(tmp_path, old):
    (path := tmp_path / "README.md").write_bytes(old)
    with pytest.raises(StrepError, match="left as it is"):
        export.to_model_card(score(five()), "small", path)
    assert path.read_bytes() == old
