"""The labels of a whole comparison, as files."""

import datetime
import re
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Literal

from ..core.blocks import Where, one_comparison
from ..core.errors import choose
from ..files import PathLike, as_path, write_atomically
from ..label.facts import common_of, facts_of
from ..label.label import carrying_svg
from ..pictures import FORMATS, converted
from ._source import outcome_in

_MOST_BYTES = 80
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])(\.|$)", re.IGNORECASE)


def to_labels(
    scores: object,
    folder: PathLike,
    *,
    where: Where | None = None,
    format: Literal["svg", "png", "pdf"] = "svg",  # noqa: A002
    issuer: str | None = None,
    date: datetime.date | str | None = None,
    badges: Sequence[Hashable] | None = None,
) -> list[Path]:
    """Write the label of every method in one comparison, and return the paths in table order.

    Args:
        scores: `Scores`, a `StrepModel` or a `StrepExplorer`.
        folder: Made if need be. Files are named after the methods, and replace their namesakes.
        where: The comparison, if there are several, as in `{"dataset": "cifar10"}`.
        format: `"svg"`, or with vl-convert-python `"png"` or `"pdf"`.
        issuer, date, badges: As for `Label`.
    """
    from tqdm.auto import tqdm  # Importing it looks for a notebook, which no other export needs.

    target, suffix = as_path(folder), choose("format", format, FORMATS)
    block = one_comparison(outcome_in(scores), where, "The comparison to label")
    paths = [target / f"{stem}.{suffix}" for stem in file_stems(block.names())]
    issued = datetime.date.today() if date is None else date
    common = common_of(block)
    facts = partial(facts_of, common, issuer=issuer, date=issued, badges=badges)
    facts(0)  # Bad options are refused before a progress bar shows.
    with tqdm(paths, desc="Labels", unit="label") as progress:
        for position, path in enumerate(progress):
            write_atomically(path, converted(carrying_svg(common, facts(position)), suffix))
    return paths


def file_stems(names: Iterable[str]) -> list[str]:
    """Names that every file system takes, and tells apart even if it ignores case."""
    stems, last_number = [], dict[str, int]()
    for name in names:
        stem = plain = _safe(name)
        while _folded(stem) in last_number:
            last_number[_folded(plain)] += 1
            stem = f"{plain}-{last_number[_folded(plain)]}"
        last_number[_folded(stem)] = 1
        stems.append(stem)
    return stems


def _safe(name: str) -> str:
    stem = re.sub(r"[^\w.+-]+", "_", unicodedata.normalize("NFC", name)).lstrip("._-")
    stem = stem.encode()[:_MOST_BYTES].decode(errors="ignore").rstrip("._") or "label"
    return f"label_{stem}" if _WINDOWS_DEVICE.match(stem) else stem


def _folded(stem: str) -> str:
    return unicodedata.normalize("NFD", stem.upper().casefold())
