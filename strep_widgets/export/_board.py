"""Tables of plain text, which LaTeX, Markdown and the command then dress."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..analysis._across import Entries, entries_of
from ..analysis._subject import Subject, subject_of, to_twelve_digits
from ..core.arrays import Ints
from ..core.blocks import Block, Where, comparisons, matching
from ..core.errors import StrepError, choose
from ..core.failures import failure_notes
from ..core.findings import SETTING
from ..core.outcome import Highlight, Outcome, highlighted_names
from ..core.ranking import letter
from ..core.rule_words import scale_and_filters, some
from ..core.runs import RunFinder
from ..core.schema import is_whole
from ..core.units import Display, display_of
from ..label.content import percent
from ..label.template import word
from ..label.terms import limits_of, shown_of
from ..wording import capitalised
from ._fields import NOTHING, Field, Measured, remarks_on
from ._source import highlight_of, outcome_in

_PLAIN = Display(1, "")
_DASH = "A dash is a value not reported."
_ABSENT = f"{_DASH} A mean rank is over what the method entered, with a failure as last."


@dataclass(frozen=True)
class Board:
    setting: str
    """The dataset, task and environment, or the empty string where the table names none."""
    note: str
    """How to read it."""
    keys: Sequence[Field]
    """The columns that say which row it is; the last has the methods."""
    fields: Sequence[Field]


def blocks_of(outcome: Outcome, where: Where | None) -> Iterator[Block]:
    return comparisons(outcome, matching(outcome.evaluations, where))


def _checked_list(outcome: Outcome, properties: object) -> list[Hashable]:
    if isinstance(properties, str) or not isinstance(properties, Iterable):
        name = properties if isinstance(properties, str) else outcome.evaluations.columns[0].name
        raise StrepError(f"properties is a list, not {properties!r}. Write properties={[name]}.")
    return list(properties)


def chosen_properties(outcome: Outcome, properties: object) -> list[Hashable]:
    """Those that are named, but for any that the filters leave no value of; or else all."""
    reported = outcome.evaluations.by_name
    if properties is None:
        return list(reported)
    names = (outcome.whole.column(name).name for name in _checked_list(outcome, properties))
    return [name for name in dict.fromkeys(names) if name in reported]


def best_first(block: Block) -> Ints:
    """The block's rows by rank; those without one follow, by score. It is a whole comparison."""
    outcome, rows = block.outcome, block.rows
    comparison = outcome.evaluations.comparison
    start = int(outcome.evaluations.sizes[: comparison[rows[0]]].sum())
    return np.searchsorted(rows, outcome.order[start : start + len(rows)])


class Boards:
    """Takes the arguments of `to_markdown`. A `plain` note speaks of no bold, and of ~."""

    def __init__(
        self,
        source: object,
        where: Where | None,
        top: int | None,
        spread: bool = False,
        highlight: Highlight = None,
        plain: bool = False,
    ) -> None:
        self.outcome = outcome = outcome_in(source)
        if top is not None and not is_whole(top, 1):
            raise StrepError(f"top={top!r} is not a number of rows. Write top=10, say.")
        if not isinstance(spread, bool | np.bool_):
            raise StrepError(f"spread is True or False, not {spread!r}.")
        self.where, self.top, self.spread, self.plain = where, top, spread, plain
        marked = highlight_of(source) if highlight is None else highlight
        self.highlight, self.runs = highlighted_names(outcome, marked), RunFinder(outcome)

    def of(self, properties: Sequence[Hashable] | None, by: str | None) -> Iterator[Board]:
        if by is None:
            return self.leaderboards(properties)
        choose("by", by, ("dataset",))
        names = () if properties is None else _checked_list(self.outcome, properties)
        subjects = [subject_of(self.outcome, name) for name in names] or [Subject(self.outcome)]
        return map(self.by_dataset, subjects)

    def leaderboards(self, properties: Sequence[Hashable] | None = None) -> Iterator[Board]:
        outcome, evaluations = self.outcome, self.outcome.evaluations
        columns = [evaluations.by_name[name] for name in chosen_properties(outcome, properties)]
        if properties is None:
            columns.sort(key=lambda column: evaluations.groups.index(column.group))
        subjects = {column.name: Subject(outcome, column=column) for column in columns}
        failures = failure_notes(evaluations)
        for block in blocks_of(outcome, self.where):
            order, names = best_first(block), block.names()
            order = order[self._shown([names[row] for row in order])]
            fields, rank = self._fields(block, order, subjects), outcome.rank[block.rows[order]]
            failed = [names[row] for row in order if failures.name(int(block.rows[row]))]
            note = self._note(
                self._cut(len(order), len(names)),
                _score_note([block]),
                "Ratings run from A to E.",
                "Arrows" if self.plain else "The best values are bold; arrows",
                "show which way is better.",
                *self._remarks(fields),
                _DASH if np.isnan(block.values).any() else "",
                *_limit_notes([block], "Methods outside the limits have no rank."),
                f"Runs failed for {some(failed)}." if failed else "",
            )
            ranks = Field("Rank", [str(own or NOTHING) for own in rank])
            methods = self._methods([names[row] for row in order])
            yield Board(_setting(block, SETTING), note, [ranks, methods], fields)

    def _fields(self, block: Block, order: Ints, subjects: dict[Hashable, Subject]) -> list[Field]:
        runs, first = self.runs.of(block), self.outcome.rank[block.rows] == 1
        score = Measured(Subject(self.outcome), block, runs, self.spread)
        letters = [letter(g) or NOTHING for g in self.outcome.score().grades[block.rows[order]]]
        fields = [score.field("Score", order, first, _PLAIN), Field("Rating", letters, False)]
        displays = {c.name: own for c, own in zip(block.columns, block.displays, strict=True)}
        for name in filter(displays.__contains__, subjects):
            subject, display = subjects[name], displays[name]
            merits = to_twelve_digits(subject.merits[block.rows])
            own, best = Measured(subject, block, runs, self.spread), merits == np.nanmax(merits)
            fields.append(own.field(_heading(subject, display), order, best, display))
        return fields

    def by_dataset(self, subject: Subject) -> Board:
        """Methods as rows and datasets as columns, with a mean rank."""
        every, entries = blocks_of(self.outcome, self.where), entries_of(subject, self.where)
        blocks = [block for block in every if not np.isnan(subject.values[block.rows]).all()]
        standing, column = _standing(entries), subject.column
        shown = standing.iloc[self._shown(standing.index.tolist())]
        values = subject.values[entries.rows]
        display = display_of(column.described.unit, values) if column else _PLAIN
        won = np.zeros(len(self.outcome.evaluations), dtype=bool)
        won[entries.rows] = entries.rank[: len(entries.rows)] == 1
        varying = [role for role in SETTING if len({block.setting(role) for block in blocks}) > 1]
        fields = []
        for block in blocks:
            title = " / ".join(map(block.setting, varying or ["dataset"]))
            order = pd.Index(block.names()).get_indexer(shown.index)
            own = Measured(subject, block, self.runs.of(block), self.spread)
            fields.append(own.field(title, order, won[block.rows], display))
        note = self._note(
            self._cut(len(shown), len(standing)),
            "" if column or subject.group else _score_note(blocks),
            "The best values are bold. Ties share the mean of their ranks.",
            *self._remarks(fields),
            "" if standing["entered"].min() == len(blocks) else _ABSENT,
            *_limit_notes(blocks, "Outside the limits counts as last."),
        )
        common = _setting(blocks[0], (role for role in SETTING if role not in varying))
        title = ". ".join(filter(None, [f"{_heading(subject, display)} by dataset", common]))
        fields += _summary(shown, len(blocks))
        return Board(title, note, [self._methods(shown.index.tolist())], fields)

    def _shown(self, methods: Sequence[str]) -> list[int]:
        """The places of the `top` methods, and of highlighted ones further down."""
        top = self.top or len(methods)
        return [i for i, name in enumerate(methods) if i < top or name in self.highlight]

    def _methods(self, names: Sequence[str]) -> Field:
        own = frozenset(i for i, name in enumerate(names) if name in self.highlight)
        return Field("Method", names, numeric=False, own=own)

    def _cut(self, shown: int, count: int) -> str:
        if not self.top or shown == count:
            return ""
        more = ", and the highlighted" if shown > self.top else ""
        return f"The best {self.top:,} of {count:,} methods{more}."

    def _remarks(self, fields: Sequence[Field]) -> list[str]:
        lacking = self.spread and not any(field.spread for field in fields)
        none = "There are no repeats, and so no spreads." * lacking
        return [none, *remarks_on(fields, self.plain)]

    def _note(self, *sentences: str) -> str:
        """The scale and the filters come first, since they change what everything else means."""
        rules = [
            f"{capitalised(own)}." for own in scale_and_filters(self.outcome, default_too=True)
        ]
        return " ".join(filter(None, [*rules, *sentences, self.outcome.whole.table.about.caveat]))


def _heading(subject: Subject, display: Display) -> str:
    arrow = " ↑" if subject.sign > 0 else " ↓"
    return display.title(subject.label) + (arrow if subject.column else "")


def _setting(block: Block, roles: Iterable[str]) -> str:
    schema = block.outcome.evaluations.table.schema
    return ", ".join(f"{r.capitalize()}: {block.setting(r)}" for r in roles if getattr(schema, r))


def _score_note(blocks: Sequence[Block]) -> str:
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


def _limit_notes(blocks: Sequence[Block], outside: str) -> list[str]:
    limits = "; ".join(dict.fromkeys(own for b in blocks for own in limits_of(b, shown_of(b))))
    within = all((b.eligible | b.outcome.evaluations.failed[b.rows]).all() for b in blocks)
    return [f"Limits: {limits}." if limits else "", "" if within else outside]


def _standing(entries: Entries) -> pd.DataFrame:
    """For each method, best first: its mean `rank`, and how many comparisons it `entered`."""
    last = pd.Series(np.where(entries.rank > 0, entries.rank, np.inf))
    columns = {
        "rank": entries.mean(np.asarray(last.groupby(entries.comparison).rank())).round(9),
        "entered": entries.entered,
        "outside": entries.outside_limits / entries.entered,
    }
    return pd.DataFrame(columns, entries.names).sort_values(["outside", "rank"])


def _summary(shown: pd.DataFrame, count: int) -> Iterator[Field]:
    ranks, entered = shown["rank"].to_numpy(), shown["entered"].to_numpy()
    # A rank from fewer datasets than the others have is not called the best.
    contends = (entered == entered.max()) & (shown["outside"].to_numpy() == shown["outside"].min())
    best = np.flatnonzero(contends & (ranks == ranks[contends].min(initial=np.inf)))
    yield Field("Mean rank ↓", [f"{rank:.2f}" for rank in ranks], best=frozenset(best.tolist()))
    if entered.min() < count:
        yield Field("Entered", [f"{own:,}" for own in entered])
