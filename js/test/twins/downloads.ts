import { csvFile } from "../../src/downloads/csv";
import { carryingSvg } from "../../src/downloads/label";
import { latexFile } from "../../src/downloads/latex";
import { settingsFile } from "../../src/store/settings-file";
import type { Store } from "../../src/store/store";

/** What the Download menu gives, with the labels of the first few rows on screen. */
export default (store: Store) => ({
  labels: store.shown.value.flatMap((comparison) =>
    [...comparison.rows.keys()].slice(0, 2).map((row) => carryingSvg(store, { comparison, row })),
  ),
  csv: csvFile(store),
  latex: latexFile(store),
  settings: settingsFile(store),
});
