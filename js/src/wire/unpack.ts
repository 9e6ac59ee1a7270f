/** Reads the binary message that `widgets/packing.py` writes. */
import { Column, type Comparison, type Texts } from "../core/comparison";
import type { Display } from "../core/format";
import type { Catalog } from "./types";

interface PackedTexts {
  codes: number;
  names: string[];
}

interface Header {
  size: number;
  rows: number;
  methods: PackedTexts;
  links: PackedTexts;
  details: (PackedTexts & { label: string })[];
  omitted: number;
  failed: Record<number, string[]>;
  comparisons: {
    id: number;
    size: number;
    places: number;
    columns: { property: number; display: Display; values: number; errors: number | null }[];
  }[];
}

/** A copy with a buffer of its own, since typed arrays need aligned offsets. */
export const aligned = (view: DataView, from = 0): ArrayBuffer =>
  new Uint8Array(view.buffer, view.byteOffset + from, view.byteLength - from).slice().buffer;

export function unpack(message: DataView, catalog: Catalog): Map<number, Comparison> {
  const length = message.getUint32(0, true);
  const text = new Uint8Array(message.buffer, message.byteOffset + 4, length);
  const header: Header = JSON.parse(new TextDecoder().decode(text));
  const buffer = aligned(message, 4 + length);
  const rows = new Int32Array(buffer, header.rows, header.size);

  const comparisons = header.comparisons.map(({ id, size, ...packed }): Comparison => {
    const places = new Int32Array(buffer, packed.places, size);
    const floats = (offset: number) => new Float64Array(buffer, offset, size);
    const texts = ({ codes, names }: PackedTexts): Texts => {
      const all = new Int32Array(buffer, codes, header.size);
      return (row) => names[all[places[row]]];
    };
    return {
      id,
      size,
      benchmark: catalog.comparisons.benchmark[id],
      environment: catalog.comparisons.environment[id],
      rows: places.map((place) => rows[place]),
      method: texts(header.methods),
      link: texts(header.links),
      details: header.details.map((detail) => ({ label: detail.label, text: texts(detail) })),
      omitted: header.omitted,
      failed: header.failed[id] ?? [],
      columns: packed.columns.map(
        ({ property, display, values, errors }) =>
          new Column(
            `p${property}`,
            catalog.properties[property],
            display,
            floats(values),
            errors === null ? null : floats(errors),
          ),
      ),
    };
  });
  return new Map(comparisons.map((comparison) => [comparison.id, comparison]));
}
