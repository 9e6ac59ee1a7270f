/** The digest of a comparison's measurements. The twin of `label/digest.py`, which explains it. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { finish, type Work } from "../analysis/sampling";
import type { Comparison } from "../core/comparison";
import { extent } from "../core/indices";
import { once } from "../core/memo";
import { deferred } from "../store/deferred";
import { template } from "./template";

interface Digest {
  sha256: string;
  methods: string;
  properties: Record<string, string>;
  odd: Record<string, string>;
}

const NUMBERED = / #[0-9]+$/;
const NEGLIGIBLE = 2 ** -44;
const [LEAST, SMALL, LARGE] = [2 ** -1000, 2 ** -20, 2 ** -6];
const HALF = 0.5 + 1237 / 2 ** 29;
const HINT_DIGITS = 4;
const ROWS_PER_STEP = 2048;
const BYTES_PER_STEP = 65_536;
const COST_PER_ROW = 100;

function octaves(size: number): number {
  const power = Math.floor(Math.log2(size));
  return power + size / 2 ** power - 1;
}

/** The step of the ladder that each value lies on; Infinity where it is missing. */
function stepsOf(values: Float64Array): Float64Array {
  const [least, most] = extent(values);
  const negligible = Math.max(-least, most) * NEGLIGIBLE;
  return values.map((value) => {
    const size = Math.abs(value);
    if (!(size > negligible)) return Number.isNaN(value) ? Infinity : 0;
    const low = (octaves(Math.min(Math.max(size, LEAST), SMALL)) + 1000) * 2 ** 9;
    const middle = (Math.min(Math.max(size, SMALL), LARGE) - SMALL) * 2 ** 29;
    const high = (octaves(Math.max(size, LARGE)) + 6) * 2 ** 23;
    return Math.floor(Math.sign(value) * (low + middle + high) + HALF);
  });
}

/** A merge sort, since the built-in one cannot pause. */
function* sorted(rows: number[], compare: (a: number, b: number) => number): Work<number[]> {
  yield;
  if (rows.length <= ROWS_PER_STEP) return rows.sort(compare);
  const half = rows.length >> 1;
  const left = yield* sorted(rows.slice(0, half), compare);
  const right = yield* sorted(rows.slice(half), compare);
  for (let i = 0, j = 0; i + j < rows.length; ) {
    const fromLeft = j === right.length || (i < half && compare(left[i], right[j]) <= 0);
    rows[i + j] = fromLeft ? left[i++] : right[j++];
    if ((i + j) % ROWS_PER_STEP === 0) yield;
  }
  return rows;
}

function* hashed(bytes: Uint8Array): Work<string> {
  const hash = sha256.create();
  for (let start = 0; start < bytes.length; start += BYTES_PER_STEP) {
    yield;
    hash.update(bytes.subarray(start, start + BYTES_PER_STEP));
  }
  return bytesToHex(hash.digest());
}

/** The hash of their list in JSON, which is written a stretch at a time. */
function* ofTexts(texts: string[]): Work<string> {
  const [hash, encoder] = [sha256.create(), new TextEncoder()];
  for (let start = 0; start < texts.length; start += ROWS_PER_STEP) {
    yield;
    const listed = JSON.stringify(texts.slice(start, start + ROWS_PER_STEP));
    hash.update(encoder.encode((start ? "," : "[") + listed.slice(1, -1)));
  }
  return bytesToHex(hash.update(encoder.encode("]")).digest());
}

/** The steps as big-endian whole numbers, and a bit for each that says whether it is odd. */
function packed(steps: Float64Array, order: number[]): [Uint8Array, Uint8Array] {
  const bytes = new DataView(new ArrayBuffer(8 * order.length));
  const odd = new Uint8Array(Math.ceil(order.length / 8));
  order.forEach((row, i) => {
    const missing = steps[row] === Infinity;
    const low = missing ? -1 : steps[row] | 0;
    bytes.setInt32(8 * i, missing ? 0x7fffffff : Math.floor(steps[row] / 2 ** 32));
    bytes.setInt32(8 * i + 4, low);
    odd[i >> 3] |= (low & 1) << (7 - (i & 7));
  });
  return [new Uint8Array(bytes.buffer), odd];
}

const nameAt = ({ method }: Comparison, row: number) => method(row).replace(NUMBERED, "");

/** Python encodes half a surrogate pair as a question mark. */
export const hashedNames = (comparison: Comparison): string[] =>
  Array.from({ length: comparison.size }, (_, row) => {
    const bytes = new TextEncoder().encode(nameAt(comparison, row).replace(/\p{Cs}/gu, "?"));
    return bytesToHex(sha256(bytes)).slice(0, template.digestDigits);
  }).sort();

function* digesting(comparison: Comparison): Work<Digest> {
  const columns = new Map(comparison.columns.map((c) => [c.property.name.text, c.values]));
  const titles = [...columns.keys()].sort();
  const values: Float64Array[] = [];
  for (const title of titles) {
    values.push(stepsOf(columns.get(title) as Float64Array));
    yield;
  }
  const names: string[] = [];
  for (let row = 0; row < comparison.size; row++) {
    names.push(nameAt(comparison, row));
    if (row % ROWS_PER_STEP === 0) yield;
  }
  const order = yield* sorted([...names.keys()], (a, b) => {
    if (names[a] !== names[b]) return names[a] < names[b] ? -1 : 1;
    return values.map((own) => own[a] - own[b]).find(Boolean) ?? 0;
  });
  const methods = yield* ofTexts(order.map((row) => names[row]));
  const [each, odd]: string[][] = [[], []];
  for (const steps of values) {
    const [bytes, bits] = packed(steps, order);
    each.push(yield* hashed(bytes));
    odd.push(bytesToHex(bits));
  }
  return {
    sha256: yield* ofTexts([methods, ...titles, ...each]),
    methods: methods.slice(0, HINT_DIGITS),
    properties: Object.fromEntries(titles.map((t, j) => [t, each[j].slice(0, HINT_DIGITS)])),
    odd: Object.fromEntries(titles.map((title, j) => [title, odd[j]])),
  };
}

/** Worked out once, and for a large comparison in the background: undefined until then. */
export const digestSoFar = once((comparison: Comparison) =>
  deferred(() => ({ cost: comparison.size * COST_PER_ROW, work: () => digesting(comparison) })),
);

export const digestOf = (comparison: Comparison): Digest =>
  digestSoFar(comparison).value ?? finish(digesting(comparison));
