"""`strep-widgets rank`: the shortlist and the leaderboard, as text, Markdown, CSV or JSON."""

import json
import math
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..core.arrays import Ints
from ..core.blocks import Block, Where, comparisons, matching
from ..core.findings import SETTING
from ..core.outcome import Outcome
from ..core.picks import PICKS, Tolerance, picks
from ..core.ranking import letter
from ..core.rule_words import scale_and_filters
from ..core.scores import Scores
from ..core.trade_offs import trade_off
from ..export import to_csv, to_markdown
from ..export._board import Board, best_first
from ..export._markdown_text import escaped
from ..export._table_options import boards_of
from ..label.text import printable

_TITLES = {"best_quality": "best quality", "best_value": "best value", "cheapest": "cheapest"}
_RECORD = re.compile(r'(?:[^"\n]|"[^"]*")+')
_WIDTH = 100


@dataclass(frozen=True)
class _Comparison:
    block: Block
    picks: dict[str, int]
    """Each pick's position in the block."""
    figures: dict[str, tuple[float, float]]
    """Each pick's quality kept and times cheaper."""

    @property
    def setting(self) -> dict[str, str]:
        return {role: self.block.setting(role) for role in SETTING}

    def picks_of(self, position: int) -> list[str]:
        return [pick for pick, own in self.picks.items() if own == position]

    def trade_off(self, position: int) -> str:
        best = self.picks.get("best_quality", position)
        return "" if position == best else trade_off(self.block, position, best)

    def shortlist(self) -> Iterator[tuple[str, str, str]]:
        """The title, method and trade-off of each method that is a pick."""
        names = self.block.names()
        for position in dict.fromkeys(self.picks.values()):
            titles = [_TITLES[pick] for pick in self.picks_of(position)]
            title = " and ".join(filter(None, (", ".join(titles[:-1]), titles[-1])))
            near = " near the best" if titles == ["cheapest"] and len(self.picks) > 1 else ""
            yield title.capitalize() + near, names[position], self.trade_off(position)

    def listed(self, top: int | None) -> Ints:
        """The best rows, and the picks wherever they stand."""
        order = best_first(self.block)
        wanted = np.isin(order, list(self.picks.values()))
        wanted[:top] = True
        return order[wanted]


@dataclass(frozen=True)
class Ranking:
    outcome: Outcome
    tolerance: Tolerance
    where: Where
    top: int | None

    @cached_property
    def comparisons(self) -> list[_Comparison]:
        wanted = matching(self.outcome.evaluations, self.where)
        chosen = picks(self.outcome, self.tolerance, wanted)
        of = self.outcome.evaluations.comparison
        found = []
        for block in comparisons(self.outcome, wanted):
            own = {
                PICKS[chosen.kinds[i]]: i
                for i in np.flatnonzero(of[chosen.rows] == of[block.rows[0]])
            }
            places = {k: int(np.searchsorted(block.rows, chosen.rows[i])) for k, i in own.items()}
            figures = {k: (chosen.quality_kept[i], chosen.times_cheaper[i]) for k, i in own.items()}
            found.append(_Comparison(block, places, figures))
        return found


def _text(ranking: Ranking) -> str:
    boards = boards_of(Scores(ranking.outcome), ranking.where, None, ranking.top, False, None, None)
    parts = []
    for comparison, board in zip(ranking.comparisons, boards, strict=True):
        shortlist = [
            printable(f"{title}: {method}") + (f"\n  {printable(cost)}" if cost else "")
            for title, method, cost in comparison.shortlist()
        ]
        note = printable(board.note).replace("The best values are bold; arrows", "Arrows")
        note = note.replace("Underlined values", "Values with ~")
        parts += [printable(board.setting), "\n".join(shortlist), _aligned(board)]
        parts.append(textwrap.fill(note, _WIDTH))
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
    parts, schema = [], ranking.outcome.whole.table.schema
    for comparison in ranking.comparisons:
        shortlist = "\n".join(
            f"- **{title}:** {escaped(method)}" + (f" ({escaped(cost)})" if cost else "")
            for title, method, cost in comparison.shortlist()
        )
        where = {role: name for role, name in comparison.setting.items() if getattr(schema, role)}
        board = to_markdown(Scores(ranking.outcome), where=where, top=ranking.top).strip()
        heading, _, board = board.partition("\n\n") if where else ("", "", board)
        parts += [heading and f"### {heading}", shortlist, board]
    return "\n\n".join(filter(None, parts))


def _csv(ranking: Ranking) -> str:
    """The table of `to_csv`, with each row's picks in one more column."""
    header, *records = _RECORD.findall(to_csv(Scores(ranking.outcome), where=ranking.where))
    taken = "pick" in map(str, ranking.outcome.whole.by_name)
    lines, start = [f"{header},{'strep_pick' if taken else 'pick'}"], 0
    for comparison in ranking.comparisons:
        places = start + np.argsort(best_first(comparison.block))
        listed = comparison.listed(ranking.top).tolist()
        lines += (f"{records[places[i]]},{' '.join(comparison.picks_of(i))}" for i in listed)
        start += len(places)
    return "\n".join(lines)


def _json(ranking: Ranking) -> str:
    document = {
        "rules": scale_and_filters(ranking.outcome),
        "comparisons": [
            {
                **comparison.setting,
                "shortlist": list(_picks(comparison)),
                "leaderboard": list(
                    _rows(comparison.block, best_first(comparison.block)[: ranking.top])
                ),
            }
            for comparison in ranking.comparisons
        ],
    }
    return json.dumps(document, indent=2, ensure_ascii=False, allow_nan=False)


def _number(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def _picks(comparison: _Comparison) -> Iterator[dict[str, Any]]:
    names = comparison.block.names()
    for pick, position in comparison.picks.items():
        kept, cheaper = map(_number, comparison.figures[pick])
        yield {
            "pick": pick,
            "method": names[position],
            "quality_kept": kept,
            "times_cheaper": cheaper,
            "trade_off": comparison.trade_off(position) or None,
        }


def _rows(block: Block, positions: Ints) -> Iterator[dict[str, Any]]:
    outcome, names = block.outcome, block.names()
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
