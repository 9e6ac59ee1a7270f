/** The columns that describe rows. Those that no setting uses come from the kernel on demand. */
import type { ReadonlySignal } from "@preact/signals-core";
import type { Comparison, Evaluation } from "../core/comparison";
import { significant } from "../core/format";
import { once } from "../core/memo";
import type { Edition, Kernel } from "../wire/kernel";
import type { Attribute, AttributeColumn, Value } from "../wire/types";
import { steady } from "./deferred";
import { rowAt } from "./rows";

const LONGEST_DETAIL = 300;

/** As it was probably typed, if that is short. */
function numberText(value: number): string {
  const exact = String(Number(value.toPrecision(12)));
  const short = Number.isInteger(value) || exact.replace(/^-?[0.]*|\.|e.*/g, "").length <= 4;
  return short ? exact.replace(/^-/, "−") : significant(value, 4);
}

const placeIn = (rows: Int32Array, position: number) =>
  rows[position] === position ? position : rowAt(rows, position);

const columnsOf = once((_: Comparison) => new Map<string, AttributeColumn>());

export class Attributes {
  constructor(
    private readonly kernel: Kernel,
    private readonly edition: ReadonlySignal<Edition>,
  ) {}

  /** In the table's order. In a report, only those that a setting uses. */
  readonly all = steady((): Attribute[] => {
    const { listed, used } = this.edition.value;
    const every = [listed, used].flatMap(({ value }) => value?.columns ?? []);
    return [...new Map(every.map(({ attribute }) => [attribute.id, attribute])).values()];
  });

  get(id: string): Attribute | undefined {
    return this.all.value.find((attribute) => attribute.id === id);
  }

  /** Undefined while it is on its way. */
  column(comparison: Comparison, id: string): AttributeColumn | undefined {
    const [edition, known] = [this.edition.value, columnsOf(comparison)];
    const { attribute, values: all, categories = [] } = edition.valuesOf(id).value ?? {};
    if (attribute && all && !known.has(id)) {
      const isNumber = attribute.kind === "number";
      const values = Float64Array.from(comparison.rows, (position) => {
        const value = all[placeIn(edition.rows, position)];
        return isNumber || value >= 0 ? value : NaN;
      });
      const spell = isNumber ? numberText : (code: number) => categories[code];
      const text = (row: number) => (Number.isNaN(values[row]) ? "" : spell(values[row]));
      known.set(id, { attribute, values, categories, text });
    } else if (!all && !edition.asked.has(id) && this.get(id)) {
      edition.asked.add(id);
      queueMicrotask(() => this.kernel.ask({ ask: "attributes", names: [id.slice(2)] }));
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
    const edition = this.edition.value;
    let { details = [], omitted = 0 } = edition.listed.value ?? {};
    const pairs = comparison.details.map(({ label, text }): [string, string] => [label, text(row)]);
    for (const { id, label } of this.all.value) {
      const column = edition.valuesOf(id).value && this.column(comparison, id);
      if (column) pairs.push([label, column.text(row).slice(0, LONGEST_DETAIL)]);
      else omitted++;
    }
    const place = placeIn(edition.rows, comparison.rows[row]);
    for (const { label, text } of details) pairs.push([label, text(place)]);
    return { pairs: pairs.filter(([, text]) => text), omitted };
  }
}
