/** The page's one reactive state for a model. Every view reads it, and changes it by `change`. */
import { batch, computed, type Signal, signal } from "@preact/signals-core";
import { type Comparison, type Evaluation, same } from "../core/comparison";
import { once } from "../core/memo";
import { narrowed } from "../core/narrowing";
import { eligibleIn, Outcome, type Rules } from "../core/outcome";
import { Rated } from "../core/ranking";
import { rounded } from "../core/weighing";
import { aligned, bytesOf } from "../wire/bytes";
import { DECLARED } from "../wire/declared";
import { Edition, Kernel } from "../wire/kernel";
import { byId, byName, isAttribute } from "../wire/naming";
import type { Request, Sent } from "../wire/outbox";
import type * as Wire from "../wire/types";
import { unpack } from "../wire/unpack";
import { Attributes } from "./attributes";
import { sameItems, sameJson, steady } from "./deferred";
import { Insights } from "./insights";
import { evaluationsAt, marksOf, positionsNamed, positionsOf, stretchesOf } from "./rows";

type SettingSignals = { [Key in keyof Wire.Settings]: Signal<Wire.Settings[Key]> };

const PICKED_BY_HAND = 5;
/** How far the lesser panels may be behind a slider. */
const LAG_MS = 100;
export const PAST_AXES = 12;

export class Store {
  readonly catalog: Signal<Wire.Catalog>;
  readonly settings: SettingSignals;
  /** The comparisons before the filters, on their properties' own scales. */
  readonly unfiltered = signal(new Map<number, Comparison>());
  /** Positions in the unfiltered table, in the order of selecting. */
  readonly selection = signal<Int32Array>(new Int32Array());
  /** Why the comparisons that are asked for cannot be drawn. */
  readonly refusal = signal("");
  /** True for a moment after a slider's step, so that the main panels are drawn first. */
  readonly sliding = signal(false);
  readonly attributes: Attributes;
  readonly #edition = signal(new Edition());
  #used?: Wire.Bytes;
  readonly #sentCuts = signal<Rules["cuts"]>({});
  readonly #pointed = signal<Evaluation | null>(null);
  /** While only the selected rows are listed: those rows, and the selection made among them since. */
  readonly #listed = signal<{ rows: Int32Array; selection: Int32Array } | null>(null);
  readonly #published: Wire.Patch;

  constructor(
    snapshot: Wire.Snapshot,
    readonly templates: Wire.Templates,
    readonly kernel = new Kernel(),
  ) {
    this.catalog = signal(snapshot.catalog);
    const entries = Object.entries(byId(snapshot.catalog, snapshot.settings));
    this.settings = Object.fromEntries(entries.map(([k, v]) => [k, signal(v)])) as SettingSignals;
    const isRule = (key: string) =>
      DECLARED[key as "scale"]?.saved === "rules" || key === "tolerance" || key === "workload";
    this.#published = Object.fromEntries(entries.filter(([key]) => isRule(key)));
    this.attributes = new Attributes(kernel, this.#edition);
    kernel.outbox.name = (patch) => this.#named(patch);
    this.receive(snapshot);
  }

  /** How the table was read: all of it once the kernel has told, and else what the catalog says. */
  readonly reading = computed(() => this.#edition.value.reading.value ?? this.catalog.value);

  readonly notices = steady(() => this.reading.value.notices);

  /** What Reset restores: the opening weights, and in a report all of its author's rules. */
  readonly opening = computed(
    (): Wire.Patch =>
      this.catalog.value.live ? { weights: this.catalog.value.opening } : this.#published,
  );

  readonly rules = computed((): Rules => {
    const { weights, aggregate, missing, limits } = this.settings;
    return {
      weights: weights.value,
      aggregate: aggregate.value,
      missing: missing.value,
      limits: limits.value,
      cuts: this.cuts.value,
    };
  });

  /**
   * Gives a comparison by its id, after the filters and on the scale in force, each worked out when
   * first asked for. It is undefined while it, or an attribute that a filter names, is on its way.
   */
  readonly compared = computed(() => {
    const [filters, scale] = [this.settings.filters.value, this.settings.scale.value];
    const wholes = this.unfiltered.value;
    const [any] = wholes.values();
    const needed = any ? Object.keys(filters).filter(isAttribute) : [];
    const ready = needed.every((id) => this.attributes.column(any, id));
    const narrow = once((whole: Comparison) => narrowed(whole, filters, scale, this.attributes));
    return (id: number) => {
      const whole = wholes.get(id);
      return ready && whole ? narrow(whole) : undefined;
    };
  });

  /** Boundaries from the whole database follow the filters and the scale, if all of it is here. */
  readonly cuts = steady(() => {
    const here = this.settings.boundaries.value === "database" && this.catalog.value.whole;
    return here ? this.#databaseCuts.value : this.#sentCuts.value;
  });

  readonly #databaseCuts = computed(() => databaseCuts(this.comparisons.value.values()));

  /** Every comparison that is here and has rows that pass the filters. */
  readonly comparisons = computed(() => {
    const all = [...this.unfiltered.value.keys()].map(this.compared.value);
    return new Map(all.flatMap((own) => (own?.size ? [[own.id, own] as const] : [])));
  });

  /** Their outcomes, whether on screen or not. */
  readonly everyOutcome = computed(() =>
    [...this.comparisons.value.values()].map((own) => new Outcome(own, this.rules.value)),
  );

  /** The comparisons that are asked for, before the filters. */
  readonly asked = computed(() =>
    this.settings.shown.value.flatMap((id) => this.unfiltered.value.get(id) ?? []),
  );

  /** Whether the comparisons that are asked for have come from the kernel. */
  readonly arrived = computed(() => this.settings.shown.value.every(this.compared.value));

  /** The comparisons on screen, less those that the filters leave empty. Those with a pick lead. */
  readonly shown = steady(() => {
    const found = this.arrived.value ? this.settings.shown.value.map(this.compared.value) : [];
    const filled = found.filter((own): own is Comparison => Boolean(own?.size));
    if (filled.length < 2) return filled;
    const { limits } = this.rules.value;
    const open = filled.filter((own) => eligibleIn(own, limits).includes(1));
    return [...new Set([...open, ...filled])];
  }, sameItems);

  readonly outcomes = computed(() => this.shown.value.map((c) => new Outcome(c, this.rules.value)));

  /** The first environment's outcome, which the verdict and the sliders speak of. */
  readonly lead = computed((): Outcome | undefined => this.outcomes.value[0]);

  /** The selected evaluations that are on screen. */
  readonly selected = computed(() => evaluationsAt(this.selection.value, this.shown.value));

  /** For each comparison on screen, a 1 at each selected row. */
  readonly marks = computed(() => marksOf(this.selected.value, this.shown.value));

  /** What "Only selected" lists, or nothing while it is off. Picking among them keeps the list. */
  readonly narrowedTo = computed((): Evaluation[] => {
    if (!this.settings.selected_only.value) return [];
    const listed = this.#listed.value;
    const kept = listed && sameItems(listed.selection, this.selection.value);
    return kept ? evaluationsAt(listed.rows, this.shown.value) : this.selected.value;
  });

  readonly hovered = computed(() => {
    const pointed = this.#pointed.value;
    return pointed && this.shown.value.includes(pointed.comparison) ? pointed : null;
  });

  /** The last one selected, or of many the one with the best rank. */
  readonly #chosen = computed(() => {
    const selected = this.selected.value;
    const lead = selected.length > PICKED_BY_HAND ? this.lead.value : undefined;
    const marks = lead && this.marks.value.get(lead.comparison);
    const row = marks && lead.standing.ranked.find((own) => marks[own] > 0);
    return lead && row !== undefined ? { comparison: lead.comparison, row } : selected.at(-1);
  });

  /** The hovered method, or else the chosen one, or else the one that the page is about. */
  readonly focus = steady(
    (): Evaluation | null =>
      this.hovered.value ?? this.#chosen.value ?? this.insights.subject.value,
    same,
  );

  readonly insights: Insights = new Insights(this);

  outcomeOf(comparison: Comparison): Outcome {
    return this.outcomes.value[this.shown.value.indexOf(comparison)];
  }

  /** Take in the kernel's state, under whatever it has not yet heard from this page. */
  receive(snapshot: Wire.Snapshot): void {
    const { catalog, edition: number = 0, attributes: used, settings, cuts } = snapshot;
    batch(() => {
      const edition = this.kernel.edition(number);
      if (edition !== this.#edition.peek()) {
        this.kernel.outbox.flush(); // while its ids and positions still mean what they did
        if (catalog.revision !== this.catalog.peek().revision) this.catalog.value = catalog;
        const { rows, comparisons } = unpack(snapshot.blocks, this.catalog.peek());
        [edition.rows, this.#used] = [rows, undefined];
        this.unfiltered.value = comparisons;
        this.#listed.value = null;
        this.#edition.value = edition;
        for (const old of this.kernel.editions.keys())
          if (old < number) this.kernel.editions.delete(old);
      }
      if (used !== this.#used) edition.used.value = edition.take(used);
      this.#used = used;
      this.refusal.value = snapshot.refusal ?? "";
      this.#sentCuts.value = cuts;
      const selection = new Int32Array(aligned(bytesOf(snapshot.selection)));
      const own = [
        ...this.kernel.outbox.sent.peek().map((one) => this.#stillOf(one)),
        this.kernel.outbox.unsent,
      ];
      this.#apply(Object.assign(byId(this.catalog.peek(), settings), { selection }, ...own));
    });
  }

  /** A change by the user. While `dragging`, the kernel hears of it only now and then. */
  change(patch: Wire.Patch, dragging = false): void {
    const whole = { ...this.#latestAxes(patch), ...patch };
    const { selected_only: only, ranges } = this.settings;
    const selects = patch.selection || patch.shown;
    if (selects && Object.keys(ranges.peek()).length) whole.ranges ??= {};
    const wasNarrowed = this.narrowedTo.peek().length > 0;
    batch(() => {
      this.#apply(whole);
      if ((patch.filters || patch.shown) && !patch.selection && this.selection.peek().length)
        whole.selection = positionsOf(this.selected.peek());
      // "Only selected" ends with the selection that it was meant for.
      if (whole.selection && only.peek() && !(wasNarrowed && this.narrowedTo.peek().length))
        whole.selected_only ??= false;
      if (whole.selected_only !== undefined) this.#listed.value = null;
      this.#apply(whole);
    });
    this.kernel.outbox.add(whole);
    if (!dragging) this.kernel.outbox.flush();
  }

  slide(weights: Wire.Weights): void {
    const rest = () => {
      this.sliding.value = false;
    };
    if (!this.sliding.peek()) setTimeout(rest, LAG_MS);
    batch(() => {
      this.sliding.value = true;
      this.change({ weights }, true);
    });
  }

  reset(): void {
    this.change(this.opening.peek());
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
    const selection = Int32Array.from(drop ? others : [...others, position]);
    const listed = positionsOf(this.narrowedTo.peek());
    const rows = Int32Array.from(new Set([...listed, position]));
    batch(() => {
      if (listed.length) this.#listed.value = { rows, selection };
      this.change({ selection });
    });
  }

  /** An axis that the user chooses is the first to come back wherever it has values. */
  #latestAxes(patch: Wire.Patch): Wire.Patch {
    const entries = (["x", "y"] as const).flatMap((axis) => {
      const past = new Set([patch[axis], ...this.settings[`past_${axis}`].peek()]);
      return patch[axis] ? [[`past_${axis}`, [...past].slice(0, PAST_AXES)]] : [];
    });
    return Object.fromEntries(entries);
  }

  #named({ selection, ...settings }: Wire.Patch): Request {
    const catalog = this.catalog.peek();
    const patch: Wire.NamedPatch = byName(catalog, settings);
    if (selection)
      patch.selection = stretchesOf(catalog, evaluationsAt(selection, this.asked.peek()));
    return { patch, revision: catalog.revision };
  }

  /** As much of an unconfirmed change as applies to the table that is here now. */
  #stillOf({ own, patch, revision }: Sent): Wire.Patch | undefined {
    const catalog = this.catalog.peek();
    if (!patch || revision === catalog.revision) return own;
    const { selection, ...named } = patch;
    const settings = byId(catalog, named, (id) => Boolean(this.attributes.get(id)));
    if (!selection) return settings;
    return { ...settings, selection: positionsNamed(catalog, this.unfiltered.peek(), selection) };
  }

  #apply({ selection, ...settings }: Wire.Patch): void {
    if (selection && !sameItems(selection, this.selection.peek())) this.selection.value = selection;
    for (const [key, value] of Object.entries(settings)) {
      const setting: Signal<unknown> = this.settings[key as keyof Wire.Settings];
      if (!sameJson(setting.peek(), value)) setting.value = value;
    }
  }
}

/** Each property's cuts over all comparisons. The twin of `Outcome.index_cuts`. */
function databaseCuts(comparisons: Iterable<Comparison>): Record<string, number[]> {
  const indices = new Map<string, number[]>();
  for (const { columns } of comparisons) {
    for (const { id, index } of columns) {
      const all = indices.get(id) ?? [];
      for (const value of index) all.push(rounded(value));
      indices.set(id, all);
    }
  }
  const cuts = [...indices].map(([id, all]) => [id, new Rated(Float64Array.from(all)).cuts]);
  return Object.fromEntries(cuts);
}
