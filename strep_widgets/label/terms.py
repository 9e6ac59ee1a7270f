"""The rules that a label states. The twin of `js/src/label/terms.ts`."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TypedDict

from ..core.blocks import Block
from ..core.errors import counted
from ..core.evaluations import Column
from ..core.figure_names import name_and_unit
from ..core.rule_words import amount, exactly, range_text, some
from ..core.rules import score_key
from ..core.units import Display
from .template import word

Shown = Mapping[Hashable, tuple[str, Display]]
"""For each property, its name and its unit as they are printed side by side."""


class Term(TypedDict):
    kind: str
    text: str


def worded(column: Column, display: Display) -> tuple[str, Display]:
    name, unit = name_and_unit(column.label, display.unit)
    return name, Display(display.factor, unit)


def shown_of(block: Block) -> Shown:
    return {c.name: worded(c, own) for c, own in zip(block.columns, block.displays, strict=True)}


def limits_of(block: Block, shown: Shown) -> Iterator[str]:
    """Each end of a limit, as in "Latency ≤ 50.0 ms"."""
    for name, described in block.outcome.whole.table.schema.properties.items():
        if (ends := block.outcome.rules.limits.get(name)) and name in shown:
            (label, display), pairs = shown[name], zip("≥≤", ends, strict=True)
            yield from (f"{label} {s} {display.text(end)}" for s, end in pairs if end is not None)
        elif ends:
            yield f"{described.label or name} {range_text(ends, described.unit)}, not reported here"


def terms_of(block: Block, shown: Shown, filters: Sequence[str], removed: int) -> list[Term]:
    """The scale, and whatever else is not the default."""
    rules, scales = block.outcome.rules, [(c.label, _scale(c)) for c in block.columns]
    texts = {
        "filter": [*filters, *[f"without {counted(removed, 'method')}"] * bool(removed)],
        "limit": list(limits_of(block, shown)),
        "scale": [word(rules.scale), *_gathered([own for own in scales if own[1] != rules.scale])],
        "boundaries": list(_boundaries(block)),
        "missing": ["skipped, not counted as 0"] if rules.missing == "skip" else [],
    }
    return [{"kind": kind, "text": text} for kind, several in texts.items() for text in several]


def _scale(column: Column) -> str:
    described = column.described
    ends = {"best": described.best, "worst": described.worst}
    fixed = (f"{k} {amount(end, described.unit)}" for k, end in ends.items() if end is not None)
    return ", ".join(["logarithmic" if column.scale == "log" else column.scale, *fixed])


def _boundaries(block: Block) -> Iterator[str]:
    outcome, boundaries = block.outcome, block.outcome.rules.boundaries
    if boundaries == "database":
        yield "properties: from all comparisons"
    elif isinstance(boundaries, tuple):
        yield _fixed(boundaries)
    elif isinstance(boundaries, Mapping):
        evaluations, score = outcome.evaluations, score_key(outcome.evaluations)
        groups = [g for g in evaluations.groups if any(c.group == g for c in block.columns)]
        cuts = [
            ("score", outcome.fixed_cuts(score)),
            *((g, outcome.fixed_cuts(score_key(evaluations, g), score)) for g in groups),
            *((column.label, outcome.fixed_cuts(column.name)) for column in block.columns),
        ]
        yield from _gathered([(name, _fixed(four)) for name, four in cuts if four])


def _fixed(cuts: Sequence[float]) -> str:
    return f"fixed at {', '.join(map(exactly, cuts))}"


def _gathered(pairs: Sequence[tuple[str, str]]) -> Iterator[str]:
    """One line for all the names that have the same text."""
    for text in dict.fromkeys(text for _, text in pairs):
        yield f"{some([name for name, own in pairs if own == text])}: {text}"
