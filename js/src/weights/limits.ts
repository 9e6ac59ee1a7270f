/** Hard limits, typed in the units that the page shows. */
import { computed, signal } from "@preact/signals-core";
import { columnOf } from "../core/comparison";
import { titled } from "../core/format";
import { sameJson, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { button, fill, h, keepingFocus, name } from "../ui/dom";
import { type Option, picker } from "../ui/picker";
import type { Scope, View } from "../ui/scope";
import { propertyOf } from "../wire/ids";
import type { Limit } from "../wire/types";

const ENDS = ["at least", "at most"];
/** Without this, 75.1 % would not be exactly 0.751. */
const tidy = (value: number) => Number(value.toPrecision(15));

function setLimit(store: Store, id: string, limit: Limit): void {
  const { [id]: _, ...others } = store.settings.limits.value;
  store.change({
    limits: limit.every((end) => end === null) ? others : { ...others, [id]: limit },
  });
}

function limitRow(store: Store, scope: Scope, id: string, remove: () => void): HTMLElement {
  const { label, name: column } = propertyOf(store.catalog.value, id);
  const display = computed(() => {
    const found = store.shown.value.map((comparison) => columnOf(comparison, id)).find(Boolean);
    return found?.display ?? { factor: 1, unit: "" };
  });
  const problem = h("span", { class: "strep-problem", role: "alert" });

  function typed(): void {
    const [low, high] = inputs.map(({ valueAsNumber }) =>
      Number.isNaN(valueAsNumber) ? null : tidy(valueAsNumber / display.value.factor),
    );
    const crossed = low !== null && high !== null && low > high;
    const unread = inputs.some(({ validity }) => validity.badInput);
    problem.textContent = unread ? "Type a number." : crossed ? "Put the lower value first." : "";
    if (!problem.textContent) setLimit(store, id, [low, high]);
  }

  const inputs = ENDS.map((end) => {
    const words = { placeholder: end, "aria-label": `${column.text} ${end}` };
    return h("input", {
      type: "number",
      step: "any",
      class: "strep-input",
      ...words,
      onchange: typed,
    });
  });
  const title = h("div", { class: "strep-limit-name" });
  scope.watch(() => {
    const [limit, { factor, unit }] = [store.settings.limits.value[id], display.value];
    fill(title, name(titled(label, unit)));
    inputs.forEach((input, end) => {
      input.value = limit?.[end] == null ? "" : String(tidy(limit[end] * factor));
    });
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
  const ids = steady(
    () => ({
      revision: store.catalog.value.revision,
      listed: [...new Set([...Object.keys(store.settings.limits.value), ...drafts.value])].sort(),
    }),
    sameJson,
  );
  const rows = h("div");
  scope.rebuild(ids, ({ listed }, inner) => {
    const row = (id: string) =>
      limitRow(store, inner, id, () => {
        drafts.value = drafts.value.filter((own) => own !== id);
        setLimit(store, id, [null, null]);
        adder.querySelector<HTMLElement>("select, button")?.focus();
      });
    keepingFocus(rows, () => fill(rows, ...listed.map(row)));
  });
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
  return h("div", { class: "strep-limits" }, rows, adder);
};
