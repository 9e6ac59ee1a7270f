"""The package's error and warning, and the wording that its messages share."""

from collections.abc import Collection, Iterable


class StrepError(ValueError):
    """Bad input. The message names the bad value, the valid ones and the mend."""


class KeywordError(StrepError, TypeError):
    """A misspelt keyword, which Python's own convention makes a `TypeError` too."""


class NoResultsYet(StrepError):
    """The table has nothing to score so far. A model waits for more; `score` refuses it."""


class StrepWarning(UserWarning):
    """Something in the data or the options that may change a conclusion."""


def shorten(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def listing(names: Iterable[object], most: int = 8) -> str:
    """Quote the first few names and count the rest."""
    every = list(names)
    shown = ", ".join(shorten(repr(name), 80) for name in every[:most])
    return shown if len(every) <= most else f"{shown} and {len(every) - most:,} more"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def titled(label: str | None, column: object) -> str:
    """A property by its label, and by its column too where that reads otherwise."""
    if not label or label.lower() == str(column).lower():
        return label or str(column)
    return str(column) if str(column).startswith(label) else f"{label} ({column})"


def unknown(kind: str, name: object, valid: Collection[object], mend: str = "") -> StrepError:
    """The error for a name that is not among the valid ones, with the nearest suggested."""
    from difflib import get_close_matches

    spellings = {str(option).lower(): option for option in valid}
    near = get_close_matches(str(name).lower(), spellings, n=1)
    parts = [
        f"Unknown {kind} {shorten(repr(name), 80)}.",
        f"Did you mean {spellings[near[0]]!r}?" if near else "",
        f"Choose from {listing(valid, 20)}." if len(valid) else "There is none to choose from.",
        mend,
    ]
    return StrepError(" ".join(part for part in parts if part))


def choose(option: str, value: object, valid: Collection[str]) -> str:
    """Return `value` if it is one of the words that `option` takes."""
    if not isinstance(value, str) or value not in valid:
        example = f"For example, {option}={next(iter(valid))!r}."
        raise unknown(f"value for {option}:", value, valid, example)
    return value
