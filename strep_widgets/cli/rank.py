"""`strep-widgets rank`: the answer and the leaderboard, as text, Markdown, CSV or JSON."""

import json
import math
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..answer import Answer, answers
from ..core.blocks import Block, Where, matching
from ..core.findings import SETTING
from ..core.outcome import Outcome
from ..core.picks import PICKS, Tolerance
from ..core.ranking import letter
from ..core.rule_words import scale_and_filters
from ..core.scores import Scores
from ..export._board import Board, Boards, best_first
from ..export._csv import csv_lines
from ..export._markdown import escaped, markdown_table
from ..label.text import printable
from ..wording import capitalised
from ..workload import Workload

_WIDTH = 100


@dataclass(frozen=True)
class Ranking:
    outcome: Outcome
    tolerance: Tolerance
    where: Where
    top: int | None
    workload: Workload | None = None

    @cached_property
    def answers(self) -> list[Answer]:
        rows = matching(self.outcome.evaluations, self.where)
        return answers(self.outcome, rows, self.tolerance, self.workload)

    def with_boards(self, plain: bool) -> Iterator[tuple[Answer, Board]]:
        boards = Boards(Scores(self.outcome), self.where, self.top, plain=plain).leaderboards()
        return zip(self.answers, boards, strict=True)

    def block(self, answer: Answer) -> Block:
        """The answer's comparison under the user's own scale and aggregate."""
        return replace(answer.block, outcome=self.outcome)


def _how_sure(answer: Answer) -> list[str]:
    return [*filter(None, [*answer.caveats(), answer.chance()])]


def _text(ranking: Ranking) -> str:
    parts = []
    for answer, board in ranking.with_boards(plain=True):
        verdict = map(printable, [answer.sentence, *_how_sure(answer)])
        shortlist = [
            "\n  ".join(map(printable, [f"{title}: {method}", *map(capitalised, said)]))
            for title, method, said in answer.shortlist()
        ]
        parts += [printable(board.setting), "\n".join(verdict), "\n".join(shortlist)]
        parts += [answer.footnote, _aligned(board), textwrap.fill(printable(board.note), _WIDTH)]
    return "\n\n".join(filter(None, parts))


def _aligned(board: Board) -> str:
    columns = []
    for field in (*board.keys, *board.fields):
        marked = (f"~{cell}" if i in field.level else cell for i, cell in enumerate(field.cells))
        cells = [printable(cell) for cell in (field.title, *marked)]
        width, pad = max(map(len, cells)), str.rjust if field.numeric else str.ljust
        columns.append([pad(cell, width) for cell in cells])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def _markdown(ranking: Ranking) -> str:
    parts = []
    for answer, board in ranking.with_boards(plain=False):
        shortlist = "\n".join(
            f"- **{escaped(title)}:** {escaped(method)} ({escaped('; '.join(said))})"
            for title, method, said in answer.shortlist()
        )
        parts += [
            board.setting and f"### {escaped(board.setting)}",
            escaped(" ".join([answer.sentence, *_how_sure(answer)])),
            shortlist,
            answer.footnote,
            markdown_table(replace(board, setting="")).strip(),
        ]
    return "\n\n".join(filter(None, parts))


def _csv(ranking: Ranking) -> str:
    """The table of `to_csv`, with each row's picks in one more column. No pick is left out."""
    header, *rest = csv_lines(Scores(ranking.outcome), ranking.where)
    taken = "pick" in map(str, ranking.outcome.whole.by_name)
    lines, records = [f"{header},{'strep_pick' if taken else 'pick'}"], iter(rest)
    for answer in ranking.answers:
        block, kinds = ranking.block(answer), {card.row: card.kinds for card in answer.cards}
        for place, row in enumerate(block.rows[best_first(block)].tolist()):
            record, own = next(records), [kind for kind in PICKS if kind in kinds.get(row, ())]
            if own or ranking.top is None or place < ranking.top:
                lines.append(f"{record},{' '.join(own)}")
    return "\n".join(lines)


def _json(ranking: Ranking) -> str:
    document = {
        "rules": scale_and_filters(ranking.outcome),
        "comparisons": [
            {
                **{role: answer.block.setting(role) for role in SETTING},
                "recommended": answer.name(answer.places[0]) if answer.cards else None,
                "answer": [answer.sentence, *_how_sure(answer)],
                "shortlist": list(_picks(answer)),
                "leaderboard": list(_rows(ranking.block(answer), ranking.top)),
            }
            for answer in ranking.answers
        ],
    }
    return json.dumps(document, indent=2, ensure_ascii=False, allow_nan=False)


def _number(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def _picks(answer: Answer) -> Iterator[dict[str, Any]]:
    """In the order of `analysis.shortlist`."""
    cards = list(zip(answer.cards, answer.places, answer.particulars, strict=True))
    for pick in PICKS:
        for card, place, said in (own for own in cards if pick in own[0].kinds):
            year = {name: _number(value) for name, value in answer.year(place).items()}
            yield {
                "pick": pick,
                "method": answer.name(place),
                "title": card.title,
                "quality_kept": _number(card.quality_kept),
                "times_cheaper": _number(card.times_cheaper),
                "trade_off": said["trade_off"] or None,
                **({"yearly": year} if year else {}),
            }


def _rows(block: Block, top: int | None) -> Iterator[dict[str, Any]]:
    outcome, names, positions = block.outcome, block.names(), best_first(block)[:top]
    titles = [str(column.name) for column in block.columns]
    for position, row in zip(positions, block.rows[positions], strict=True):
        yield {
            "rank": int(outcome.rank[row]) or None,
            "method": names[position],
            "score": _number(outcome.score().values[row]),
            "rating": letter(outcome.score().grades[row]),
            "measurements": dict(zip(titles, map(_number, block.values[position]), strict=True)),
        }


FORMATS: dict[str, Callable[[Ranking], str]] = {
    "text": _text,
    "markdown": _markdown,
    "csv": _csv,
    "json": _json,
}
