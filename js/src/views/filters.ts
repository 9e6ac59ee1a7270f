/** What is taken out of the comparison, with the ways to take out more and to put it back. */
import { computed } from "@preact/signals-core";
import { counted, thousands } from "../core/format";
import { sum } from "../core/weighing";
import { amended, keepSelected, setFilter } from "../filters/editing";
import { filterEditor } from "../filters/editor";
import { filterText } from "../label/rule-words";
import { steady } from "../store/deferred";
import type { Store } from "../store/store";
import { button, type Child, h, link, name, problemNote, setText } from "../ui/dom";
import type { Scope, View } from "../ui/scope";

/** `done` is told when one is used, since they go with the selection. */
function onSelection(store: Store, scope: Scope, done: () => void): HTMLElement {
  const names = computed(() => [
    ...new Set(store.selected.value.map(({ comparison, row }) => comparison.method(row))),
  ]);
  const problem = problemNote();
  const keep = () => {
    keepSelected(store, names.value);
    done();
  };
  const remove = () => {
    const filter = amended(store.settings.filters.value.method, names.value, false);
    const refused = setFilter(store, "method", filter);
    setText(problem, refused ?? "");
    if (refused) return;
    store.change({ selection: new Int32Array() });
    done();
  };
  const count = () => store.selected.value.length;
  scope.rebuild(store.selected, () => setText(problem, ""));
  const group = { role: "group", "aria-label": "Filter by the selection" };
  return scope.h(
    "div",
    { class: "strep-field", ...group, hidden: () => !count() },
    scope.h("span", { class: "strep-caption" }, () => `${thousands(count())} selected`),
    h("div", { class: "strep-segmented" }, button("Keep only", keep), button("Remove", remove)),
    problem,
  );
}

export const filters: View = (store, scope) => {
  const { catalog, settings } = store;
  const editor = filterEditor(store, scope);
  const back = () => editor.trigger.focus({ preventScroll: true });
  const active = steady(() =>
    Object.entries(settings.filters.value).map(([id, filter]) => [
      id,
      filterText(catalog.value, id, filter),
    ]),
  );

  const action = (label: string, onclick: () => void, content: Child) =>
    h("button", { type: "button", "aria-label": label, onclick }, content);
  /** What removes its own button hands the keyboard back to the menu. */
  const thenBack = (remove: () => void) => () => {
    remove();
    back();
  };

  function chip([id, text]: string[]): HTMLElement {
    const lift = thenBack(() => setFilter(store, id, null));
    const edit = action(`Change the filter: ${text}`, () => editor.open(id), name(text));
    return h(
      "span",
      { class: "strep-filter" },
      edit,
      action(`Lift the filter: ${text}`, lift, "×"),
    );
  }

  function waitingChip(title: string): HTMLElement {
    const drop = thenBack(() => store.kernel.outbox.request({ drop: title }));
    const why = "The table as it is now does not fit it. It applies again when it does.";
    const text = h("span", { class: "strep-name", title: why }, `${title}: waiting`);
    const cross = action(`Drop: ${title}`, drop, "×");
    return h("span", { class: "strep-filter strep-filter-waiting" }, text, cross);
  }

  const waiting = steady(() => store.kernel.waitingSettings.value);
  const all = computed(() => [active.value, waiting.value] as const);
  const chips = scope.render(h("span", { class: "strep-contents" }), all, ([inForce, idle]) => [
    ...inForce.map(chip),
    ...idle.map(waitingChip),
  ]);
  const rows = (comparisons: Store["shown"]) => sum(comparisons.value.map(({ size }) => size));
  const left = scope.h("span", { class: "strep-caption" }, () => {
    const noun = store.settings.shown.value.length > 1 ? "result" : "method";
    return `Comparing ${thousands(rows(store.shown))} of ${counted(rows(store.asked), noun)}.`;
  });
  const clear = thenBack(() => store.change({ filters: {} }));
  const isIdle = () => !active.value.length;
  return scope.h(
    "div",
    {
      class: "strep-controls strep-filters",
      hidden: () => rows(store.asked) < 3 && isIdle() && !waiting.value.length,
    },
    editor.element,
    onSelection(store, scope, back),
    chips,
    scope.h("span", { class: "strep-field", hidden: isIdle }, left, link("Compare all", clear)),
  );
};
