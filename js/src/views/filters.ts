/** What is taken out of the comparison, with the ways to take out more and to put it back. */
import { computed } from "@preact/signals-core";
import { counted, thousands } from "../core/format";
import { sum } from "../core/weighing";
import { amended, keepSelected, setFilter, unfilteredOf } from "../filters/editing";
import { filterEditor } from "../filters/editor";
import { filterWords } from "../filters/words";
import { sameJson, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { button, fill, h, keepingFocus, name, setText } from "../ui/dom";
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

  function chip([id, text]: string[]): HTMLElement {
    const lift = () => {
      setFilter(store, id, null);
      back();
    };
    const edit = h(
      "button",
      {
        type: "button",
        "aria-label": `Change the filter: ${text}`,
        onclick: () => editor.open(id),
      },
      name(text),
    );
    const cross = h(
      "button",
      { type: "button", "aria-label": `Lift the filter: ${text}`, onclick: lift },
      "×",
    );
    return h("span", { class: "strep-filter" }, edit, cross);
  }

  function waitingChip(title: string): HTMLElement {
    const onclick = () => {
      store.outbox.request({ drop: title });
      back();
    };
    const cross = h("button", { type: "button", "aria-label": `Drop: ${title}`, onclick }, "×");
    const why = "The table as it is now does not fit it. It applies again when it does.";
    const text = h("span", { class: "strep-name", title: why }, `${title}: waiting`);
    return h("span", { class: "strep-filter strep-filter-waiting" }, text, cross);
  }

  const clear = () => {
    store.change({ filters: {} });
    back();
  };
  const [chips, left] = [
    h("span", { class: "strep-contents" }),
    h("span", { class: "strep-caption" }),
  ];
  const state = h(
    "span",
    { class: "strep-field" },
    left,
    button("Compare all", clear, { class: "strep-link" }),
  );
  const element = h(
    "div",
    { class: "strep-controls strep-filters" },
    editor.element,
    onSelection(store, scope, back),
    chips,
    state,
  );
  const waiting = steady(() => store.link.waitingSettings.value, sameJson);
  scope.watch(() => {
    const all = [...active.value.map(chip), ...waiting.value.map(waitingChip)];
    keepingFocus(chips, () => fill(chips, ...all));
  });
  scope.watch(() => {
    const [kept, all] = [store.shown.value, unfilteredOf(store)].map((own) =>
      sum(own.map(({ size }) => size)),
    );
    state.hidden = !active.value.length;
    element.hidden = all < 3 && !active.value.length && !waiting.value.length;
    setText(
      left,
      `Comparing ${thousands(kept)} of ${counted(all, store.settings.shown.value.length > 1 ? "result" : "method")}.`,
    );
  });
  return element;
};
