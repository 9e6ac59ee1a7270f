/** The digest of a comparison's measurements. The twin of `label/digest.py`, which explains it. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { ReadonlySignal } from "@preact/signals-core";
import { finish, type Work } from "../analysis/sampling";
import type { Comparison } from "../core/comparison";
import { extent } from "../core/indices";
import { deferred } from "../store/deferred";

export interface Digest {
  sha256: string;
  methods: string;
  properties: Record<string, string>;
}

const NUMBERED = / #[0-9]+$/;
const NEGLIGIBLE = 2 ** -44;
const DROPPED_BITS = 29;
const HALF = 2 ** 28 + 1237;
const HINT_DIGITS = 4;
const ROWS_PER_STEP = 2048;
const BYTES_PER_STEP = 65_536;
const COST_PER_ROW = 100;

/** The bits of each value as two words, the high one first. */
function rounded(values: Float64Array): Uint32Array {
  const [low, high] = extent(values);
  const negligible = Math.max(-low, high) * NEGLIGIBLE;
  const words = new Uint32Array(2 * values.length);
  const bits = new DataView(new ArrayBuffer(8));
  for (let row = 0; row < values.length; row++) {
    bits.setFloat64(0, Math.abs(values[row]) <= negligible ? 0 : values[row]);
    const raised = bits.getUint32(4) + HALF;
    const missing = Number.isNaN(values[row]);
    words[2 * row] = missing ? 0x7fffffff : bits.getUint32(0) + Number(raised >= 2 ** 32);
    words[2 * row + 1] = missing ? 0xffffffff : (raised >>> DROPPED_BITS) << DROPPED_BITS;
  }
  return words;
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

function inOrder(words: Uint32Array, order: number[]): Uint8Array {
  const bytes = new DataView(new ArrayBuffer(4 * words.length));
  for (let i = 0; i < order.length; i++) {
    bytes.setUint32(8 * i, words[2 * order[i]]);
    bytes.setUint32(8 * i + 4, words[2 * order[i] + 1]);
  }
  return new Uint8Array(bytes.buffer);
}

function* digesting(comparison: Comparison): Work<Digest> {
  const columns = new Map(comparison.columns.map((c) => [c.property.name.text, c.values]));
  const titles = [...columns.keys()].sort();
  const values: Uint32Array[] = [];
  for (const title of titles) {
    values.push(rounded(columns.get(title) as Float64Array));
    yield;
  }
  const names: string[] = [];
  for (let row = 0; row < comparison.size; row++) {
    names.push(comparison.method(row).replace(NUMBERED, ""));
    if (row % ROWS_PER_STEP === 0) yield;
  }
  const order = yield* sorted([...names.keys()], (a, b) => {
    if (names[a] !== names[b]) return names[a] < names[b] ? -1 : 1;
    const apart = values.map((own) => own[2 * a] - own[2 * b] || own[2 * a + 1] - own[2 * b + 1]);
    return apart.find(Boolean) ?? 0;
  });
  const methods = yield* ofTexts(order.map((row) => names[row]));
  const each: string[] = [];
  for (const words of values) each.push(yield* hashed(inOrder(words, order)));
  return {
    sha256: yield* ofTexts([methods, ...titles, ...each]),
    methods: methods.slice(0, HINT_DIGITS),
    properties: Object.fromEntries(titles.map((t, j) => [t, each[j].slice(0, HINT_DIGITS)])),
  };
}

const digests = new WeakMap<Comparison, ReadonlySignal<Digest | undefined>>();

/** Worked out once, and for a large comparison in the background: undefined until then. */
export function digestSoFar(comparison: Comparison): Digest | undefined {
  const digest =
    digests.get(comparison) ??
    deferred(() => ({ cost: comparison.size * COST_PER_ROW, work: () => digesting(comparison) }));
  digests.set(comparison, digest);
  return digest.value;
}

export const digestOf = (comparison: Comparison): Digest =>
  digestSoFar(comparison) ?? finish(digesting(comparison));
