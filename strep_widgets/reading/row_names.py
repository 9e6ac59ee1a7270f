"""The name of each row's method, dataset, task and environment, and its link."""

import re
import unicodedata
from collections.abc import Hashable, Mapping, Sequence, Set

import numpy as np
import pandas as pd

from ..core.arrays import combine
from ..core.errors import shorten
from ..core.keys import UNKNOWN, Key, column_key, joined, named, rounded_text
from ..core.schema import ROLES
from . import limits
from .cells.text import LINK, unescaped
from .profile import Column
from .profile.matching import FACTS
from .profile.names import can_name

_CHECKED = 5_000
_DIGITS = (4, 7, None)
"""Numbers in a name get as few of these as keep the whole names apart."""
_ANCHOR = re.compile(r"<a\s[^<>]*?href=[\"']([^\"'<>]*)[\"'][^<>]*>([^<>]*)</a>", re.I)
_EMPHASIS = re.compile(r"(\*\*|`)(?!\s)(.+?)\1")
_WEB = re.compile(r"https?://\S+", re.I)


def keys_and_links(
    frame: pd.DataFrame, roles: Mapping[str, Sequence[Column]], left_out: Set[Hashable]
) -> tuple[dict[str, Key], Key | None]:
    """Each role's key, and the links in the methods' names."""
    found = {role: _key_and_links(columns, len(frame)) for role, columns in roles.items()}
    if not roles["method"]:
        hidden = left_out & {*frame.index.names}
        found["method"] = _of_row_labels(pd.RangeIndex(len(frame)) if hidden else frame.index)
    return {role: key for role, (key, _) in found.items()}, found["method"][1]


def parts(method: Sequence[Column]) -> Sequence[Column]:
    """The columns that make the method's name, where each also says something by itself."""
    return method if len(method) > 1 or _are_settings(method) else []


def _are_settings(columns: Sequence[Column]) -> bool:
    if all(column.header.exact and column.header.kind in ROLES for column in columns):
        return False
    if any(c.header.kind == "method" and not c.header.setting and can_name(c) for c in columns):
        return False
    return any(map(FACTS["ticks"], columns)) or any(
        column.header.setting or column.array.dtype.kind in "iufb" or column.form == "flag"
        for column in columns
        if column.header.kind not in (*ROLES, "id", "run")
    )


def _key_and_links(columns: Sequence[Column], size: int) -> tuple[Key, Key | None]:
    """The key that some columns make together, and the links in their cells."""
    if not columns:
        return Key(np.zeros(size, dtype=np.intp), pd.Index([UNKNOWN])), None
    if _are_settings(columns):
        return _of_settings(columns), None
    cleaned = [_without_markup(column.key, column.name) for column in columns]
    return joined([key for key, _ in cleaned]), next((url for _, url in cleaned if url), None)


def _of_row_labels(index: pd.Index) -> tuple[Key, Key | None]:
    if index.nlevels > 1:
        levels = (index.get_level_values(level) for level in range(index.nlevels))
        return joined([column_key(pd.Series(level)) for level in levels]), None
    if index.dtype.kind in "iu":
        numbers = index if index.is_unique else pd.RangeIndex(len(index))
        return Key(np.arange(len(index)), "row " + numbers.astype(str)), None
    return _without_markup(column_key(pd.Series(index)), "the index")


def _without_markup(key: Key, where: object) -> tuple[Key, Key | None]:
    some = key.some_names(_CHECKED)
    text = "".join(some)
    if len(text) > limits.CELL_CHARACTERS:
        limits.check_length(max(map(len, some)), shorten(repr(where)))
    if not text.isascii():
        key = _with_one_spelling(key)
    if not any(mark in text for mark in ("](", "**", "`", "</a>")):
        return key, None
    names, links = zip(*map(_name_and_link, key.names), strict=True)
    return named(key.codes, list(names)), named(key.codes, list(links)) if any(links) else None


def _with_one_spelling(key: Key) -> Key:
    """Names that look alike are one: "ü" may be one character or two, and a space may not break."""
    names, first = key.listed, dict[str, str]()
    forms = (unicodedata.normalize("NFC", name).replace("\xa0", " ") for name in names)
    spelled = [first.setdefault(form, name) for form, name in zip(forms, names, strict=True)]
    return key if len(first) == len(names) else named(key.codes, spelled)


def _name_and_link(cell: str) -> tuple[str, str]:
    if len(cell) > 2_000:
        return cell, ""
    targets = [found[2] for found in LINK.finditer(cell)]
    targets += [unescaped(found[1]) for found in _ANCHOR.finditer(cell)]
    name = _EMPHASIS.sub(r"\2", _ANCHOR.sub(r"\2", LINK.sub(r"\1", cell))).strip()
    return name or cell, next((url for url in targets if _WEB.fullmatch(url)), "")


def link_column(rest: Sequence[Column]) -> Key | None:
    """The links in a column such as "URL", where the names have none of their own."""
    for column in rest:
        about = {*column.header.keys} <= {"model", "method", "url", "link", "paper", "homepage"}
        if column.header.kind == "note" and about and column.form == "text":
            key = column.key
            links = [n if _WEB.fullmatch(n) else _name_and_link(n)[1] for n in key.names]
            if any(links):
                return named(key.codes, links)
    return None


def _of_settings(columns: Sequence[Column]) -> Key:
    """Names such as "C=10, kernel=rbf"."""
    titles = [column.header.setting or str(column.name) for column in columns]
    # A pipeline's "svc__C" is "C", unless another step has one too.
    ends = [title.rpartition("__")[2] or title for title in titles]
    titles = [end if ends.count(end) == 1 else t for t, end in zip(titles, ends, strict=True)]
    exact = combine(*(column.key.codes for column in columns))
    titled = [*zip(columns, titles, strict=True)]
    for digits in _DIGITS:
        whole = joined([_as_setting(column.key, title, digits) for column, title in titled], "")
        if len(whole.names) > exact.max(initial=-1):
            break
    return named(whole.codes, [text[2:] or "defaults" for text in whole.listed])


def _as_setting(key: Key, title: str, digits: int | None) -> Key:
    names = key.listed
    values = [rounded_text(name, digits).removesuffix("()") for name in names] if digits else names
    texts = ["" if text == UNKNOWN else f", {title}={shorten(text, 200)}" for text in values]
    return named(key.codes, texts)


def with_short_dates(frame: pd.DataFrame, variants: Sequence[Column]) -> pd.DataFrame:
    """The frame with dates that may enter a name cut to their day, or to their year."""
    for column in variants:
        if isinstance(column.series.dtype, np.dtype) and column.array.dtype.kind == "M":
            dates = column.series.dropna().dt
            if (dates.normalize() == column.series.dropna()).all():
                form = "%Y" if dates.is_year_start.all() else "%Y-%m-%d"
                frame = frame.copy(deep=False)
                frame[column.name] = column.series.dt.strftime(form).array
    return frame
