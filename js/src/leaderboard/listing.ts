/** Which rows the leaderboard lists, and in what order. */
import { computed, signal } from "@preact/signals-core";
import { axisOf } from "../scatter/axes";
import type { Store } from "../store/store";
import { byName, byRank, byValue, methodsOf, startsOf } from "./order";

export type Key = "rank" | "method" | "environment" | "x" | "y" | "score";

export class Listing {
  readonly query = signal("");
  readonly sort = signal<{ key: Key; turned: boolean }>({ key: "rank", turned: false });

  constructor(private readonly store: Store) {}

  readonly x = computed(() => axisOf(this.store, this.store.settings.x.value));
  readonly y = computed(() => axisOf(this.store, this.store.settings.y.value));
  readonly #methods = computed(() => methodsOf(this.store.shown.value));

  readonly #sorted = computed((): Uint32Array => {
    const { key, turned } = this.sort.value;
    const sign = turned ? -1 : 1;
    if (key === "x" || key === "y") {
      return byValue(this[key].value.values, this[key].value.higher ? sign : -sign);
    }
    if (key === "score" && this.store.shown.value.length > 1) {
      return byValue(
        this.store.outcomes.value.map((outcome) => outcome.score().values),
        sign,
      );
    }
    const entries = this.#forward(key);
    return turned ? entries.toReversed() : entries;
  });

  #forward(key: Key): Uint32Array {
    if (key === "method") return byName(this.#methods.value);
    const outcomes = this.store.outcomes.value;
    if (key === "score") {
      const scored = outcomes[0]?.score().order ?? new Uint32Array();
      const unscored = byRank(outcomes).subarray(scored.length);
      return unscored.length ? Uint32Array.from([...scored, ...unscored]) : scored;
    }
    if (key === "rank") return byRank(outcomes);
    const starts = startsOf(this.store.shown.value);
    return Uint32Array.from(
      outcomes.flatMap((own, c) => Array.from(byRank([own]), (row) => starts[c] + row)),
    );
  }

  readonly #matches = computed(() => {
    const words = this.query.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (method: string) => words.every((word) => method.toLowerCase().includes(word));
    return words.length ? this.#methods.value.map(matches) : null;
  });

  readonly entries = computed(() => {
    const matches = this.#matches.value;
    return matches ? this.#sorted.value.filter((entry) => matches[entry]) : this.#sorted.value;
  });

  /** Whether a column's values, as they are listed now, rise. */
  rises(key: Key): boolean {
    const falls = key === "score" || ((key === "x" || key === "y") && this[key].value.higher);
    return falls === this.sort.value.turned;
  }

  sortBy(key: Key): void {
    this.sort.value = { key, turned: key === this.sort.value.key && !this.sort.value.turned };
  }
}
