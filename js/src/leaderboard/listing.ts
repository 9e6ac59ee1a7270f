/** Which rows the leaderboard lists, and in what order. */
import { computed, signal } from "@preact/signals-core";
import { type Quantity, quantityAlong, quantityOf } from "../scatter/quantity";
import { steady } from "../store/deferred";
import { marksOf } from "../store/rows";
import type { Store } from "../store/store";
import { methodsOf } from "../ui/names";
import { isAttribute } from "../wire/naming";
import { among, byName, byRank, byValue, evaluationAt, joined } from "./order";

/** "rank", "method", "environment", "score", one of the scatter's axes, or an attribute's id. */
export type Key = string;

export const showsQuantity = (key: Key) => key === "x" || key === "y" || isAttribute(key);

export class Listing {
  constructor(private readonly store: Store) {}

  /** The attributes that have a column. */
  readonly attributes = steady(() =>
    this.store.settings.listed.value.filter((id) => this.store.attributes.get(id)),
  );

  readonly sort = steady(() => {
    const sort = this.store.settings.sort.value;
    const gone = isAttribute(sort.key) && !this.attributes.value.includes(sort.key);
    return gone ? { key: "rank", turned: false } : sort;
  });

  /** Whether the search field and the sorting buttons are on show. */
  readonly unfolded = signal(false);

  quantity(key: Key): Quantity {
    const { store } = this;
    return key === "x" || key === "y" ? quantityAlong(store, key) : quantityOf(store, key);
  }

  readonly #methods = computed(() => methodsOf(this.store.shown.value));

  readonly #sorted = computed((): Uint32Array => {
    const { key, turned } = this.sort.value;
    const sign = turned ? -1 : 1;
    if (showsQuantity(key)) {
      const { values, higher } = this.quantity(key);
      return byValue(values, higher ? sign : -sign);
    }
    if (key === "score" && this.store.shown.value.length > 1) {
      return byValue(this.quantity(key).values, sign);
    }
    const entries = this.#forward(key);
    return turned ? entries.toReversed() : entries;
  });

  #forward(key: Key): Uint32Array {
    if (key === "method") return byName(this.#methods.value);
    const outcomes = this.store.outcomes.value;
    if (key === "score") return outcomes[0]?.score().everyRow ?? new Uint32Array();
    if (key !== "environment") return byRank(outcomes);
    const shown = this.store.shown.value;
    const place = (entry: number) => shown.indexOf(evaluationAt(shown, entry).comparison);
    return byRank(outcomes).toSorted((a, b) => place(a) - place(b));
  }

  readonly #matches = computed(() => {
    const words = this.store.settings.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (method: string) => words.every((word) => method.toLowerCase().includes(word));
    return words.length ? this.#methods.value.map(matches) : null;
  });

  readonly #selected = computed(() => {
    const listed = this.store.narrowedTo.value;
    if (!listed.length) return null;
    return joined([...marksOf(listed, this.store.shown.value).values()], Uint8Array);
  });

  readonly entries = computed(() => {
    let entries = this.#sorted.value;
    for (const kept of [this.#selected.value, this.#matches.value]) {
      if (kept) entries = among(entries, kept);
    }
    return entries;
  });

  /** Whether a column's values, as they are listed now, rise. */
  rises(key: Key): boolean {
    const falls = key === "score" || (showsQuantity(key) && Boolean(this.quantity(key).higher));
    return falls === this.sort.value.turned;
  }

  sortBy(key: Key): void {
    const turned = key === this.sort.value.key && !this.sort.value.turned;
    this.store.change({ sort: { key, turned } });
  }
}
