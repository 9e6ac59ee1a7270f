/** Reads the binary messages that `widgets/packing.py` writes. */
import { Column, type Comparison, type Texts } from "../core/comparison";
import type { Display } from "../core/format";
import { type PackedRepeats, Repeats } from "../core/repeats";
import { aligned, bytesOf } from "./bytes";
import type { Attribute, Bytes, Catalog } from "./types";

interface PackedTexts {
  codes: number;
  names: string[];
}

type PackedDetails = (PackedTexts & { label: string })[];

interface Header {
  size: number;
  rows: number;
  methods: PackedTexts;
  links: PackedTexts;
  failures: PackedTexts;
  details: PackedDetails;
  failed: Record<number, string[]>;
  concerns: Record<number, Comparison["concerns"]>;
  comparisons: {
    id: number;
    size: number;
    places: number;
    unscored: number | null;
    repeats: PackedRepeats | null;
    columns: {
      property: number;
      display: Display;
      values: number;
      errors: number | null;
      restates: string | null;
    }[];
  }[];
}

export interface PackedAttribute {
  attribute: Attribute;
  /** An entry for each row that was sent. */
  values?: Float64Array | Int32Array;
  categories: string[];
}

export type AttributePack = ReturnType<typeof unpackAttributes>;

interface AttributesHeader {
  size: number;
  columns: { attribute: Attribute; values?: number; categories?: string[] }[];
  details: PackedDetails;
  omitted?: number;
}

function opened<T>(message: Bytes): [T, ArrayBuffer] {
  const bytes = bytesOf(message);
  const length = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + length)));
  return [header, aligned(bytes, 4 + length)];
}

/** `rows` has the position in the table of each row that was sent, ascending. */
export function unpack(message: Bytes, catalog: Catalog) {
  const [header, buffer] = opened<Header>(message);
  const rows = new Int32Array(buffer, header.rows, header.size);

  const comparisons = header.comparisons.map(({ id, size, ...packed }): Comparison => {
    const places = new Int32Array(buffer, packed.places, size);
    const floats = (offset: number) => new Float64Array(buffer, offset, size);
    const texts = ({ codes, names }: PackedTexts): Texts => {
      const all = new Int32Array(buffer, codes, header.size);
      return (row) => names[all[places[row]]];
    };
    const method = texts(header.methods);
    return {
      id,
      size,
      benchmark: catalog.comparisons.benchmark[id],
      environment: catalog.comparisons.environment[id],
      rows: places.map((place) => rows[place]),
      method,
      link: texts(header.links),
      failure: texts(header.failures),
      unscored: packed.unscored === null ? null : new Uint8Array(buffer, packed.unscored, size),
      details: header.details.map((detail) => ({ label: detail.label, text: texts(detail) })),
      failed: header.failed[id] ?? [],
      repeats: packed.repeats && new Repeats(packed.repeats, buffer, method),
      concerns: header.concerns[id] ?? {},
      columns: packed.columns.map(
        ({ property, display, values, errors, restates }) =>
          new Column(
            `p${property}`,
            catalog.properties[property],
            display,
            floats(values),
            errors === null ? null : floats(errors),
            restates,
          ),
      ),
    };
  });
  return { rows, comparisons: new Map(comparisons.map((own) => [own.id, own])) };
}

export function unpackAttributes(message: Bytes) {
  const [{ size, ...header }, buffer] = opened<AttributesHeader>(message);
  const columns = header.columns.map(({ attribute, values, categories = [] }): PackedAttribute => {
    const Kind = attribute.kind === "number" ? Float64Array : Int32Array;
    const own = values === undefined ? undefined : new Kind(buffer, values, size);
    return { attribute, values: own, categories };
  });
  const details = header.details.map(({ label, codes, names }) => {
    const all = new Int32Array(buffer, codes, size);
    return { label, text: (place: number) => names[all[place]] };
  });
  return { columns, details, omitted: header.omitted ?? 0 };
}
