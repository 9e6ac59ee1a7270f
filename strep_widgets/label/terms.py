"""The rules that a label states. The twin of `js/src/label/terms.ts`."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TypedDict

from ..core.blocks import Block
from ..core.errors import counted
from ..core.evaluations import Column
from ..core.rule_words import amount, exactly, range_text, some
from ..core.rules import score_key
from ..core.units import Display
from .template import word

Displays = Mapping[Hashable, Display]


class Term(TypedDict):
    kind: str
    text: str


def displays_of(block: Block) -> Displays:
    return dict(zip((column.name for column in block.columns), block.displays, strict=True))


def limits_of(block: Block, displays: Displays | None = None) -> list[str]:
    """Each end of a limit, as in "Latency ≤ 50.0 ms"."""
    limits, displays = block.outcome.rules.limits, displays or displays_of(block)
    texts = []
    for name, described in block.outcome.whole.table.schema.properties.items():
        label, ends = described.label or str(name), limits.get(name)
        if ends and name in displays:
            pairs = zip("≥≤", ends, strict=True)
            texts += [
                f"{label} {s} {displays[name].text(end)}" for s, end in pairs if end is not None
            ]
        elif ends:
            texts.append(f"{label} {range_text(ends, described.unit)}, not reported here")
    return texts


def terms_of(block: Block, displays: Displays, filters: Sequence[str], removed: int) -> list[Term]:
    """The scale, and whatever else is not the default."""
    skips = block.outcome.rules.missing == "skip"
    texts = {
        "filter": [*filters, *[f"without {counted(removed, 'method')}"] * bool(removed)],
        "limit": limits_of(block, displays),
        "scale": list(_scales(block)),
        "boundaries": list(_boundaries(block)),
        "missing": ["skipped, not counted as 0"] if skips else [],
    }
    return [{"kind": kind, "text": text} for kind, several in texts.items() for text in several]


def _scales(block: Block) -> Iterator[str]:
    usual = block.outcome.rules.scale
    yield word(usual)
    own = [(column.label, _scale(column)) for column in block.columns]
    yield from _gathered([(label, text) for label, text in own if text != usual])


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
