"""The user's values as a runs file holds them: plain, told apart, and without a folder's name."""

import hashlib
import inspect
import math
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..core.errors import StrepError, shorten
from ..core.schema import is_number
from ..reading.credentials import without_credentials
from ..reading.formats.runs_file import Plain

RESERVED = ("method", "status", "environment", "dataset", "task", "seed", "fold")
_FOLDERS = re.compile(r"(?<![\w:/.])(?:[A-Z]:|~)?[/\\]+(?:[^/\\'\"\n:]*[^/\\'\"\s:][/\\]+)+")
_NO_CONFIGURATION = re.compile(r"(^|_)(random_state|seed|verbose|verbosity)$")
_WORD = re.compile(r"[a-z][a-z_-]{0,22}\d?")


def _unwrapped(value: Any) -> Any:
    """The number in a NumPy scalar, or in an array or tensor of one element."""
    if isinstance(shape := getattr(value, "shape", None), tuple) and math.prod(shape) == 1:
        value = value.item() if hasattr(value, "item") else np.asarray(value).item()
    not_finite = isinstance(value, float) and not math.isfinite(value)
    return None if not_finite or value is pd.NA else value


def _is_plain(value: Any) -> bool:
    return value is None or isinstance(value, str | int | float)


def measurement(name: str, value: Any) -> Any:
    if _is_plain(value := _unwrapped(value)):
        return value
    if is_number(value):
        return float(value)
    raise StrepError(
        f"{name}={shorten(repr(value))} is no single number. Give its mean or its last value, say."
    )


def setting(value: Any) -> Any:
    if isinstance(value, float) and math.isinf(value):
        return str(value)
    if _is_plain(value := _unwrapped(value)):
        return value
    if isinstance(value, os.PathLike):  # its folders may hold the user's name
        return Path(value).name or None
    if isinstance(value, partial):
        numbers = (f"{name}={one}" for name, one in value.keywords.items() if is_number(one))
        return f"{setting(value.func)}({', '.join(numbers)})"
    text = getattr(value, "__name__", str(value))
    return type(value).__name__ if " at 0x" in text else text  # an address differs in every run


def fingerprints(settings: Mapping[str, Any]) -> dict[str, Plain]:
    """For the settings whose text leaves something out: that text, and a digest of the rest."""
    others = {name: value for name, value in settings.items() if not _is_plain(_unwrapped(value))}
    return {name: f"{setting(value)} {digest(value)}" for name, value in others.items()}


def parameters(estimator: Any) -> dict[str, Plain]:
    """Text is kept only as a digest unless it is a plain word, since it may be a key or a path."""
    found = estimator.get_params() if hasattr(estimator, "get_params") else _public(estimator)

    def kept(name: str, value: Any) -> Any:
        if hasattr(value, "get_params"):  # its own parameters are listed beside it
            return type(value).__name__
        if isinstance(value, list) and all(isinstance(step, tuple) for step in value):
            return digest([[one for one in step if not hasattr(one, "fit")] for step in value])
        if isinstance(value, str):
            secret = re.search("key|token|pass|pwd|secret|auth|user", name)
            return value if _WORD.fullmatch(value) and not secret else digest(value)
        numbers = value if isinstance(value, tuple | list) and len(value) < 9 else [value]
        plain = all(one is None or isinstance(one, Real) for one in numbers)
        return setting(value) if plain else digest(value)

    return {"estimator": type(estimator).__name__} | {
        f"param_{name}" if name in RESERVED else name: kept(name, value)
        for name, value in found.items()
        if not _NO_CONFIGURATION.search(name)
    }


def digest(value: Any) -> str:
    """The same in every process for the same configuration."""
    return "#" + hashlib.sha256(_spelled(value, 10).encode(errors="replace")).hexdigest()[:6]


def _spelled(value: Any, depth: int) -> str:
    parts: Any
    if isinstance(value, os.PathLike):
        return str(Path(value).resolve())
    if isinstance(value, partial):
        parts = value.func, value.args, value.keywords
    elif inspect.ismethod(value):
        parts = value.__func__, value.__self__
    elif inspect.isfunction(value):
        parts = value.__code__, value.__defaults__, value.__kwdefaults__, _captured(value)
    elif isinstance(value, type) and value.__module__ == "__main__":
        parts = [one for one in vars(value).values() if inspect.isfunction(one)] + [value.__name__]
    elif inspect.iscode(value):
        parts = value.co_code, value.co_consts, value.co_names
    elif isinstance(value, Mapping | set | frozenset):
        items = value.items() if isinstance(value, Mapping) else value
        return repr(sorted(_spelled(item, depth - 1) for item in items)) if depth > 0 else ""
    elif isinstance(value, list | tuple):
        parts = value
    elif isinstance(parts := _content(value), str):
        return parts
    return f"({', '.join(_spelled(part, depth - 1) for part in parts)})" if depth > 0 else ""


def _content(value: Any) -> Any:
    """An object's text, or the parts that tell it from another with the same text."""
    if isinstance(value, np.ndarray) and value.dtype.kind != "O":
        return f"{value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
    text, own = repr(value), getattr(value, "__dict__", {})
    if hasattr(value, "get_params") and not isinstance(value, type):
        return text, [learnt for learnt in own.values() if isinstance(learnt, np.ndarray)]
    return (type(value).__name__, _public(value) or own) if " at 0x" in text else text


def _captured(function: Any) -> dict[str, Any]:
    """The variables that it reads, unless it is a library's, whose globals are no settings."""
    with suppress(ValueError):  # one of them has no value yet
        if function.__module__ == "__main__" or "<" in function.__qualname__:
            found = inspect.getclosurevars(function)
            return {
                n: v for n, v in {**found.globals, **found.nonlocals}.items() if v is not function
            }
    return {}


def _public(value: Any) -> dict[str, Any]:
    return {n: v for n, v in getattr(value, "__dict__", {}).items() if n == n.strip("_")}


def reason_of(error: BaseException) -> str:
    words = _FOLDERS.sub("", without_credentials(" ".join(str(error).split())[:2000]))
    return shorten(f"{type(error).__name__}: {words}".removesuffix(": "), 300)
