/** What is taken out of the comparison, with the ways to take out more and to put it back. */
import { computed } from "@preact/signals-core";
import { counted, thousands } from "../core/format";
import { sum } from "../core/weighing";
import { amended, keepSelected, setFilter } from "../filters/editing";
import { filterEditor } from "../filters/editor";
import { filterWords } from "../filters/words";
import { sameJson, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { button, type Child, fill, h, keepingFocus, name, setText } from "../ui/dom";
import type { Scope, View } from "../ui/scope";

/** `done` is told when one is used, since they go with the selection. */
function onSelection(store: Store, scope: Scope, done: () => void): HTMLElement {
  const names = computed(() => [
    ...new Set(store.selected.value.map(({ comparison, row }) => comparison.method(row))),
  ]);
  const problem = h("span", { class: "strep-problem", role: "alert" });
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
  const count = h("span", { class: "strep-caption" });
  const element = h(
    "div",
    { class: "strep-field", role: "group", "aria-label": "Filter by the selection" },
    count,
    h("div", { class: "strep-segmented" }, button("Keep only", keep), button("Remove", remove)),
    problem,
  );
  scope.watch(() => {
    const selected = store.selected.value.length;
    element.hidden = !selected;
    setText(count, `${thousands(selected)} chosen`);
    setText(problem, "");
  });
  return element;
}

export const filters: View = (store, scope) => {
  const editor = filterEditor(store, scope);
  const back = () => editor.trigger.focus({ preventScroll: true });
  const active = steady(
    () => Object.keys(store.settings.filters.value).map((id) => [id, filterWords(store, id)]),
    sameJson,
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
    const drop = thenBack(() => store.outbox.request({ drop: title }));
    const why = "The table as it is now does not fit it. It applies again when it does.";
    const text = h("span", { class: "strep-name", title: why }, `${title}: waiting`);
    const cross = action(`Drop: ${title}`, drop, "×");
    return h("span", { class: "strep-filter strep-filter-waiting" }, text, cross);
  }

  const clear = thenBack(() => store.change({ filters: {} }));
  const chips = h("span", { class: "strep-contents" });
  const left = h("span", { class: "strep-caption" });
  const compareAll = button("Compare all", clear, { class: "strep-link" });
  const state = h("span", { class: "strep-field" }, left, compareAll);
  const parts = [editor.element, onSelection(store, scope, back), chips, state];
  const element = h("div", { class: "strep-controls strep-filters" }, ...parts);
  const waiting = steady(() => store.link.waitingSettings.value, sameJson);
  scope.watch(() => {
    const all = [...active.value.map(chip), ...waiting.value.map(waitingChip)];
    keepingFocus(chips, () => fill(chips, ...all));
  });
  scope.watch(() => {
    const [kept, all] = [store.shown, store.asked].map((own) => sum(own.value.map((c) => c.size)));
    const noun = store.settings.shown.value.length > 1 ? "result" : "method";
    state.hidden = !active.value.length;
    element.hidden = all < 3 && !active.value.length && !waiting.value.length;
    setText(left, `Comparing ${thousands(kept)} of ${counted(all, noun)}.`);
  });
  return element;
};
