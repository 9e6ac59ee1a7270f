/** What the Parallel tab shows and what is brushed in it, whatever its size. */
import { batch, computed, signal } from "@preact/signals-core";
import { type Evaluation, rowsWhere } from "../core/comparison";
import { byRank, joined, startsOf } from "../leaderboard/order";
import { colouringOf, RATED } from "../scatter/colours";
import { highlighted, litIn, picked } from "../scatter/marks";
import { type Domain, quantityOf } from "../scatter/quantity";
import { sameItems, sameJson, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { chosenAxes } from "./choice";
import { type Ruler, rulerOf } from "./rulers";

type Brushes = ReadonlyMap<Ruler, Domain>;
const UNBRUSHED: Brushes = new Map();
/** So that a brush which ends on a value holds it. */
const SLACK = 1e-9;

/** An entry is a row's place among all rows on screen, as in the leaderboard. */
export class Plot {
  readonly #brushed = signal({ brushes: UNBRUSHED, selection: new Int32Array() });

  constructor(readonly store: Store) {}

  readonly ids = steady(() => chosenAxes(this.store), sameJson);
  readonly rulers = steady(
    () => this.ids.value.map((id) => rulerOf(quantityOf(this.store, id))),
    sameItems,
  );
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
        return shades.map((_, row) => score.grade(row) + 1);
      });
    const { shades = rated(), palette = RATED } = this.colouring.value ?? {};
    return { shades: joined(shades, Uint8Array), palette };
  });

  /** A 1 for each entry that is drawn in colour. */
  readonly lit = computed(() => {
    const { store } = this;
    const parts = this.brushes.value.size
      ? [...store.marks.value.values()]
      : store.outcomes.value.map((outcome) => litIn(store, outcome));
    return joined(parts, Uint8Array);
  });

  /**
   * The brushes stand for as long as they describe the selection. They go, and it stays, when it is
   * changed elsewhere or when the values under one of them change.
   */
  readonly brushes = computed(() => {
    const { brushes, selection } = this.#brushed.value;
    const standing = [...brushes.keys()].every((ruler) => this.rulers.value.includes(ruler));
    return standing && sameItems(selection, this.store.selection.value) ? brushes : UNBRUSHED;
  });

  entryOf({ comparison, row }: Evaluation): number {
    const shown = this.store.shown.value;
    return startsOf(shown)[shown.indexOf(comparison)] + row;
  }

  /** Sets or lifts one axis's brush, and selects the rows that pass through all of them. */
  brush(ruler: Ruler, range: Domain | null, dragging = false): void {
    const brushes = new Map(this.brushes.value);
    if (range) brushes.set(ruler, range);
    else if (!brushes.delete(ruler)) return;
    const inside = new Uint8Array(ruler.at.length).fill(Number(brushes.size > 0));
    for (const [{ at }, [low, high]] of brushes) {
      for (let i = 0; i < at.length; i++)
        if (at[i] < low - SLACK || at[i] > high + SLACK) inside[i] = 0;
    }
    const rows = this.store.shown.value.map((comparison) => comparison.rows);
    const positions = joined(rows, Int32Array);
    const selection = rowsWhere(inside)
      .map((entry) => positions[entry])
      .sort();
    batch(() => {
      this.store.change({ selection }, dragging);
      this.#brushed.value = { brushes, selection };
    });
  }

  clear(): void {
    this.#brushed.value = { brushes: UNBRUSHED, selection: new Int32Array() };
    this.store.change({ selection: new Int32Array() });
  }
}

const plots = new WeakMap<Store, Plot>();

/** One for each store, so that the brushes outlast a visit to another tab. */
export function plotOf(store: Store): Plot {
  const plot = plots.get(store) ?? new Plot(store);
  plots.set(store, plot);
  return plot;
}
