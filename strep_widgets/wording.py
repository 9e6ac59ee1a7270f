"""The answer's sentences. `wording.json` owns them, and `js/src/answer/words.ts` fills them too."""

import json
import math
import re
from collections.abc import Sequence
from pathlib import Path

from .core.units import significant

_TEMPLATES: dict[str, str | list[str]] = json.loads(
    Path(__file__).with_name("wording.json").read_text(encoding="utf-8")
)


def say(key: str, **values: object) -> str:
    """A template with its gaps filled. Of two forms, the first is for a `count` of 1."""
    template = _TEMPLATES[key]
    if isinstance(template, list):
        template = template[str(values["count"]) != "1"]
    return template.format_map(
        {name: f"{value:,}" if isinstance(value, int) else value for name, value in values.items()}
    )


def listed(names: Sequence[str], most: int = 3) -> str:
    """Such as "a, b and c", or "a, b, c and 2 more"."""
    if len(names) > most + 1:  # a name is no longer than "1 more"
        names = [*names[:most], say("more", count=len(names) - most)]
    if len(names) < 2:
        return "".join(names)
    return say("list", others=", ".join(names[:-1]), last=names[-1])


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_sentence(label: str) -> str:
    """Without the capitals of ordinary words; names such as "BLEU" and "HellaSwag" keep theirs."""
    lowered = re.sub(r"(?<![^ ])[A-Z][a-z]+(?![A-Za-z0-9])", lambda word: word[0].lower(), label)
    return lowered.removeprefix("number of ")


def two_digits(value: float) -> str:
    return significant(value, 2).removesuffix(".0")


def share_in_text(share: float) -> str:
    """A whole percentage that never rounds to all or nothing."""
    whole = math.floor(share * 100 + 0.5)
    if whole == 0 and share > 1e-9:
        return "under 1 %"
    return "over 99 %" if whole == 100 and share < 1 - 1e-9 else f"{whole} %"


def in_unit(amount: str, unit: str) -> str:
    """A difference between two measurements: that of two percentages is in points."""
    return say("points", count=amount) if unit == "%" else f"{amount} {unit}".rstrip()
