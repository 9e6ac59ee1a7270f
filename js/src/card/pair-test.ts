/** Whether two selected methods can be told apart: by their repeats, and across datasets. */
import { CORRECTED, type Result } from "../analysis/pair-tests";
import type { Work } from "../analysis/sampling";
import { ALPHA, acrossComparisons, amongRuns, neededFor, pText } from "../analysis/significance";
import { showWords } from "../answer/parts";
import { ASIDE } from "../answer/words";
import { counted } from "../core/format";
import { Outcome } from "../core/outcome";
import { sum } from "../core/weighing";
import { unitOf } from "../datasets/overview";
import { deferred } from "../store/deferred";
import type { Store } from "../store/store";
import { h } from "../ui/dom";
import { shortMethods } from "../ui/names";
import type { View } from "../ui/scope";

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

export const pairTest: View = (store, scope) => {
  const sentences = deferred(() => {
    const pair = store.selected.value;
    if (pair.length !== 2 || pair[0].comparison !== pair[1].comparison) return null;
    const [{ comparison }] = pair;
    const [outcome, rows] = [store.outcomeOf(comparison), pair.map(({ row }) => row)];
    if (rows.some((row) => Number.isNaN(outcome.score().values[row]))) return null;
    const all = store.catalog.value.whole ? [...store.comparisons.value.values()] : [];
    const outcomes = all.length > 1 ? all.map((own) => new Outcome(own, outcome.rules)) : [];
    return {
      cost: 50 * (sum(all.map(({ size }) => size)) + (comparison.repeats?.count ?? 0)),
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
