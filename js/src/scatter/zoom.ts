/** The part of the scatter that is in view, which the model keeps for each place and pair of axes. */
import { computed } from "@preact/signals-core";
import { steady } from "../store/deferred";
import type { Store } from "../store/store";
import { byName } from "../wire/naming";
import type { Axis } from "./axes";
import { type Domain, fractionOn, valueOn } from "./quantity";

type Both<T> = { x: T; y: T };

const [KEPT, NARROWEST] = [12, 1e-6];

/** A filter may list thousands of names. */
function hash(text: string): number {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) | 0;
  return sum;
}

/** It is kept as the table's own values, so that it shows the same region after new data. */
export class Zoom {
  constructor(
    private readonly store: Store,
    private readonly axes: () => Both<Axis>,
  ) {}

  readonly #key = computed(() => {
    const { shown, x, y, show, baseline, scale, filters } = this.store.settings;
    const ids = { x: x.value, y: y.value, shown: shown.value.toSorted() };
    const named = Object.values(byName(this.store.catalog.value, ids));
    const rest = [filters.value, Object.values(this.axes()).map(({ categories }) => categories)];
    const indexed = show.value === "indices" && scale.value;
    return JSON.stringify([named, indexed, baseline.value, hash(JSON.stringify(rest))]);
  });

  /** Null shows everything. */
  readonly kept = steady(() => this.store.settings.zooms.value[this.#key.value] ?? null);

  readonly domains = computed((): Both<Domain> => {
    const seen = (name: "x" | "y"): Domain => {
      const [{ log, domain, factor }, ends] = [this.axes()[name], this.kept.value?.[name]];
      if (!ends || (log && ends[1] <= 0)) return domain;
      const [low, high] = ends.map((end) => end * factor);
      return [log && low <= 0 ? Math.min(domain[0], high / 10) : low, high];
    };
    return { x: seen("x"), y: seen("y") };
  });

  /** Magnify by `factor`, keeping in place what lies at `x` and `y`, from 0 to 1 across the plot. */
  magnify(factor: number, x = 0.5, y = 0.5): void {
    this.#move((name, low, span) => {
      const next = Math.min(Math.max(span / factor, NARROWEST), 1);
      return [low + (span - next) * { x, y }[name], next];
    });
  }

  pan(x: number, y: number): void {
    if (this.kept.value) this.#move((name, low, span) => [low + span * { x, y }[name], span]);
  }

  /** Answers whether the key meant anything. */
  byKey(key: string): boolean {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[
      key
    ];
    const factor = { "+": 1.6, "=": 1.6, "-": 1 / 1.6, "0": 0 }[key];
    if (step) this.pan(step[0] / 8, step[1] / 8);
    if (factor !== undefined) this.magnify(factor);
    return Boolean(step) || factor !== undefined;
  }

  /** `change` takes and gives where the view starts and how far it reaches, as parts of the axis. */
  #move(change: (name: "x" | "y", low: number, span: number) => number[]): void {
    const [x, y] = (["x", "y"] as const).map((name) => {
      const { log, domain, factor } = this.axes()[name];
      const [low, high] = this.domains.value[name].map(fractionOn(log, domain));
      const [from, span] = change(name, low, high - low);
      const start = Math.min(Math.max(from, 0), 1 - span);
      const ends = [start, start + span].map((at) => valueOn(log, domain, at) / factor);
      return { span, ends: ends as Domain };
    });
    const { [this.#key.value]: _, ...others } = this.store.settings.zooms.value;
    const zooms = Object.fromEntries(Object.entries(others).slice(1 - KEPT));
    if (Math.min(x.span, y.span) < 0.999) zooms[this.#key.value] = { x: x.ends, y: y.ends };
    this.store.change({ zooms }, true);
  }
}
