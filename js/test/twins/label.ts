import { carryingSvg } from "../../src/downloads/label";
import type { Store } from "../../src/store/store";

/** The downloaded labels of the first few rows on screen. */
export default (store: Store) =>
  store.shown.value.flatMap((comparison) =>
    [...comparison.rows.keys()].slice(0, 3).map((row) => carryingSvg(store, { comparison, row })),
  );
