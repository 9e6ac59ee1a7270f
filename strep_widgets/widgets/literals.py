"""Python source for the value of an option."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..core.schema import ROLES, Property, Schema
from .settings_file import stated


def literal(value: Any) -> str:
    if isinstance(value, Property):
        return f"Property({', '.join(f'{k}={literal(v)}' for k, v in stated(value).items())})"
    if isinstance(value, Schema):
        names = (*ROLES, "properties", "ignored", "repeat", "attributes")
        parts = (f"{n}={literal(getattr(value, n))}" for n in names if getattr(value, n))
        return f"Schema({', '.join(parts)})"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    plain = value.item() if isinstance(value, np.generic) else value
    return repr(plain).removesuffix(".0") if isinstance(plain, float) else repr(plain)
