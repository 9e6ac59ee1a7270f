"""A comparison as a leaderboard of plain text, which LaTeX and Markdown then dress."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ..analysis._subject import Subject, to_twelve_digits
from ..core.arrays import Ints
from ..core.blocks import Block, Where, comparisons, matching
from ..core.errors import StrepError
from ..core.failures import failure_notes
from ..core.findings import SETTING
from ..core.keys import Key
from ..core.outcome import Outcome
from ..core.ranking import letter
from ..core.rule_words import scale_and_filters, some
from ..core.runs import RunFinder, Runs
from ..core.units import Display, display_of
from ..label.content import percent
from ..label.template import word
from ..label.terms import displays_of, limits_of
from ._fields import NOTHING, Field, Measured, remarks_on

PLAIN = Display(1, "")


@dataclass(frozen=True)
class Board:
    setting: str
    """The dataset, task and environment, or the empty string where the table names none."""
    note: str
    """How to read it."""
    keys: Sequence[Field]
    """The columns that say which row it is; the last has the methods."""
    fields: Sequence[Field]


@dataclass(frozen=True, kw_only=True)
class Layout:
    """What the caller chose, checked."""

    where: Where | None
    properties: Sequence[Hashable] | None
    top: int | None
    spread: bool
    highlight: frozenset[str]
    plain: bool
    """Whether the note is for plain text, with no bold and with ~ for an underline."""

    def shown(self, methods: Sequence[str]) -> list[int]:
        """The places of the `top` methods, and of highlighted ones further down."""
        top = self.top or len(methods)
        return [i for i, name in enumerate(methods) if i < top or name in self.highlight]

    def methods(self, names: Sequence[str]) -> Field:
        own = frozenset(i for i, name in enumerate(names) if name in self.highlight)
        return Field("Method", names, numeric=False, own=own)

    def cut_note(self, shown: int, count: int) -> str:
        if not self.top or shown == count:
            return ""
        more = ", and the highlighted" if shown > self.top else ""
        return f"The best {self.top:,} of {count:,} methods{more}."

    def remarks(self, fields: Sequence[Field]) -> list[str]:
        lacking = self.spread and not any(field.spread for field in fields)
        return [
            "There are no repeats, and so no spreads." * lacking,
            *remarks_on(fields, self.plain),
        ]


def blocks_of(outcome: Outcome, where: Where | None) -> Iterator[Block]:
    return comparisons(outcome, matching(outcome.evaluations, where))


def check_list(outcome: Outcome, properties: object) -> list[Hashable]:
    if isinstance(properties, str) or not isinstance(properties, Iterable):
        name = properties if isinstance(properties, str) else outcome.evaluations.columns[0].name
        raise StrepError(f"properties is a list, not {properties!r}. Write properties={[name]}.")
    return list(properties)


def chosen_properties(outcome: Outcome, properties: object) -> list[Hashable]:
    """Those that are named, but for any that the filters leave no value of; or else all."""
    reported = outcome.evaluations.by_name
    if properties is None:
        return list(reported)
    names = (outcome.whole.column(name).name for name in check_list(outcome, properties))
    return [name for name in dict.fromkeys(names) if name in reported]


def best_first(block: Block) -> Ints:
    """The block's rows by rank; those without one follow, by score. It is a whole comparison."""
    outcome, rows = block.outcome, block.rows
    comparison = outcome.evaluations.comparison
    start = int(outcome.evaluations.sizes[: comparison[rows[0]]].sum())
    return np.searchsorted(rows, outcome.order[start : start + len(rows)])


def leaderboards(outcome: Outcome, layout: Layout) -> Iterator[Board]:
    evaluations, finder = outcome.evaluations, RunFinder(outcome)
    names = chosen_properties(outcome, layout.properties)
    if layout.properties is None:
        names.sort(key=lambda name: evaluations.groups.index(evaluations.by_name[name].group))
    subjects = {name: Subject(outcome, column=evaluations.by_name[name]) for name in names}
    failures = failure_notes(evaluations)
    for block in blocks_of(outcome, layout.where):
        here = {column.name for column in block.columns}
        own = [subject for name, subject in subjects.items() if name in here]
        yield _board(block, finder.of(block), own, layout, failures)


def _board(
    block: Block, runs: Runs | None, subjects: list[Subject], layout: Layout, failures: Key
) -> Board:
    outcome, order, names = block.outcome, best_first(block), block.names()
    order = order[layout.shown([names[row] for row in order])]
    rank, grades = outcome.rank[block.rows], outcome.score().grades[block.rows]
    score = Measured(Subject(outcome), block, runs)
    fields = [
        score.field("Score", order, rank == 1, PLAIN, layout.spread),
        Field("Rating", [letter(grade) or NOTHING for grade in grades[order]], numeric=False),
    ]
    displays = displays_of(block)
    for subject in subjects:
        merits = to_twelve_digits(subject.merits[block.rows])
        title, display = heading(subject, block.rows, displays)
        best = merits == np.nanmax(merits)
        fields.append(
            Measured(subject, block, runs).field(title, order, best, display, layout.spread)
        )
    failed = [names[row] for row in order if failures.name(int(block.rows[row]))]
    sentences = [
        layout.cut_note(len(order), len(names)),
        score_note([block]),
        "Ratings run from A to E.",
        "Arrows" if layout.plain else "The best values are bold; arrows",
        "show which way is better.",
        *layout.remarks(fields),
        "A dash is a value not reported." if np.isnan(block.values).any() else "",
        limits_note([block]),
        "Methods outside the limits have no rank." * is_limited(block),
        f"Runs failed for {some(failed)}." if failed else "",
    ]
    ranks = Field("Rank", [str(own or NOTHING) for own in rank[order]])
    keys = [ranks, layout.methods([names[row] for row in order])]
    return Board(setting_of(block, SETTING), note_of(outcome, sentences), keys, fields)


def heading(subject: Subject, rows: Ints, known: Mapping[Hashable, Display]) -> tuple[str, Display]:
    """A title with unit and direction, and how to show the values of these rows under it."""
    column = subject.column
    if column is None:
        return subject.label, PLAIN
    display = known.get(column.name) or display_of(column.described.unit, subject.values[rows])
    return f"{display.title(column.label)} {'↑' if column.higher else '↓'}", display


def setting_of(block: Block, roles: Iterable[str]) -> str:
    schema = block.outcome.evaluations.table.schema
    return ", ".join(f"{r.capitalize()}: {block.setting(r)}" for r in roles if getattr(schema, r))


def score_note(blocks: Sequence[Block]) -> str:
    splits = set(map(_split, blocks))
    weights = splits.pop() if len(splits) == 1 else "of what each dataset reports"
    return f"Score: {word(blocks[0].outcome.rules.aggregate)} ({weights})."


def _split(block: Block) -> str:
    groups = np.array([column.group for column in block.columns], object)
    return ", ".join(
        f"{group} {percent(float(block.shares[groups == group].sum()))}"
        for group in block.outcome.evaluations.groups
        if group in groups
    )


def limits_note(blocks: Sequence[Block]) -> str:
    limits = "; ".join(dict.fromkeys(limit for block in blocks for limit in limits_of(block)))
    return f"Limits: {limits}." if limits else ""


def is_limited(block: Block) -> bool:
    return not (block.eligible | block.outcome.evaluations.failed[block.rows]).all()


def note_of(outcome: Outcome, sentences: Iterable[str]) -> str:
    """The scale and the filters come first, since they change what everything else means."""
    stated = scale_and_filters(outcome, default_too=True)
    rules = [f"{text[0].upper()}{text[1:]}." for text in stated]
    return " ".join(filter(None, [*rules, *sentences, outcome.evaluations.table.about.caveat]))
