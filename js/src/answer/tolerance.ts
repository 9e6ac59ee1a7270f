/** How much quality the cheapest pick may give up: in per cent, or in a property's own unit. */
import { computed, signal } from "@preact/signals-core";
import { qualityGroup } from "../analysis/shortlist";
import { inSentence } from "../analysis/trade-offs";
import { type Column, columnOf } from "../core/comparison";
import { h, setText } from "../ui/dom";
import { numberIn, tidy } from "../ui/numbers";
import { type Option, picker } from "../ui/picker";
import type { View } from "../ui/scope";
import { propertyOf } from "../wire/ids";

const SHARE = "share";

function unitOf({ property, display: { unit } }: Column): string {
  const label = inSentence(property.label);
  return unit ? `${unit === "%" ? "points" : unit} of ${label}` : `in ${label}`;
}

export const tolerance: View = (store, scope) => {
  const given = store.settings.tolerance;
  /** The field edits the first amount, where Python has given several. */
  const unit = computed(() =>
    typeof given.value === "number" ? SHARE : Object.keys(given.value)[0],
  );
  const columnFor = (id: string) => store.shown.value[0] && columnOf(store.shown.value[0], id);
  const factorOf = (id: string) => (id === SHARE ? 100 : (columnFor(id)?.display.factor ?? 1));
  const problem = signal("");

  function typed(id: string): void {
    const read = numberIn(input.value);
    const amount = typeof read === "number" ? tidy(read / factorOf(id)) : -1;
    const range = id === SHARE ? "from 0 to 100" : "of 0 or more";
    const wrong = amount < 0 || (id === SHARE && amount > 1);
    problem.value = typeof read === "string" ? read : wrong ? `Type a number ${range}.` : "";
    if (problem.value) return;
    const others = id === unit.value && typeof given.value === "object" ? given.value : {};
    store.change({ tolerance: id === SHARE ? amount : { ...others, [id]: amount } });
  }

  /** Another unit starts from about as much as 1 % of the best is there. */
  function choose(id: string): void {
    const column = columnFor(id);
    input.value = column
      ? String(Number((0.01 * Math.abs(column.best) * factorOf(id)).toPrecision(1)))
      : "1";
    typed(id);
  }

  function options(): Option[] {
    const quality = qualityGroup(store.catalog.value);
    const columns = store.shown.value[0]?.columns.filter((c) => c.property.group === quality) ?? [];
    const found: Option[] = [
      [SHARE, "% of the best quality"],
      ...columns.map((c): Option => [c.id, unitOf(c)]),
    ];
    if (found.some(([id]) => id === unit.value)) return found;
    return [
      ...found,
      [unit.value, `in ${propertyOf(store.catalog.value, unit.value).label} (not reported)`],
    ];
  }

  const input = h("input", {
    class: "strep-input",
    "aria-label": "Tolerance",
    onchange: () => typed(unit.value),
  });
  const units = picker(scope, {
    label: "Unit of the tolerance",
    bare: true,
    options,
    value: () => unit.value,
    choose,
  });
  const note = h("span", { class: "strep-problem", role: "alert" });
  const caption = h("span", { class: "strep-caption" });
  scope.watch(() => {
    const amounts = typeof given.value === "number" ? [given.value] : Object.values(given.value);
    input.value = String(tidy(amounts[0] * factorOf(unit.value)));
    problem.value = "";
    setText(caption, `The cheapest may give up${amounts.length > 1 ? ", among others," : ""}`);
  });
  scope.watch(() => setText(note, problem.value));
  return h("div", { class: "strep-tolerance" }, caption, input, units, note);
};
