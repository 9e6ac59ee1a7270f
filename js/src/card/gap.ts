/** Why one of two selected methods beats the other, and whether that may be chance. */
import { computed } from "@preact/signals-core";
import { CORRECTED, type Result } from "../analysis/pair-tests";
import type { Work } from "../analysis/sampling";
import { ALPHA, acrossComparisons, amongRuns, neededFor, pText } from "../analysis/significance";
import { showWords } from "../answer/parts";
import { ASIDE, method, type Words } from "../answer/words";
import { type Column, columnOf, columnsIn, type Evaluation } from "../core/comparison";
import { counted, decimals } from "../core/format";
import type { Outcome } from "../core/outcome";
import { sum } from "../core/weighing";
import { unitOf } from "../datasets/overview";
import { deferred } from "../store/deferred";
import type { Store } from "../store/store";
import { type Child, h } from "../ui/dom";
import { shortMethods } from "../ui/names";
import type { View } from "../ui/scope";
import { measured, number, propertyCell, table } from "./measurements";

const BOTH = "First against second";

const signed = (value: number) =>
  `${value >= 0.0005 ? "+" : ""}${decimals(Math.abs(value) < 0.0005 ? 0 : value)}`;

const named = ({ comparison, row }: Evaluation) => method(comparison, row);

const valuesOf = (pair: Evaluation[], { id }: Column): number[] =>
  pair.map(({ comparison, row }) => columnOf(comparison, id)?.values[row] ?? NaN);

/** Both measurements, in one unit. */
function measuredCell(pair: Evaluation[], column: Column): HTMLElement {
  const [first, second] = valuesOf(pair, column).map((value) => measured(column, value));
  return number(first, h("span", { class: "strep-note" }, `against ${second}`));
}

/** What each property adds to the first row's lead, the largest first. The twin of `analysis.gap`. */
export function gapsOf(outcome: Outcome, first: number, second: number) {
  const [ahead, behind] = [first, second].map((row) => outcome.contributions(row));
  return outcome.comparison.columns
    .map((column, j) => ({ column, gap: ahead[j] - behind[j] }))
    .sort((a, b) => b.gap - a.gap);
}

/** A sentence, and what stands below the test. */
type Explanation = [Words, Child[]];

function inOneComparison(outcome: Outcome, selected: Evaluation[]): Explanation {
  const { values } = outcome.score();
  const pair = selected.toSorted((a, b) => values[b.row] - values[a.row]);
  const [ahead, behind] = pair;
  const lead = values[ahead.row] - values[behind.row];
  if (Number.isNaN(lead)) return [[], []];
  const gaps = gapsOf(outcome, ahead.row, behind.row);
  const widest = Math.max(...gaps.map(({ gap }) => Math.abs(gap))) || 1;
  const rows = gaps.map(({ column, gap }) => {
    const cell = number(signed(gap));
    cell.className += gap < 0 ? " strep-loss" : " strep-gain";
    cell.style.backgroundSize = `${(100 * Math.abs(gap)) / widest}% 3px`;
    return [propertyCell(column), measuredCell(pair, column), cell];
  });
  const ofMean = `The parts are those of the weighted mean, whose gap is ${signed(sum(gaps.map(({ gap }) => gap)))}.`;
  const [verb, by] = lead ? [" beats ", ` by ${decimals(lead)}.`] : [" ties with ", "."];
  const note = outcome.rules.aggregate !== "mean" && h("p", { class: "strep-note" }, ofMean);
  return [
    [named(ahead), verb, named(behind), by],
    [table("Score gap", [BOTH, "Gap"], rows), note],
  ];
}

/** Indices are relative to each environment's best, so the slower may well have the higher one. */
function inTwoEnvironments(pair: Evaluation[]): Explanation {
  const rows = columnsIn(pair.map(({ comparison }) => comparison)).map((column) => {
    const [first, second] = valuesOf(pair, column);
    const which = ["second", "equal", "first"][1 + Math.sign(column.sign * (first - second))];
    return [propertyCell(column), measuredCell(pair, column), number(which ?? "–")];
  });
  const [first, second] = pair.map((own) => [named(own), ` on ${own.comparison.environment}`]);
  const why = "Each score is scaled in its own environment, so only the measurements are compared.";
  return [
    [...first, ", against ", ...second, "."],
    [h("p", { class: "strep-note" }, why), table("Measurements of both", [BOTH, "Better"], rows)],
  ];
}

const FEWEST = neededFor(1);

function finding({ test, p, difference }: Result, names: string[]): string {
  const said =
    p < ALPHA ? `${names[Number(difference < 0)]} is better` : "they cannot be told apart";
  return `${said} (${test}, ${pText(p)}).`;
}

function here(outcome: Outcome, rows: number[], names: string[]): string {
  const { repeats } = outcome.comparison;
  if (repeats && !repeats.count) return "The table is too large for the page to test its repeats.";
  const entrants = amongRuns(outcome, "score");
  const [first, second] = rows.map((row) => entrants?.rows.indexOf(row) ?? -1);
  const result = first >= 0 && second >= 0 ? entrants?.test(first, second) : undefined;
  if (!result?.test) return "";
  return `Over ${counted(result.n, result.test.startsWith(CORRECTED) ? "fold" : "run")}, ${finding(result, names)}`;
}

function elsewhere(store: Store, outcomes: Outcome[], methods: string[], names: string[]): string {
  const result = acrossComparisons(outcomes, "score", methods).test(0, 1);
  const over = counted(result.n, unitOf(store.catalog.peek(), outcomes));
  if (result.n < 2) return "";
  if (result.n < FEWEST) return `They share ${over}; a test across them needs ${FEWEST}.`;
  return `Across ${over}, ${finding(result, names)}`;
}

/** Whether the two can be told apart: by their repeats, and across datasets. */
const pairTest: View = (store, scope) => {
  const sentences = deferred(() => {
    const pair = store.selected.value;
    if (pair.length !== 2 || pair[0].comparison !== pair[1].comparison) return null;
    const [{ comparison }] = pair;
    const [outcome, rows] = [store.outcomeOf(comparison), pair.map(({ row }) => row)];
    if (rows.some((row) => Number.isNaN(outcome.score().values[row]))) return null;
    const all = store.catalog.value.whole ? store.everyOutcome.value : [];
    const outcomes = all.length > 1 ? all : [];
    return {
      cost: 50 * (sum(all.map((own) => own.comparison.size)) + (comparison.repeats?.count ?? 0)),
      *work(): Work<string> {
        const names = shortMethods(comparison, rows, ASIDE);
        const own = here(outcome, rows, names);
        for (const other of outcomes) {
          other.score();
          yield;
        }
        const across = elsewhere(store, outcomes, rows.map(comparison.method), names);
        return `${own} ${across}`.trim() || "No test: that needs repeats, or several datasets.";
      },
    };
  });
  const element = h("p", {
    class: "strep-note strep-pair-test",
    title: "Of the scores, for this pair alone",
  });
  return showWords(scope, element, () => [sentences.value ?? ""]);
};

export const gap: View = (store, scope) => {
  const explanation = computed((): Explanation => {
    const pair = store.selected.value;
    if (pair.length !== 2) return [[], []];
    if (pair[0].comparison !== pair[1].comparison) return inTwoEnvironments(pair);
    return inOneComparison(store.outcomeOf(pair[0].comparison), pair);
  });
  return scope.h(
    "div",
    { class: "strep-gap", hidden: () => !explanation.value[0].length },
    showWords(scope, h("p"), () => explanation.value[0]),
    pairTest(store, scope),
    scope.h("div", {}, () => explanation.value[1]),
  );
};
