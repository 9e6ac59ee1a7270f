/** The columns that describe rows. Those that no setting uses come from the kernel on demand. */
import { computed, type ReadonlySignal } from "@preact/signals-core";
import type { Comparison, Evaluation } from "../core/comparison";
import { significant } from "../core/format";
import type { Kernel } from "../wire/kernel";
import type { Attribute, AttributeColumn, Bytes, Value } from "../wire/types";
import { type AttributePack, unpackAttributes } from "../wire/unpack";
import { sameJson, steady } from "./deferred";
import { rowAt } from "./rows";

type Packed = AttributePack["columns"][0];

/** The rows that the page has, and the attributes that came with them. */
export interface Edition {
  number: number;
  rows: Int32Array;
  used: Bytes;
}

/** What is kept for as long as one edition is on screen. */
class Memory {
  readonly packs = new Map<Bytes, AttributePack>();
  readonly filled = new Map<string, Packed>();
  readonly columns = new WeakMap<Comparison, Map<string, AttributeColumn>>();
  readonly asked = new Set<string>();
}

const LONGEST_DETAIL = 300;

/** As it was probably typed, if that is short. */
function numberText(value: number): string {
  const exact = String(Number(value.toPrecision(12)));
  const short = Number.isInteger(value) || exact.replace(/^-?[0.]*|\.|e.*/g, "").length <= 4;
  return short ? exact.replace(/^-/, "−") : significant(value, 4);
}

function columnOf({ attribute, categories }: Packed, values: Float64Array): AttributeColumn {
  const text = (row: number) => {
    if (Number.isNaN(values[row])) return "";
    return attribute.kind === "number" ? numberText(values[row]) : categories[values[row]];
  };
  return { attribute, values, categories, text };
}

export class Attributes {
  readonly #kernel: Kernel;
  readonly #edition: ReadonlySignal<Edition>;

  constructor(kernel: Kernel, edition: ReadonlySignal<Edition>) {
    this.#kernel = kernel;
    this.#edition = edition;
  }

  readonly #rows = computed(() => this.#edition.value.rows);
  readonly #memory = computed(() => this.#rows.value && new Memory());

  /** Those that came by message first, since they have the table's order. */
  readonly #packs = computed(() => {
    const [{ number, rows, used }, { packs, filled }] = [this.#edition.value, this.#memory.value];
    const told = this.#kernel.told.value.find(({ edition }) => edition === number);
    const all = [...(told?.packs ?? []), used].map((bytes) => {
      const pack = packs.get(bytes) ?? unpackAttributes(bytes, rows.length);
      return [bytes, pack] as const;
    });
    packs.clear();
    for (const [bytes, pack] of all) {
      packs.set(bytes, pack);
      for (const own of pack.columns) {
        if (own.values && !filled.has(own.attribute.id)) filled.set(own.attribute.id, own);
      }
    }
    return [...packs.values()];
  });

  /** In a report, only those that a setting uses. */
  readonly all = steady((): Attribute[] => {
    const every = this.#packs.value.flatMap(({ columns }) => columns.map((c) => c.attribute));
    return [...new Map(every.map((attribute) => [attribute.id, attribute])).values()];
  }, sameJson);

  readonly #filled = new Map<string, ReadonlySignal<Packed | undefined>>();

  get(id: string): Attribute | undefined {
    return this.all.value.find((attribute) => attribute.id === id);
  }

  /** A signal for each attribute, so that the arrival of one redraws nothing that uses another. */
  #packed(id: string): Packed | undefined {
    const own = this.#filled.get(id) ?? computed(() => this.#packs.value && this.#fetched(id));
    this.#filled.set(id, own);
    return own.value;
  }

  #fetched(id: string): Packed | undefined {
    const { filled, asked } = this.#memory.value;
    if (!filled.has(id) && !asked.has(id) && this.get(id)) {
      asked.add(id);
      queueMicrotask(() => this.#kernel.ask({ ask: "attributes", names: [id.slice(2)] }));
    }
    return filled.get(id);
  }

  #placeOf(position: number): number {
    const rows = this.#rows.value;
    return rows[position] === position ? position : rowAt(rows, position);
  }

  /** Undefined while it is on its way. */
  column(comparison: Comparison, id: string): AttributeColumn | undefined {
    const packed = this.#packed(id);
    if (!packed?.values) return undefined;
    const { columns } = this.#memory.value;
    const known = columns.get(comparison) ?? new Map<string, AttributeColumn>();
    columns.set(comparison, known);
    if (!known.has(id)) {
      const [all, rows] = [packed.values, this.#rows.value];
      const none = packed.attribute.kind === "category" ? -1 : NaN;
      const values = Float64Array.from(comparison.rows, (position) => {
        const value = all[rows[position] === position ? position : rowAt(rows, position)];
        return value === none ? NaN : value;
      });
      known.set(id, columnOf(packed, values));
    }
    return known.get(id);
  }

  /** What a filter compares: each row's number or category, or null. */
  valuesIn(comparison: Comparison, id: string): ((row: number) => Value | null) | undefined {
    const column = this.column(comparison, id);
    if (!column) return undefined;
    const { values, categories, attribute } = column;
    if (attribute.kind === "category") return (row) => categories[values[row]] ?? null;
    return (row) => (Number.isNaN(values[row]) ? null : values[row]);
  }

  /** One row's other columns as text, and how many more were too costly to send. */
  details({ comparison, row }: Evaluation): { pairs: [string, string][]; omitted: number } {
    const [packs, { filled }] = [this.#packs.value, this.#memory.value];
    const place = this.#placeOf(comparison.rows[row]);
    const pairs = comparison.details.map(({ label, text }): [string, string] => [label, text(row)]);
    let omitted = packs[0].omitted;
    for (const { id, label } of this.all.value) {
      const column = filled.has(id) && this.column(comparison, id);
      if (column) pairs.push([label, column.text(row).slice(0, LONGEST_DETAIL)]);
      else omitted++;
    }
    for (const { label, text } of packs[0].details) pairs.push([label, text(place)]);
    return { pairs: pairs.filter(([, text]) => text), omitted };
  }
}
