// Runs a file of twins/ on snapshots from stdin, and prints what the page would work out for each.
// tests/twins.py calls it, so that tests can hold those results to Python's.
import { readFileSync } from "node:fs";
import { Outcome } from "../src/core/outcome";
import { Store } from "../src/store/store";

/** Every comparison's outcome, whether on screen or not. */
export const outcomesOf = (store: Store): Outcome[] =>
  [...store.comparisons.value.values()].map((own) => new Outcome(own, store.rules.value));

export function answer(twin: (store: Store, given: unknown) => unknown): void {
  const { snapshots, given } = JSON.parse(readFileSync(0, "utf8"));
  const answers = snapshots.map((one) => twin(new Store(one, { specs: {}, colours: {} }), given));
  process.stdout.write(JSON.stringify(answers));
}
