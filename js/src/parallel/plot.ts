/** What the Parallel tab shows and what is brushed in it, whatever its size. */
import { computed, untracked } from "@preact/signals-core";
import { type Evaluation, rowsWhere } from "../core/comparison";
import { once } from "../core/memo";
import { byRank, joined, startsOf } from "../leaderboard/order";
import { colouringOf, RATED } from "../scatter/colours";
import { highlighted, litIn, picked } from "../scatter/marks";
import type { Domain } from "../scatter/quantity";
import { sameItems, steady } from "../store/deferred";
import type { Store } from "../store/store";
import type { Brush } from "../wire/types";
import { chosenAxes } from "./choice";
import { brushAt, fits, narrow } from "./ranges";
import { type Ruler, rulerOf } from "./rulers";

/** An entry is a row's place among all rows on screen, as in the leaderboard. */
export class Plot {
  constructor(readonly store: Store) {}

  readonly ids = steady(() => chosenAxes(this.store));
  readonly rulers = steady(() => this.ids.value.map((id) => rulerOf(this.store, id)), sameItems);
  readonly colouring = computed(() => colouringOf(this.store));
  readonly #highlighted = computed(() => highlighted(this.store));
  readonly marks = computed(() => [
    ...picked(this.store).filter(({ shape }) => shape === "best_value"),
    ...this.#highlighted.value,
  ]);

  /** The entries, best first. */
  readonly order = computed(() => byRank(this.store.outcomes.value));

  /** Each entry's place in the palette. */
  readonly shades = computed(() => {
    const rated = () =>
      this.store.outcomes.value.map((outcome) => {
        const [score, shades] = [outcome.score(), new Uint8Array(outcome.comparison.size)];
        for (let row = 0; row < shades.length; row++) shades[row] = score.grade(row) + 1;
        return shades;
      });
    const { shades = rated(), palette = RATED } = this.colouring.value ?? {};
    return { shades: joined(shades, Uint8Array), palette };
  });

  /** A 1 for each entry that is drawn in colour. */
  readonly lit = steady(() => {
    const { store } = this;
    const parts = this.brushes.value.size
      ? [...store.marks.value.values()]
      : store.outcomes.value.map((outcome) => litIn(store, outcome));
    return joined(parts, Uint8Array);
  }, sameItems);

  /** The ranges, by their axes. A selection that is made elsewhere lifts them. */
  readonly brushes = computed(() => {
    const ranges = Object.entries(this.store.settings.ranges.value);
    return new Map(ranges.map(([id, brush]) => [rulerOf(this.store, id), brush]));
  });

  entryOf({ comparison, row }: Evaluation): number {
    const shown = this.store.shown.value;
    return startsOf(shown)[shown.indexOf(comparison)] + row;
  }

  /** Sets or lifts one axis's range. */
  brush(ruler: Ruler, stretch: Domain | null, dragging = false): void {
    const { [ruler.id]: old, ...ranges } = this.store.settings.ranges.value;
    if (stretch) ranges[ruler.id] = brushAt(ruler, stretch);
    if (stretch || old) this.store.change({ ranges, selection: this.#within(ranges) }, dragging);
  }

  clear(): void {
    this.store.change({ selection: new Int32Array() });
  }

  /** Keeps the selection to the rows within the ranges, as results arrive and scores change. */
  follow(): void {
    const { store } = this;
    const brushes = [...this.brushes.value];
    if (!brushes.length || !store.arrived.value) return;
    if (brushes.some(([ruler]) => ruler.quantity.waiting)) return;
    const ranges = store.settings.ranges.value;
    const stale = brushes.some(([ruler, brush]) => !fits(ruler, brush));
    const selection = stale ? store.selection.value : this.#within(ranges);
    if (stale || !sameItems(selection, store.selection.value))
      untracked(() => store.change({ ranges: stale ? {} : ranges, selection }, true));
  }

  #within(ranges: Record<string, Brush>): Int32Array {
    const rows = this.store.shown.value.map((comparison) => comparison.rows);
    const [positions, entries] = [joined(rows, Int32Array), Object.entries(ranges)];
    const inside = new Uint8Array(positions.length).fill(Number(entries.length > 0));
    for (const [id, brush] of entries) narrow(inside, rulerOf(this.store, id), brush);
    return rowsWhere(inside)
      .map((entry) => positions[entry])
      .sort();
  }
}

/** One for each store. */
export const plotOf = once((store: Store) => new Plot(store));
