/** Hard limits, typed in the units that the page shows. */
import { computed, signal } from "@preact/signals-core";
import { columnOf } from "../core/comparison";
import { type Display, titled } from "../core/format";
import { steady } from "../store/deferred";
import type { Store } from "../store/store";
import { button, h, heading, name } from "../ui/dom";
import { rangeFields } from "../ui/numbers";
import { type Option, picker } from "../ui/picker";
import type { Scope, View } from "../ui/scope";
import { propertyOf } from "../wire/naming";
import type { Limit } from "../wire/types";

function setLimit(store: Store, id: string, limit: Limit): undefined {
  const { [id]: _, ...others } = store.settings.limits.value;
  store.change({
    limits: limit.every((end) => end === null) ? others : { ...others, [id]: limit },
  });
}

/** The unit in which a property is shown here, or else wherever it is reported. */
export function displayOf(store: Store, id: string): Display {
  for (const comparison of [...store.shown.value, ...store.unfiltered.value.values()]) {
    const found = columnOf(comparison, id);
    if (found) return found.display;
  }
  return { factor: 1, unit: "" };
}

function limitRow(store: Store, scope: Scope, id: string, remove: () => void): HTMLElement {
  const { label, name: column } = propertyOf(store.catalog.value, id);
  const display = computed(() => displayOf(store, id));
  const { inputs, problem } = rangeFields(scope, {
    label: column.text,
    display: () => display.value,
    value: () => store.settings.limits.value[id],
    choose: (limit) => setLimit(store, id, limit),
  });
  const title = scope.h("div", { class: "strep-limit-name" }, () => {
    const here = store.asked.value;
    const reported = !here.length || here.some((comparison) => columnOf(comparison, id));
    return name(reported ? titled(label, display.value.unit) : `${label}: not reported here`);
  });
  const cross = button("×", remove, { "aria-label": `Remove the limit on ${column.text}` });
  return h("div", { class: "strep-limit" }, title, ...inputs, cross, problem);
}

export const limits: View = (store, scope) => {
  /** Rows that were added here, and stay while their fields are empty. */
  const drafts = signal<string[]>([]);
  scope.rebuild(store.catalog, () => {
    drafts.value = [];
  });
  const ids = steady(() => ({
    revision: store.catalog.value.revision,
    listed: [...new Set([...Object.keys(store.settings.limits.value), ...drafts.value])].sort(),
  }));
  const remove = (id: string) => {
    drafts.value = drafts.value.filter((own) => own !== id);
    setLimit(store, id, [null, null]);
    adder.querySelector<HTMLElement>("select, button")?.focus();
  };
  const rows = scope.render(h("div"), ids, ({ listed }, inner) =>
    listed.map((id) => limitRow(store, inner, id, () => remove(id))),
  );
  const columns = () => store.shown.value[0]?.columns ?? [];
  const adder = picker(scope, {
    label: "Add a limit",
    bare: true,
    options: () => [
      ["", "Add a limit…"],
      ...columns().flatMap(({ id, property }): Option[] =>
        ids.value.listed.includes(id) ? [] : [[id, property.label]],
      ),
    ],
    value: () => "",
    choose: (id) => {
      if (!id) return;
      drafts.value = [...drafts.value, id];
      const higher = columns().find((column) => column.id === id)?.property.higher;
      rows.children[ids.value.listed.indexOf(id)].querySelectorAll("input")[higher ? 0 : 1].focus();
    },
  });
  const note = h("span", { class: "strep-note" }, "rule out, but keep the scores");
  const title = scope.bind(heading("Limits", note), { hidden: () => !ids.value.listed.length });
  return h("div", { class: "strep-limits" }, title, rows, adder);
};
