/** The comparisons on screen as the tables that `export.to_csv` and `export.to_latex` write. */
import { Outcome } from "../core/outcome";
import type { Store } from "../store/store";
import { csvOf } from "./csv";
import { boardOf } from "./latex/board";
import { latexOf } from "./latex/floats";

const inTableOrder = (outcomes: Outcome[]) =>
  outcomes.toSorted((a, b) => a.comparison.rows[0] - b.comparison.rows[0]);

/** Where ratings depend on every comparison, the file needs them all to give the same ratings. */
export function csvFile(store: Store): string {
  if (store.boundaries.value.given !== "database") {
    return csvOf(store, inTableOrder(store.outcomes.value));
  }
  const all = [...store.comparisons.value.values()];
  return csvOf(store, inTableOrder(all.map((one) => new Outcome(one, store.rules.value))));
}

export const latexFile = (store: Store): string =>
  latexOf(inTableOrder(store.outcomes.value).map((outcome) => boardOf(store, outcome)));
