"""Which columns name the method, the dataset, the task and the environment."""

import re
from collections.abc import Hashable

import pandas as pd

from ...core.arrays import Ints, combine
from ...core.schema import ROLES
from ..cells.text import LINK
from ..headers.vocabulary import key_of_name, listed
from .column_kinds import kind_of
from .columns import Column, Columns
from .options import Request

_ALWAYS = ("dataset", "benchmark", "task", "environment", "env", "hardware")
"""Names that leave no doubt. Any other must show in the rows that it divides the table."""
_MOST_SETTINGS = 6
_LAST_RESORTS = ("setting", "run", "note", "incidental", "unknown", "id")
_NO_NAME = re.compile(r"[\W\d]*|\w+://.*|.*\.(?:png|jpe?g|svg|pdf|html|log)", re.I | re.S)
"""Lists of numbers, links and attachments."""


def find_roles(columns: Columns, request: Request) -> None:
    """Settle in `request` each role that it leaves open."""

    def settle(role: str, found: list[Column], reason: str) -> None:
        if found and role not in request.roles:
            request.roles[role] = tuple(column.name for column in found)
            request.reasons |= dict.fromkeys(request.roles[role], reason)

    def free(*kinds: str) -> list[Column]:
        found = (c for c in columns.of_kind(*kinds) if not request.settles(c.name))
        return sorted(found, key=lambda column: column.header.preference)

    indexed = names_methods(columns.frame.index) and columns.frame.index.name is None
    if "method" not in request.roles:
        settle("method", _by_name(free("method")), "by its name")
    if "dataset" not in request.roles and not free("dataset"):
        named = [c for c in free("task", "unknown", "id") if _holds_datasets(c)]
        if "method" in request.roles or indexed or len([*filter(_is_text, columns.values())]) > 1:
            settle("dataset", named[:1], "holds the names of datasets")
    if "method" not in request.roles and not indexed:
        texts = [c for c in free("unknown", "id", "measure", "value") if _may_name(c) and c.varies]
        if not any(c.header.setting for c in free("setting")):
            best = sorted(texts, key=lambda c: (c.header.kind != "id", -len(c.key.names)))
            settle("method", best[:1], "the text that best tells the rows apart")

    methods = [columns[name] for name in request.roles.get("method", ())]
    for role in ROLES[1:]:
        if role not in request.roles:
            settle(role, _dividing(free(role), methods, columns, request), "by its name")

    if methods and "dataset" not in request.roles:
        sources = [c for c in free("unknown", "incidental") if {*c.header.keys} & listed("sources")]
        found = _dividing(sources, methods, columns, request)
        settle("dataset", found, "the same methods come up under each of its values")

    if "method" not in request.roles and not indexed:
        rest = [column for column in columns.values() if not request.settles(column.name)]
        settle("method", _settings(rest), "a setting that varies; no column names the method")
        texts = [c for c in free(*_LAST_RESORTS) if _is_text(c) and not _is_download(c)]
        texts.sort(key=lambda column: not _may_name(column))
        unique = [column for column in texts if len(column.key.names) == len(columns.frame)]
        settle("method", unique[:1], "the text that best tells the rows apart")
    for role in ROLES:
        request.roles.setdefault(role, ())


def names_methods(index: pd.Index) -> bool:
    """Whether row labels are names, rather than numbers."""
    return index.nlevels == 1 and index.dtype.kind in "OU" and isinstance(index[0], str)


def _is_text(column: Column) -> bool:
    return column.series.dtype.kind in "OU" and column.form == "text"


def _may_name(column: Column) -> bool:
    if not _is_text(column):
        return False
    return sum(bool(_NO_NAME.fullmatch(str(v)[:300])) for v in column.sample) * 2 <= len(
        column.sample
    )


def _by_name(candidates: list[Column]) -> list[Column]:
    def can_name(column: Column) -> bool:
        if column.form != "number":
            return column.form == "text"
        sure = column.header.exact and column.header.preference < 3
        return sure and (column.is_whole or column.series.dtype.kind != "f")

    usable = [column for column in candidates if can_name(column)]
    # A README's "model" column often holds nothing but links that all read "download".
    usable = [c for c in usable if not _is_download(c)]
    if len(usable) < 2:
        return usable
    return [next((column for column in usable if column.varies), usable[0])]


def _is_download(column: Column) -> bool:
    links = [LINK.match(value) for value in column.sample if isinstance(value, str)]
    texts = [link[1] for link in links if link]
    generic = bool(texts) and {text.lower() for text in texts} <= {"model", "download", "config"}
    return generic or (len(texts) > 1 and len(set(texts)) <= min(2, len(texts) / 2))


def _holds_datasets(column: Column) -> bool:
    if not _is_text(column):
        return False
    starts = (re.match(r"[^\d]*", key_of_name(str(value)[:60])) for value in column.sample)
    known = sum(start is not None and start[0] in listed("datasets") for start in starts)
    return known * 2 >= len(column.sample) and len(column.key.names) < len(column.series)


def _dividing(
    candidates: list[Column], methods: list[Column], columns: Columns, request: Request
) -> list[Column]:
    """The candidates under each of whose values the same methods come up again."""
    chosen: list[Column] = []
    constant: list[Column] = []
    for column in candidates:
        sure = not chosen and column.header.exact and column.header.keys[0] in _ALWAYS
        if sure and (column.series.dtype.kind != "f" or column.is_whole):
            chosen.append(column)
            continue
        counts = column.header.keys[0] in ("horizon", "predlen") and column.is_whole
        if column.form != "text" and not counts:
            continue
        others: list[Hashable] = [name for names in request.roles.values() for name in names]
        settled = [columns[name] for name in others] + chosen
        if not column.varies:
            constant.append(column)
        elif _splits(column, settled) if methods else len(column.key.names) < len(column.series):
            chosen.append(column)
    return chosen or [column for column in constant if column.header.exact][:1]


def _count(codes: Ints) -> int:
    return int(codes.max()) + 1


def _splits(column: Column, others: list[Column]) -> bool:
    """Whether a good part of the groups that the others make hold several of its values."""
    before = combine(*(other.key.codes for other in others))
    return _count(combine(before, column.key.codes)) >= _count(before) * 1.2


def _settings(rest: list[Column]) -> list[Column]:
    kinds = {column: kind_of(column) for column in rest}
    progress = [column for column in rest if kinds[column] == "progress" and column.varies]
    for column in progress:
        if len(column.key.names) == len(column.series) and column.series.is_monotonic_increasing:
            return [column]  # the log of one run
    varying = [c for c in rest if kinds[c] in ("setting", "method") and c.varies]
    if not any(column.header.setting for column in varying):
        varying += [c for c in rest if kinds[c] == "text" and c.form == "flag" and c.varies]
        varying += [c for c in progress if not varying or _splits(c, varying)]
    if not varying and "measure" in kinds.values():
        varying = [c for c in rest if kinds[c] == "whole" and c.varies][:1]
    if len(varying) <= _MOST_SETTINGS:
        return varying
    needed = varying[:3]
    for column in varying[3:]:
        before = combine(*(other.key.codes for other in needed))
        needed += [column] if _count(combine(before, column.key.codes)) > _count(before) else []
    return needed
