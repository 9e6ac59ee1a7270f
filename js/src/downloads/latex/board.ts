/** A comparison as a leaderboard of plain text. The twin of `export/_board.py`. */
import { runsOf } from "../../analysis/noise";
import { finish } from "../../analysis/sampling";
import { ALPHA, allPairs, amongRuns, MOST_METHODS } from "../../analysis/significance";
import { measureOf, meritsOfRuns, toTwelveDigits } from "../../analysis/subject";
import { type Column, columnOf, groupsOf } from "../../core/comparison";
import { capitalised, decimals, percent, significant, titled } from "../../core/format";
import type { Outcome } from "../../core/outcome";
import { some } from "../../label/rule-words";
import { word } from "../../label/template";
import { limitsOf, rulesInWords } from "../../label/terms";
import { byRank } from "../../leaderboard/order";
import type { Store } from "../../store/store";
import { letterOf } from "../../style";
import { placeOf } from "../csv";
import { spreadsOf, withSpreads } from "./figures";

export interface Cell {
  text: string;
  /** The best, one that cannot be told from it, or a highlighted method. */
  mark?: "best" | "level" | "own";
}

export interface Field {
  title: string;
  cells: Cell[];
  numeric: boolean;
  varies?: boolean;
  /** Those that were made against the best, and the empty name if a value had none. */
  tests?: string[];
}

export interface Board {
  setting: string;
  note: string;
  /** The columns that say which row it is; the last has the methods. */
  keys: Field[];
  fields: Field[];
}

/** The figures of the score or a property, with their spreads where the runs are known. */
function figures(
  outcome: Outcome,
  id: string,
  order: number[],
): [texts: string[], varies: boolean] {
  const { comparison } = outcome;
  const [runs, column] = [runsOf(comparison), columnOf(comparison, id)];
  const factor = column?.display.factor ?? 1;
  const all = runs ? spreadsOf(runs, meritsOfRuns(outcome, id, runs), comparison.size) : [];
  const means = measureOf(outcome, id).values;
  const [values, spreads] = [means, all].map((own) => order.map((row) => own[row] * factor));
  const varies = !spreads.every(Number.isNaN);
  if (column)
    return [varies ? withSpreads(values, spreads) : values.map((v) => significant(v)), varies];
  const scored = (score: number, i: number) =>
    decimals(score) + (spreads[i] >= 0 ? ` ± ${decimals(spreads[i])}` : "");
  return [values.map(scored), varies];
}

function tested(
  outcome: Outcome,
  id: string,
  title: string,
  order: number[],
  best: number[],
): Field {
  const [[texts, varies], bests] = [figures(outcome, id, order), new Set(best)];
  const entrants = outcome.comparison.size <= MOST_METHODS && amongRuns(outcome, id);
  const [level, tests] = [new Set<number>(), new Set<string>()];
  for (const { first, second, test, adjusted } of entrants ? finish(allPairs(entrants)) : []) {
    const rows = entrants ? [entrants.rows[first], entrants.rows[second]] : [];
    const others = rows.filter((row) => !bests.has(row));
    if (others.length !== 1) continue;
    tests.add(test || "");
    if (test && adjusted >= ALPHA) level.add(others[0]);
  }
  const mark = (row: number) => (bests.has(row) ? "best" : level.has(row) ? "level" : undefined);
  const cells = order.map((row, i): Cell => ({ text: texts[i], mark: mark(row) }));
  return { title, cells, numeric: true, varies, tests: [...tests] };
}

function measured(outcome: Outcome, column: Column, order: number[]): Field {
  const { id, values, display, property } = column;
  const best = order.filter((row) => toTwelveDigits(values[row]) === toTwelveDigits(column.best));
  const title = `${titled(property.label, display.unit)} ${property.higher ? "↑" : "↓"}`;
  return tested(outcome, id, title, order, best);
}

function noteOf(store: Store, outcome: Outcome, fields: Field[]): string {
  const [catalog, { comparison, rules }] = [store.catalog.value, outcome];
  const split = groupsOf(comparison).map(
    (g) => `${catalog.groups[g].name} ${percent(outcome.shareOf(`g${g}`))}`,
  );
  const limits = [...new Set(limitsOf(catalog, comparison, rules.limits))].join("; ");
  const tests = [...new Set(fields.flatMap((field) => field.tests ?? []))].sort();
  const failed = [...byRank([outcome])].filter(comparison.failure).map(comparison.method);
  const underlined = fields.some(({ cells }) => cells.some(({ mark }) => mark === "level"));
  const sentences = [
    ...rulesInWords(store, true).map((text) => `${capitalised(text)}.`),
    `Score: ${word(rules.aggregate)} (${split.join(", ")}).`,
    "Ratings run from A to E. The best values are bold; arrows show which way is better.",
    fields.some(({ varies }) => varies) && "± is one standard deviation over the repeats.",
    underlined &&
      "Underlined values are so close to the best that the gap may be chance " +
        `(${tests.filter(Boolean).join("; ")}, Holm, α = ${ALPHA}).`,
    underlined && tests.includes("") && "Single runs could not be tested.",
    comparison.columns.some(({ values }) => values.some(Number.isNaN)) &&
      "A dash is a value not reported.",
    limits && `Limits: ${limits}.`,
    outcome.eligible.some((own, row) => !own && !comparison.unscored?.[row]) &&
      "Methods outside the limits have no rank.",
    failed.length > 0 && `Runs failed for ${some(failed)}.`,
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
    tested(outcome, "score", "Score", order, first),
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
