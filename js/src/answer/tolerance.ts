/** How much quality the cheapest pick may give up: in per cent, or in a property's own unit. */
import { computed } from "@preact/signals-core";
import { type Column, columnOf } from "../core/comparison";
import { amountField, tidy } from "../ui/numbers";
import { type Option, picker } from "../ui/picker";
import type { View } from "../ui/scope";
import { propertyOf } from "../wire/naming";
import { inSentence } from "./words";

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

  function set(id: string, shown: number | null): string | undefined {
    if (shown === null || (id === SHARE && shown > 100))
      return `Type a number ${id === SHARE ? "from 0 to 100" : "of 0 or more"}.`;
    const amount = tidy(shown / factorOf(id));
    const others = id === unit.value && typeof given.value === "object" ? given.value : {};
    store.change({ tolerance: id === SHARE ? amount : { ...others, [id]: amount } });
  }

  /** Another unit starts from about as much as 1 % of the best is there. */
  function choose(id: string): void {
    const best = columnFor(id)?.best ?? 1;
    set(id, Number((0.01 * Math.abs(best) * factorOf(id)).toPrecision(1)));
  }

  function options(): Option[] {
    const columns = store.shown.value[0]?.columns.filter((c) => c.property.quality) ?? [];
    const found: Option[] = [
      [SHARE, "% of the best quality"],
      ...columns.map((c): Option => [c.id, unitOf(c)]),
    ];
    if (found.some(([id]) => id === unit.value)) return found;
    const { label } = propertyOf(store.catalog.value, unit.value);
    return [...found, [unit.value, `in ${label} (not reported)`]];
  }

  const amounts = () =>
    typeof given.value === "number" ? [given.value] : Object.values(given.value);
  const { input, note } = amountField(scope, {
    label: "Tolerance",
    value: () => amounts()[0] * factorOf(unit.value),
    choose: (amount) => set(unit.value, amount),
  });
  const label = "Unit of the tolerance";
  const units = picker(scope, { label, bare: true, options, value: () => unit.value, choose });
  const among = () => (amounts().length > 1 ? ", among others," : "");
  const text = () => `The cheapest pick may give up${among()}`;
  const hidden = () => {
    const { columns = [], size = 0 } = store.shown.value[0] ?? {};
    return size < 2 || new Set(columns.map(({ property }) => property.quality)).size < 2;
  };
  const caption = scope.h("span", { class: "strep-caption" }, text);
  return scope.h("div", { class: "strep-tolerance", hidden }, caption, input, units, note);
};
