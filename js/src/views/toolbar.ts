/** The pickers for what is on screen. Each is hidden where there is nothing to choose. */
import { benchmarkOf, comparisonsOf, showBenchmark, showComparisons } from "../store/places";
import type { Store } from "../store/store";
import { checklist } from "../ui/checklist";
import { button, h } from "../ui/dom";
import { caption, type Option, picker } from "../ui/picker";
import type { Scope, View } from "../ui/scope";
import { refreshButton } from "./status";

function benchmarkPicker(store: Store, scope: Scope, role: "dataset" | "task"): HTMLElement {
  const names = () => store.catalog.value.benchmarks;
  const current = (own: "dataset" | "task") => names()[own][benchmarkOf(store)];
  // Every dataset is on offer, but only the tasks that the current dataset has.
  const offered = () =>
    names()[role].filter((_, b) => role === "dataset" || names().dataset[b] === current("dataset"));
  const other = role === "dataset" ? "task" : "dataset";
  return picker(scope, {
    label: role === "dataset" ? "Dataset" : "Task",
    options: () => [...new Set(offered())].map((text): Option => [text, text]),
    value: () => current(role),
    choose: (chosen) => {
      const matching = names()[role].flatMap((own, b) => (own === chosen ? [b] : []));
      showBenchmark(
        store,
        matching.find((b) => names()[other][b] === current(other)) ?? matching[0],
      );
    },
  });
}

function environmentPicker(store: Store, scope: Scope): HTMLElement {
  const { shown } = store.settings;
  const present = () => comparisonsOf(store);
  const nameOf = (id: number) => store.catalog.value.comparisons.environment[id];
  // Those on screen stay in front, since the verdict speaks of the first.
  const add = (ids: number[]) => showComparisons(store, [...new Set([...shown.value, ...ids])]);
  const list = checklist(scope, {
    label: "Environments",
    options: () => present().map((id): Option => [String(id), nameOf(id)]),
    ticked: () => shown.value.map(String),
    toggle: (id, ticked) => {
      const others = shown.value.filter((own) => own !== Number(id));
      if (ticked) add([Number(id)]);
      else if (others.length) showComparisons(store, others);
    },
    only: (id) => showComparisons(store, [Number(id)]),
    chosen: () => [
      nameOf(shown.value[0]),
      shown.value[1] === undefined ? "" : `+ ${shown.value.length - 1} more`,
    ],
    foot: [button("Show all", () => add(present()))],
  });
  const hidden = () => present().length < 2;
  return scope.h("div", { class: "strep-field", hidden }, caption("Environments"), list);
}

export const toolbar: View = (store, scope) =>
  h(
    "div",
    { class: "strep-controls strep-toolbar" },
    benchmarkPicker(store, scope, "dataset"),
    benchmarkPicker(store, scope, "task"),
    environmentPicker(store, scope),
    refreshButton(store.kernel, scope),
  );
