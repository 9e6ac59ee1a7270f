/** Binary data, in whichever shape a host hands it over. */
import type { Bytes } from "./types";

function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const decoded = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) decoded[i] = text.charCodeAt(i);
  return decoded;
}

/** VS Code may pass a buffer through JSON: as an array, as Node's `{ data }`, or keyed by place. */
export function bytesOf(given: Bytes): Uint8Array<ArrayBuffer> {
  if (typeof given === "string") return fromBase64(given);
  if (ArrayBuffer.isView(given)) {
    return new Uint8Array(given.buffer as ArrayBuffer, given.byteOffset, given.byteLength);
  }
  if ("byteLength" in given) return new Uint8Array(given as ArrayBuffer);
  const listed = "data" in given ? (given.data as object) : given;
  return Uint8Array.from(Array.isArray(listed) ? listed : Object.values(listed));
}

/** A copy with a buffer of its own, since typed arrays need aligned offsets. */
export const aligned = (bytes: Uint8Array, from = 0): ArrayBuffer => bytes.slice(from).buffer;
