/** The user's changes on their way to the kernel: few messages, and never a lost last one. */
import type { Patch, Snapshot } from "./types";

export type Send = (message: object, buffers: ArrayBuffer[]) => void;

const QUIET_MS = 150;
const LONGEST_WAIT_MS = 500;

export class Outbox {
  send: Send | null = null;
  readonly #page = Math.random().toString(36).slice(2);
  #sent: { number: number; patch: Patch }[] = [];
  #unsent: Patch | null = null;
  #number = 0;
  #revision = -1;
  #since = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Everything that the kernel has not yet confirmed, the latest word winning. */
  get pending(): Patch {
    return Object.assign({}, ...this.#sent.map(({ patch }) => patch), this.#unsent);
  }

  /** Forget what is confirmed; returns the kernel's objection, if it is to this page. */
  settle({ received, catalog }: Snapshot): string {
    if (catalog.revision !== this.#revision) [this.#sent, this.#unsent] = [[], null];
    this.#revision = catalog.revision;
    if (received.page !== this.#page) return "";
    this.#sent = this.#sent.filter(({ number }) => number > (received.number ?? 0));
    return received.error ?? "";
  }

  add(patch: Patch): void {
    if (!this.#unsent) this.#since = performance.now();
    this.#unsent = { ...this.#unsent, ...patch };
    clearTimeout(this.#timer);
    const left = this.#since + LONGEST_WAIT_MS - performance.now();
    this.#timer = setTimeout(() => this.flush(), Math.min(QUIET_MS, left));
  }

  flush(): void {
    clearTimeout(this.#timer);
    if (!this.#unsent || !this.send) return;
    const { selection, ...patch } = this.#unsent;
    const number = ++this.#number;
    this.#sent.push({ number, patch: this.#unsent });
    this.#unsent = null;
    const message = { page: this.#page, number, revision: this.#revision, patch };
    try {
      // A spare byte in front, since some hosts drop an empty buffer.
      const bytes = new Uint8Array(1 + (selection?.byteLength ?? 0));
      if (selection) bytes.set(new Uint8Array(selection.slice().buffer), 1);
      this.send(message, selection ? [bytes.buffer] : []);
    } catch {
      // The kernel is gone. The page needs none to go on working.
    }
  }
}
