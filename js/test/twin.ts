// Runs a file of twins/ on snapshots from stdin, and prints what the page would work out for each.
// tests/twins.py calls it, so that tests can hold those results to Python's.
import { readFileSync } from "node:fs";
import { Outcome } from "../src/core/outcome";
import { Store } from "../src/store/store";

const bytes = (base64: string) =>
  new DataView(Uint8Array.from(Buffer.from(base64, "base64")).buffer);

/** Every comparison's outcome, whether on screen or not. */
export const outcomesOf = (store: Store): Outcome[] =>
  [...store.comparisons.value.values()].map((own) => new Outcome(own, store.rules.value));

export function answer(twin: (store: Store, given: unknown) => unknown): void {
  const { snapshots, given } = JSON.parse(readFileSync(0, "utf8"));
  const answers = snapshots.map((stored) => {
    const snapshot = {
      ...stored,
      blocks: bytes(stored.blocks),
      selection: bytes(stored.selection),
    };
    return twin(new Store(snapshot, { specs: {}, colours: {} }), given);
  });
  process.stdout.write(JSON.stringify(answers));
}
