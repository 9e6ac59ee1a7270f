/** What comes first in the details: failed runs, what it takes to win, and a year's cost. */

import { showWords } from "../answer/parts";
import { takes, yearOf } from "../answer/yearly";
import { capitalised } from "../core/format";
import type { Store } from "../store/store";
import { h } from "../ui/dom";
import type { View } from "../ui/scope";

function yearlyCost(store: Store): string {
  const [workload, focus] = [store.settings.workload.value, store.focus.value];
  if (!workload || !focus) return "";
  const year = yearOf(store.catalog.value, workload, focus);
  return `${capitalised(takes(year, workload, true))}, counting busy time only.`;
}

export const standing: View = (store, scope) => {
  const line = (name: string, read: () => string | undefined) =>
    showWords(scope, h("p", { class: name }), () => [read() ?? ""]);
  return h(
    "div",
    { class: "strep-standing" },
    line("strep-caveat", () => store.focus.value?.comparison.failure(store.focus.value.row)),
    line("strep-year", () => yearlyCost(store)),
  );
};
