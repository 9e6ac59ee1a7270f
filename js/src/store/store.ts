/** The page's one reactive state for a model. Every view reads it, and changes it by `change`. */
import { batch, computed, type Signal, signal } from "@preact/signals-core";
import { type Comparison, type Evaluation, same } from "../core/comparison";
import { Outcome, type Rules } from "../core/outcome";
import { Outbox } from "../wire/outbox";
import type { Boundaries, Catalog, Patch, Settings, Snapshot, Templates } from "../wire/types";
import { aligned, unpack } from "../wire/unpack";
import { sameItems, sameJson, steady } from "./deferred";
import { Insights } from "./insights";

type SettingSignals = { [Key in keyof Settings]: Signal<Settings[Key]> };

export class Store {
  readonly outbox = new Outbox();
  readonly catalog: Signal<Catalog>;
  readonly boundaries: Signal<Boundaries>;
  readonly settings: SettingSignals;
  readonly comparisons = signal(new Map<number, Comparison>());
  /** Positions in `scores.table`, in the order of selecting. */
  readonly selection = signal<Int32Array>(new Int32Array());
  readonly refusal = signal("");
  readonly error = signal("");
  readonly #pointed = signal<Evaluation | null>(null);
  #blocks?: DataView;

  constructor(
    snapshot: Snapshot,
    readonly templates: Templates,
  ) {
    this.catalog = signal(snapshot.catalog);
    this.boundaries = signal(snapshot.boundaries);
    const entries = Object.entries(snapshot.settings).map(([key, value]) => [key, signal(value)]);
    this.settings = Object.fromEntries(entries);
    this.receive(snapshot);
  }

  readonly rules = computed((): Rules => {
    const { weights, aggregate, missing, limits } = this.settings;
    return {
      weights: weights.value,
      aggregate: aggregate.value,
      missing: missing.value,
      limits: limits.value,
      cuts: this.boundaries.value.cuts,
    };
  });

  /** The comparisons on screen; none while they are on their way from the kernel. */
  readonly shown = steady(() => {
    const found = this.settings.shown.value.map((id) => this.comparisons.value.get(id));
    return found.every((comparison) => comparison !== undefined) ? found : [];
  }, sameItems);

  readonly outcomes = computed(() => this.shown.value.map((c) => new Outcome(c, this.rules.value)));

  /** The first environment's outcome, which the verdict and the sliders speak of. */
  readonly lead = computed((): Outcome | undefined => this.outcomes.value[0]);

  /** The selected evaluations that are on screen. */
  readonly selected = computed(() => {
    const found: Evaluation[] = [];
    for (const position of this.selection.value) {
      for (const comparison of this.shown.value) {
        const row = rowAt(comparison.rows, position);
        if (row >= 0) found.push({ comparison, row });
      }
    }
    return found;
  });

  /** For each comparison on screen, a 1 at each selected row. */
  readonly marks = computed(() => {
    const marks = new Map(this.shown.value.map((c) => [c, new Uint8Array(c.size)]));
    for (const { comparison, row } of this.selected.value)
      marks.get(comparison)?.fill(1, row, row + 1);
    return marks;
  });

  readonly hovered = computed(() => {
    const pointed = this.#pointed.value;
    return pointed && this.shown.value.includes(pointed.comparison) ? pointed : null;
  });

  /** The hovered method, or else the last one selected, or else the winner. */
  readonly focus = steady((): Evaluation | null => {
    const chosen = this.hovered.value ?? this.selected.value.at(-1);
    if (chosen) return chosen;
    const lead = this.lead.value;
    if (!lead) return null;
    return {
      comparison: lead.comparison,
      row: lead.standing.ranked[0] ?? lead.score().order[0] ?? 0,
    };
  }, same);

  readonly insights = new Insights(this);

  outcomeOf(comparison: Comparison): Outcome {
    return this.outcomes.value[this.shown.value.indexOf(comparison)];
  }

  /** Take in the kernel's state, under whatever it has not yet heard from this page. */
  receive(snapshot: Snapshot): void {
    batch(() => {
      const renewed = snapshot.catalog.revision !== this.catalog.peek().revision;
      this.error.value = this.outbox.settle(snapshot);
      if (renewed) this.catalog.value = snapshot.catalog;
      if (renewed || snapshot.blocks !== this.#blocks) {
        this.#blocks = snapshot.blocks;
        this.comparisons.value = unpack(snapshot.blocks, snapshot.catalog);
      }
      this.refusal.value = snapshot.refusal;
      if (!sameJson(this.boundaries.peek(), snapshot.boundaries)) {
        this.boundaries.value = snapshot.boundaries;
      }
      const selection = new Int32Array(aligned(snapshot.selection));
      this.#apply({ ...snapshot.settings, selection, ...this.outbox.pending });
    });
  }

  /** A change by the user. While `dragging`, the kernel hears of it only now and then. */
  change(patch: Patch, dragging = false): void {
    this.outbox.add(patch);
    if (!dragging) this.outbox.flush();
    batch(() => this.#apply(patch));
  }

  point(evaluation: Evaluation | null): void {
    if (!same(this.#pointed.peek(), evaluation)) this.#pointed.value = evaluation;
  }

  /** Select one alone, or with `add`, put it into or take it out of the selection. */
  pick({ comparison, row }: Evaluation, add: boolean): void {
    const position = comparison.rows[row];
    const current = this.selection.peek();
    const others = add ? current.filter((other) => other !== position) : [];
    const drop = current.includes(position) && (add || current.length === 1);
    this.change({ selection: Int32Array.from(drop ? others : [...others, position]) });
  }

  #apply({ selection, column: _, ...settings }: Patch): void {
    if (selection && !sameItems(selection, this.selection.peek())) this.selection.value = selection;
    for (const [key, value] of Object.entries(settings)) {
      const setting: Signal<unknown> = this.settings[key as keyof Settings];
      if (!sameJson(setting.peek(), value)) setting.value = value;
    }
  }
}

function rowAt(ascending: Int32Array, position: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle] < position) low = middle + 1;
    else high = middle;
  }
  return ascending[low] === position ? low : -1;
}
