/** The scatter's zoom, which is kept for each place and pair of axes. */
import { computed } from "@preact/signals-core";
import { byName } from "../wire/naming";
import type { Zoom } from "../wire/types";
import { sameJson, steady } from "./deferred";
import type { Store } from "./store";

const KEPT = 12;

/** Null shows everything. */
export function zoomOf(store: Store): { value: Zoom | null } {
  const { shown, x, y, show, baseline, scale, filters, zooms } = store.settings;
  const subject = computed(() => {
    const axes = { x: x.value, y: y.value, shown: shown.value.toSorted() };
    const named = Object.values(byName(store.catalog.value, axes));
    const indexed = show.value === "indices" && scale.value;
    return JSON.stringify([named, indexed, baseline.value, hash(JSON.stringify(filters.value))]);
  });
  const zoom = steady(() => zooms.value[subject.value] ?? null, sameJson);
  return {
    get value() {
      return zoom.value;
    },
    set value(next: Zoom | null) {
      const { [subject.peek()]: _, ...others } = zooms.peek();
      const recent = Object.fromEntries(Object.entries(others).slice(1 - KEPT));
      store.change({ zooms: next ? { ...recent, [subject.peek()]: next } : recent }, true);
    },
  };
}

/** A filter may list thousands of names. */
function hash(text: string): number {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) | 0;
  return sum;
}
