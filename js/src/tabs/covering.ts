/** What a tab's chart is about, in words. */
import type { Comparison } from "../core/comparison";
import { capitalised, counted } from "../core/format";
import { rulesInWords } from "../label/terms";
import type { Store } from "../store/store";
import { shortNames } from "../ui/names";

const NAMED = 2;

/** The scale and the filters, unless they are the defaults. */
export const ruleNotes = (store: Store): string[] => rulesInWords(store).map(capitalised);

/** The dataset, task and environments of some comparisons of one benchmark, where they are named. */
export function placeNotes(store: Store, comparisons: Comparison[]): string[] {
  if (!comparisons.length) return [];
  const { roles, benchmarks } = store.catalog.value;
  const [{ benchmark }] = comparisons;
  const names = shortNames(
    comparisons.map(({ environment }) => environment),
    40,
  );
  return [
    roles.dataset && benchmarks.dataset[benchmark],
    roles.task && benchmarks.task[benchmark],
    roles.environment &&
      (names.length > NAMED ? counted(names.length, "environment") : names.join(" and ")),
  ].filter((text): text is string => text !== false && text !== "unknown");
}

export const covering = (store: Store, comparisons: Comparison[]): string =>
  [...placeNotes(store, comparisons), ...ruleNotes(store)].join(" · ");
