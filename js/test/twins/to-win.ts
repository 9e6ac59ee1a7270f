import { finish } from "../../src/analysis/sampling";
import { toWin } from "../../src/analysis/to-win";
import type { Store } from "../../src/store/store";
import { outcomesOf } from "../twin";

/** For the last method of the first comparison. */
export default (store: Store) => {
  const outcome = outcomesOf(store).filter(({ comparison }) => comparison.size)[0];
  const row = outcome.comparison.size - 1;
  return [outcome.comparison.method(row), finish(toWin(outcome, row)).map(({ needed }) => needed)];
};
