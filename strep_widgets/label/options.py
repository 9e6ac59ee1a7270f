"""What the issuer of a label chooses, checked."""

import datetime
from collections.abc import Iterable

from ..core.blocks import Block
from ..core.errors import StrepError, shorten
from .link import destination


def checked_badges(block: Block, badges: object) -> list[int]:
    if isinstance(badges, str) or not isinstance(badges, Iterable):
        example = [badges if isinstance(badges, str) else block.columns[0].name]
        raise StrepError(f"badges is a list of properties, not {badges!r}. Write badges={example}.")
    return list(dict.fromkeys(block.position(name) for name in badges))


def checked_url(url: object) -> str | None:
    if isinstance(url, str) and (not url or destination(url.strip())):
        return url.strip() or None
    raise StrepError(
        f"url={shorten(repr(url))} cannot go in the QR code. Give an http or https link with no "
        "spaces and at most 500 characters, as in url='https://example.org/model', or url='' for "
        "no code."
    )


def checked_issuer(issuer: object) -> str | None:
    if issuer is not None and not isinstance(issuer, str):
        raise StrepError(f"issuer is text, not {issuer!r}. Write issuer='Our lab', say.")
    return (issuer or "").strip() or None


def checked_date(date: object) -> str:
    given = datetime.date.today() if date is None else date
    text = given.isoformat()[:10] if isinstance(given, datetime.date) else str(given)
    try:
        return datetime.date.fromisoformat(text).isoformat()
    except ValueError:
        raise StrepError(
            f"date={date!r} is not a date. Give a datetime.date, or text as in date='2025-03-31'."
        ) from None
