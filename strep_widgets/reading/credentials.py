"""Passwords and keys among a sweep's settings, known by their look or by their column's name."""

import re

import pandas as pd

from ..core.schema import ROLES
from .data import listed
from .profile import Column

HIDDEN = "***"

_CHECKED_ROWS = 20_000
"""Of a longer table, so many rows from all over it are looked at."""
_CREDENTIAL = r"""(?x)
    (?<![\w+.-])[\w+.:-]{1,40}://[^\s/@:]{0,200}:[^\s@]{1,200}@\S*  # a URL with a password
    | \bhttps?://(?=[^\s/@]*\d)[\w-]{16,200}@\S+  # or with a token for its user
    | (?<![\w+.-])\w{1,40}:[^\s@:]{3,200}@(?:tcp|unix)\(\S* | \bjdbc:\S*?:\w+/[^\s@]{3,200}@\S*
    | \bhttps?://(?:hooks\.slack\.com|discord(?:app)?\.com/api/webhooks)/\S+
    | \b(?:sk|pk|rk|gh[pousr]|github_pat|glpat|hf|xox[abprs]|xai|gsk|pplx|r8|nvapi|pypi)[-_]
      (?:[a-z0-9]{1,8}[-_]){0,2}(?=[\w-]{0,200}\d)(?=[\w-]{0,6}[A-Za-z0-9]{14})[\w-]{16,}
    | \b(?:AKIA|ASIA)[A-Z0-9]{16}\b | \bAIza[\w-]{30,} | \beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*
    | \bBasic\ (?=\S*[\d=+]|\S*[a-z][A-Z]\S*[a-z][A-Z]\S*[a-z][A-Z])[A-Za-z0-9+/]{16,}=*
    | (?i:--(?:passw(?:or)?d|secret|(?:\w+[_-])?token)\ (?!-)\S{4,})
    | ['"](?i:token|auth|authorization)['"]:\ ?['"][^\s'"<\[]{8,}
    | \bBearer\ [\w.~+/=-]{8,} | -----BEGIN\ [A-Z ]*PRIVATE\ KEY-----[^'"]*
    | (?i:(?:passw(?:or)?d|(?<![a-z])pwd|secret
      | (?:api|access|secret|private|account|openai|wandb)[_-]?key
      | (?:api|access|auth|hf|hub|[?&]|--)[_-]?token | [?&](?:key|sig))
      (?:['"]?\ ?[=:]\ ?|(?<=[_-]key)\ (?=\S*\d)))
      ['"]?(?!None|null|[Tt]rue|[Ff]alse)[^\s'",;&}]{4,}"""
_CLUES = [":", "=", "--", "k-", "k_", "gh", "github_", "glpat", "hf_", "xox", "xai", "pplx", "r8_"]
_CLUES += ["nvapi", "pypi", "AKIA", "ASIA", "AIza", "eyJ", "Basic", "Bearer", "KEY", "key "]
"""Every such credential has one of these, which are far quicker to look for."""
_SIGNS = frozenset("".join(_CLUES))
_RUN = re.compile(r"[A-Za-z0-9]{20,}")
_HASH = r"(?!\d*$)[0-9a-fA-F]{32,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+")
_WORD = re.compile(r"[A-Z][a-z]{3,}")
_NAMING = (*ROLES, "metric", "measure")


def without_credentials(text: str) -> str:
    """The text with whatever is plainly a password or a key blanked out."""
    return re.sub(_CREDENTIAL, HIDDEN, text)


def holds_credentials(column: Column) -> bool:
    """Whether one of the names that it gives the rows plainly has one in it."""
    return column.holds_objects and _is_in("\n".join(column.key.some_names(2 * _CHECKED_ROWS)))


def is_secret(column: Column) -> bool:
    """Whether it may hold credentials, and is no column that names the rows."""
    header = column.header
    if header.kind in ROLES and header.exact:
        return False
    if _is_named_as_secret(column):
        return True
    # Runs and commits go by their hashes, and a model's name may hold one.
    hashed = header.kind in ("run", "id") or column.says("hashed")
    if not (cells := _suspects(column)):
        return False
    tokens = (_is_token(cell, hashed) for cell in cells if len(cell) >= 20)
    return _is_in("\n".join(cells)) or (header.kind not in _NAMING and any(tokens))


def _is_in(text: str) -> bool:
    # One character is found, or not, many times faster than two.
    present = {sign for sign in _SIGNS if sign in text}
    clues = filter(present.issuperset, _CLUES)
    return any(clue in text for clue in clues) and bool(re.search(_CREDENTIAL, text))


def _is_named_as_secret(column: Column) -> bool:
    keys = column.header.keys
    if column.header.kind == "secret":
        return column.form != "flag"
    if not keys or not column.holds_objects or column.form != "text":
        return False
    counts = column.text.lower().rstrip(" ↓↑").endswith("tokens")
    harmless = counts or column.says("not_secret") or keys == ("key",)
    return (keys[-1] in listed("secret_text") or keys[-2:] == ("auth", "header")) and not harmless


def _suspects(column: Column) -> list[str]:
    if not column.holds_objects or (column.header.kind == "measure" and column.form == "number"):
        return []
    cells = column.series.iloc[:: len(column.series) // _CHECKED_ROWS + 1].dropna()
    is_text = isinstance(cells.dtype, pd.StringDtype)  # lists and structs have no `unique`
    texts = {*map(str, cells.unique().tolist() if is_text else cells.tolist())}
    return [text for text in texts if len(text) >= 8]


def _is_token(cell: str, hashed: bool) -> bool:
    """Whether it is a long string of random characters, and no path, link or sentence."""
    if " " in cell or "://" in cell or cell[0] in "/.~" or len(cell) > 2_000:
        return False
    if re.fullmatch(_HASH, cell):
        return not hashed
    letters = (
        re.sub("[-_+/=.]", "", cell) if len(re.findall("[-_+/.]", cell)) * 10 < len(cell) else cell
    )
    return any(_is_random(run) for run in _RUN.findall(letters) if 2 * len(run) > len(cell))


def _is_random(run: str) -> bool:
    if (run.islower() or run.isupper()) and len(run) < 28:
        return False
    in_words = sum(map(len, _WORD.findall(run)))
    return len(_PIECE.findall(run)) >= 0.28 * len(run) and in_words < 0.45 * len(run)
