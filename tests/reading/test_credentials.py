"""Credentials among a sweep's settings reach nothing that leaves Python. All values are made up."""

import random
import string

import pandas as pd
import pytest

from strep_widgets import score
from strep_widgets.core.scores import outcome_of
from strep_widgets.reading.credentials import without_credentials

TOKENS = ["hushG7kQ2xVb9LmZ4tRw8YpC3nJd6FsA", "hushT5vN1cXe8KqW2zHy7BuM4gPr9DjE"]
WORDS = ["hushone", "hushtwo"]


def sweep(**columns):
    columns = {name: cells * 2 for name, cells in columns.items()}
    return pd.DataFrame({"lr": [0.1, 0.1, 0.2, 0.2], **columns, "f1": [0.61, 0.72, 0.68, 0.75]})


def all_that_is_shown(scores):
    read = outcome_of(scores).evaluations.table
    frames = (scores.table, scores.attributes, read.frame)
    return repr([*(frame.to_csv() for frame in frames), scores.schema, scores.notices, read.links])


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        *((name, WORDS) for name in ("anthropic_key", "config.auth", "db_pwd", "params.dsn")),
        ("password", [81234, 95678]),
        ("store", [f"redis://:{word}@example.invalid/0" for word in WORDS]),
        ("url", [f"https://example.invalid/v1?api_key={word}" for word in WORDS]),
        ("args", [f"--lr 0.1 --api-key {word}1" for word in WORDS]),
        ("config", [{"depth": 2, "password": word} for word in WORDS]),
        ("header", [f"Bearer {word}12" for word in WORDS]),
        ("provider", [f"sk-{token}" for token in TOKENS]),
        ("flavour", TOKENS),
        ("flavour", ["plain", TOKENS[0]]),
    ],
)
def test_a_credential_shows_nowhere(column, cells):
    table = sweep(**{column: cells})
    first = score(table)
    for scores in (first, score(table, schema=first.schema), score(table, attributes=[column])):
        shown = all_that_is_shown(scores)
        assert "hush" not in shown
        assert "81234" not in shown
        assert scores.table["method"].tolist() == [
            "lr=0.1 #1",
            "lr=0.1 #2",
            "lr=0.2 #1",
            "lr=0.2 #2",
        ]
    assert table[column].tolist() == cells * 2


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("max_tokens", [256, 512]),
        ("author", ["ada", "bo"]),
        ("sort_key", ["length", "random"]),
        ("pad_token", ["[PAD]", "<pad>"]),
        ("use_auth_token", [True, False]),
        ("commit", ["0a1b2c3d" * 5, "9f8e7d6c" * 5]),
        ("url", ["https://example.invalid/a:b", "https://example.invalid:8080/"]),
        (
            "backbone",
            ["convnext_base.clip_laion2b_augreg_ft_in12k_in1k", "Llama3OpenBioLLM70BInstructV2"],
        ),
        ("prompt", ["ask-for-a-secret-number-between-1-and-100", "task_1234567890123456789"]),
    ],
)
def test_other_settings_are_kept(column, cells):
    assert outcome_of(score(sweep(**{column: cells}))).evaluations.table.left_out == ()


def test_a_method_may_go_by_a_hash_but_not_by_a_password():
    hashes = ["0a1b2c3d" * 4, "9f8e7d6c" * 4]
    assert score({"model": hashes, "f1": [0.6, 0.7]}).table["method"].tolist() == hashes
    urls = [f"at https://app:{word}@example.invalid" for word in WORDS]
    assert "hush" not in all_that_is_shown(score({"model": urls, "f1": [0.6, 0.7]}))


@pytest.mark.parametrize(
    "alphabet",
    [
        string.ascii_letters + string.digits,
        "0123456789abcdef",
        string.ascii_lowercase + string.digits,
    ],
)
def test_nearly_every_pair_of_random_tokens_is_seen_as_such(alphabet):
    rng = random.Random(0)
    columns = {f"c{n}": ["".join(rng.choices(alphabet, k=40)) for _ in "ab"] for n in range(200)}
    assert len(outcome_of(score(sweep(**columns))).evaluations.table.left_out) >= 198


def test_a_message_keeps_all_but_its_credentials():
    message = "Cannot reach mysql://app:hush@example.invalid/runs with password='hush' in time"
    assert without_credentials(message) == "Cannot reach *** with ***' in time"


@pytest.mark.parametrize(
    "form",
    [
        "Basic {}QWxhZGRpbjpvcGVu1",
        "app:{}@tcp(db.invalid:3306)/runs",
        "https://{}9a8b7c6d5e4f3a2b@git.invalid/r.git",
        "jdbc:oracle:thin:app/{}@db.invalid:1521",
        "train --password {}",
        '{{"token": "{}"}}',
        "Xq7Lm2Vt9RkB4w.{}Zp8NcY3hJd6.FsG1aUe5TiO0yKr",
    ],
)
def test_a_credential_is_known_by_its_look_under_an_innocent_name(form):
    cells = [form.format(secret) for secret in ("qzhvkwpt", "lmxrbdyc")]
    scores = score(pd.DataFrame({"params_extra": cells, "params_lr": 0.1, "accuracy": [0.7, 0.8]}))
    assert "qzhvkwpt" not in scores.table.to_csv() + scores.attributes.to_csv()
