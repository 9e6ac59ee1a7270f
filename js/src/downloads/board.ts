/** A comparison as a leaderboard of plain text. The twin of `export/_board.py` and `_fields.py`. */
import { runsOf } from "../analysis/noise";
import { finish } from "../analysis/sampling";
import { ALPHA, allPairs, amongRuns, MOST_METHODS } from "../analysis/significance";
import { measureOf, meritsOfRuns, toTwelveDigits } from "../analysis/subject";
import { namesByRole } from "../answer/places";
import { byGroup, type Column, columnOf, groupsOf } from "../core/comparison";
import { capitalised, decimals, percent, significant, thousands, titled } from "../core/format";
import type { Outcome } from "../core/outcome";
import type { Runs } from "../core/repeats";
import { sum } from "../core/weighing";
import { some } from "../label/rule-words";
import { word } from "../label/template";
import { limitsOf, rulesInWords } from "../label/terms";
import { byRank } from "../leaderboard/order";
import type { Store } from "../store/store";
import { letterOf } from "../style";

const [DIGITS, MOST_DIGITS] = [3, 5];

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

/** Each row's standard deviation over those of its runs that have a value; NaN under two. */
function spreadsOf({ row }: Runs, values: Float64Array, size: number): number[] {
  const runs = Array.from({ length: size }, (): number[] => []);
  for (const [run, value] of values.entries())
    if (!Number.isNaN(value)) runs[row[run]]?.push(value);
  return runs.map((own) => {
    // Measured from one of the runs, so that equal runs have no spread at all.
    const gaps = own.map((value) => value - own[0]);
    const mean = sum(gaps) / gaps.length;
    return own.length
      ? Math.sqrt(sum(gaps.map((gap) => (gap - mean) ** 2)) / (own.length - 1))
      : NaN;
  });
}

const powerOf = (value: number) =>
  Number.isFinite(value) ? Number(value.toExponential(DIGITS - 1).split("e")[1]) : 0;

function placesFor(value: number, spread: number): number {
  const power = powerOf(value === 0 ? spread : value);
  const forSpread = spread > 0 ? -powerOf(spread) : -Infinity;
  return Math.min(Math.max(DIGITS - 1 - power, forSpread), MOST_DIGITS - 1 - power);
}

function textOf(value: number, spread: number, places: number): string {
  const power = powerOf(value);
  const plain = power >= -4 && power < 9;
  if (Number.isNaN(value) || (!plain && Number.isNaN(spread))) return significant(value);
  if (!plain) {
    const [mean, own] = [value, spread].map((number) => number / Number(`1e${power}`));
    return `(${textOf(mean, own, placesFor(mean, own))})e${power}`.replace("-", "−");
  }
  const written = (number: number) => {
    const size = thousands(decimals(Math.abs(number), Math.max(places, 0)));
    return number < 0 && /[1-9]/.test(size) ? `−${size}` : size;
  };
  return (Number.isNaN(spread) ? [value] : [value, spread]).map(written).join(" ± ");
}

/** Values of about one size all get the same decimals, so that they line up. */
function withSpreads(values: number[], spreads: number[]): string[] {
  const places = values.map((value, i) => placesFor(value, spreads[i]));
  const sizes = Float64Array.from(values, Math.abs).filter(Boolean).sort();
  if (sizes.length && sizes[sizes.length - 1] / 10 <= sizes[0]) {
    const usual = places.filter((_, i) => values[i]).sort((a, b) => a - b);
    places.fill(usual[usual.length >> 1]);
  }
  return values.map((value, i) => textOf(value, spreads[i], places[i]));
}

/** The figures of the score or a property, and whether they have spreads. */
function figures(outcome: Outcome, id: string, order: number[]): [string[], boolean] {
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

/** `bests` are the rows to set in bold. */
function tested(outcome: Outcome, id: string, order: number[], bests: Set<number>) {
  const [texts, varies] = figures(outcome, id, order);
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
  return { cells, numeric: true, varies, tests: [...tests] };
}

function measured(outcome: Outcome, column: Column, order: number[]): Field {
  const { id, values, display, property } = column;
  const best = order.filter((row) => toTwelveDigits(values[row]) === toTwelveDigits(column.best));
  const title = `${titled(property.label, display.unit)} ${property.higher ? "↑" : "↓"}`;
  return { title, ...tested(outcome, id, order, new Set(best)) };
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
  const fields = [
    { title: "Score", ...tested(outcome, "score", order, new Set(first)) },
    plain("Rating", false, (row) => ({ text: letterOf(score.grade(row)) })),
    ...byGroup(comparison.columns).map((column) => measured(outcome, column, order)),
  ];
  const own = new Set(store.settings.highlight.value);
  const keys = [
    plain("Rank", true, (row) => ({ text: String(standing.rank[row] || "–") })),
    plain("Method", false, (row) => {
      const text = comparison.method(row);
      return { text, mark: own.has(text) ? "own" : undefined };
    }),
  ];
  const setting = namesByRole(store.catalog.value, comparison).map(
    ([role, name]) => `${capitalised(role)}: ${name}`,
  );
  return { setting: setting.join(", "), note: noteOf(store, outcome, fields), keys, fields };
}
