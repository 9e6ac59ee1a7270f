/** A comparison as a leaderboard of plain text. The twin of `export/_board.py`, at its defaults. */
import { levelWithBest } from "../../analysis/significance";
import { settled } from "../../analysis/subject";
import { type Column, groupsOf } from "../../core/comparison";
import { capitalised, decimals, percent, significant, titled } from "../../core/format";
import type { Outcome } from "../../core/outcome";
import { word } from "../../label/template";
import { limitsOf, rulesInWords } from "../../label/terms";
import { byRank } from "../../leaderboard/order";
import type { Store } from "../../store/store";
import { letterOf } from "../../style";
import { placeOf } from "../csv";

export interface Cell {
  text: string;
  /** The best, one that cannot be told from it, or a highlighted method. */
  mark?: "best" | "level" | "own";
}

export interface Field {
  title: string;
  cells: Cell[];
  numeric: boolean;
  remarks?: string[];
}

export interface Board {
  setting: string;
  note: string;
  /** The columns that say which row it is; the last has the methods. */
  keys: Field[];
  fields: Field[];
}

/** As Python writes it, with an exact half going to the even digit. */
const threeDecimals = (score: number) =>
  decimals((score * 16) % 2 === 1 ? (2 * Math.round(score * 500)) / 1000 : score);

function tested(outcome: Outcome, id: string, order: number[], best: number[]) {
  const { rows, remarks } = levelWithBest(outcome, id, best);
  const bests = new Set(best);
  return (title: string, text: (row: number) => string): Field => {
    const mark = (row: number) => (bests.has(row) ? "best" : rows.has(row) ? "level" : undefined);
    const cells = order.map((row): Cell => ({ text: text(row), mark: mark(row) }));
    return { title, cells, numeric: true, remarks };
  };
}

function measured(outcome: Outcome, column: Column, order: number[]): Field {
  const { id, values, display, property } = column;
  const best = order.filter((row) => settled(values[row]) === settled(column.best));
  const title = `${titled(property.label, display.unit)} ${property.higher ? "↑" : "↓"}`;
  return tested(outcome, id, order, best)(title, (r) => significant(values[r] * display.factor));
}

function noteOf(store: Store, outcome: Outcome, fields: Field[]): string {
  const [catalog, { comparison, rules }] = [store.catalog.value, outcome];
  const split = groupsOf(comparison).map(
    (g) => `${catalog.groups[g].name} ${percent(outcome.shareOf(`g${g}`))}`,
  );
  const limits = [...new Set(limitsOf(catalog, comparison, rules.limits))].join("; ");
  const sentences = [
    ...rulesInWords(store).map((text) => `${capitalised(text)}.`),
    `Score: ${word(rules.aggregate)} (${split.join(", ")}).`,
    "Ratings run from A to E. The best values are bold; arrows show which way is better.",
    ...[...new Set(fields.flatMap(({ remarks }) => remarks ?? []))].sort().reverse(),
    comparison.columns.some(({ values }) => values.some(Number.isNaN)) &&
      "A dash is a value not reported.",
    limits && `Limits: ${limits}.`,
    outcome.eligible.includes(0) && "Methods outside the limits have no rank.",
    catalog.caveat,
  ];
  return sentences.filter(Boolean).join(" ");
}

export function boardOf(store: Store, outcome: Outcome): Board {
  const [{ comparison, standing }, score] = [outcome, outcome.score()];
  const order = [...byRank([outcome])];
  const plain = (title: string, numeric: boolean, cell: (row: number) => Cell): Field => ({
    title,
    numeric,
    cells: order.map(cell),
  });
  const first = order.filter((row) => standing.rank[row] === 1);
  const columns = comparison.columns.toSorted((a, b) => a.property.group - b.property.group);
  const fields = [
    tested(outcome, "score", order, first)("Score", (row) => threeDecimals(score.values[row])),
    plain("Rating", false, (row) => ({ text: letterOf(score.grade(row)) })),
    ...columns.map((column) => measured(outcome, column, order)),
  ];
  const own = new Set(store.settings.highlight.value);
  const keys = [
    plain("Rank", true, (row) => ({ text: String(standing.rank[row] || "–") })),
    plain("Method", false, (row) => {
      const text = comparison.method(row);
      return { text, mark: own.has(text) ? "own" : undefined };
    }),
  ];
  const setting = placeOf(store.catalog.value, comparison).map(
    ([role, name]) => `${capitalised(role)}: ${name}`,
  );
  return { setting: setting.join(", "), note: noteOf(store, outcome, fields), keys, fields };
}
