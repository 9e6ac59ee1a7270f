/** The pickers for what is on screen. Each is hidden where there is nothing to choose. */
import { sameJson, steady } from "../store/deferred";
import { benchmarkOf, comparisonsOf, showBenchmark, showComparisons } from "../store/places";
import type { Store } from "../store/store";
import { button, fill, h, name } from "../ui/dom";
import { caption, type Option, picker, searchMenu, segmented } from "../ui/picker";
import type { Scope, View } from "../ui/scope";
import type { Settings } from "../wire/types";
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
    choose: (wanted) => {
      const matching = names()[role].flatMap((own, b) => (own === wanted ? [b] : []));
      showBenchmark(
        store,
        matching.find((b) => names()[other][b] === current(other)) ?? matching[0],
      );
    },
  });
}

function environmentPicker(store: Store, scope: Scope): HTMLElement {
  const element = h("div", { class: "strep-field" });
  const { shown } = store.settings;
  const options = steady(() => {
    const catalog = store.catalog.value;
    const present = comparisonsOf(catalog, benchmarkOf(store));
    return present.map((id): Option => [String(id), catalog.comparisons.environment[id]]);
  }, sameJson);

  function item([value, text]: Option, inner: Scope): HTMLElement {
    const id = Number(value);
    const toggle = () => {
      const others = shown.value.filter((own) => own !== id);
      if (box.checked || others.length)
        showComparisons(store, box.checked ? [...others, id] : others);
      else box.checked = true;
    };
    const box = h("input", { type: "checkbox", onchange: toggle });
    inner.watch(() => {
      box.checked = shown.value.includes(id);
    });
    const only = button("only", () => showComparisons(store, [id]), {
      "aria-label": `Only ${text}`,
    });
    return h("div", { class: "strep-option" }, h("label", {}, box, name(text)), only);
  }

  scope.rebuild(options, (all, inner) => {
    element.hidden = all.length < 2;
    const menu = searchMenu(inner, "Environments", all, (option) => item(option, inner));
    // Those on screen stay in front, since the verdict speaks of the first.
    const everyOne = () =>
      showComparisons(store, [...new Set([...shown.value, ...all.map(([id]) => Number(id))])]);
    menu.panel.append(button("Show all", everyOne));
    inner.watch(() => {
      const [first, ...rest] = shown.value;
      const more = rest.length ? `+ ${rest.length} more` : "";
      menu.setChosen(store.catalog.value.comparisons.environment[first], more);
    });
    fill(element, caption("Environments"), menu.element);
  });
  return element;
}

export const toolbar: View = (store, scope) =>
  h(
    "div",
    { class: "strep-controls strep-toolbar" },
    benchmarkPicker(store, scope, "dataset"),
    benchmarkPicker(store, scope, "task"),
    environmentPicker(store, scope),
    refreshButton(store.link, scope),
  );

export const showSwitch: View = (store, scope) =>
  segmented(scope, {
    label: "Show",
    options: () => [
      ["measurements", "Measurements"],
      ["indices", "Indices"],
    ],
    value: () => store.settings.show.value,
    choose: (show) => store.change({ show: show as Settings["show"] }),
  });
