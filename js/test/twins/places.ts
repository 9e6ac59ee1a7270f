import { showBenchmark } from "../../src/store/places";
import { namedSettings, settingsFile } from "../../src/store/settings-file";
import type { Store } from "../../src/store/store";

/** The settings file as it opens, and the view after a visit to each of these benchmarks. */
export default function twin(store: Store, benchmarks: number[]) {
  const file = JSON.parse(settingsFile(store));
  const cuts = Object.entries(store.cuts.value);
  const views = benchmarks.map((benchmark) => {
    showBenchmark(store, benchmark);
    const { current_dataset, current_environments, x, y } = namedSettings(store);
    return [current_dataset, current_environments, x, y];
  });
  return { file, views, cuts: Object.fromEntries(cuts) };
}
