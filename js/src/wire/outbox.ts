/** The user's changes on their way to the kernel: few messages, and never a lost last one. */
import { signal } from "@preact/signals-core";
import type { ColumnEdit, NamedPatch, Patch } from "./types";

export type Send = (message: object) => void;

/** One thing for the kernel to do. `revision` is that of the catalog that a patch was made for. */
export interface Request {
  patch?: NamedPatch;
  revision?: number;
  edit?: ColumnEdit;
  refresh?: true;
  /** The title of a waiting setting. */
  drop?: string;
}

export interface Sent extends Request {
  number: number;
  /** The patch in the page's terms, which hold while its revision does. */
  own?: Patch;
}

const QUIET_MS = 150;
const LONGEST_WAIT_MS = 500;

export class Outbox {
  send: Send | null = null;
  /** Puts a patch into the user's names. */
  name: (patch: Patch) => Request = () => ({});
  /** What the kernel has not yet confirmed, oldest first. */
  readonly sent = signal<Sent[]>([]);
  readonly #page = Math.random().toString(36).slice(2);
  unsent: Patch | null = null;
  #number = 0;
  #since = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Forget what the kernel has received, which it counts by page. */
  confirm(received: Record<string, number>): void {
    const left = this.sent.peek().filter(({ number }) => number > (received[this.#page] ?? 0));
    if (left.length < this.sent.peek().length) this.sent.value = left;
  }

  add(patch: Patch): void {
    if (!this.unsent) this.#since = performance.now();
    this.unsent = { ...this.unsent, ...patch };
    clearTimeout(this.#timer);
    const left = this.#since + LONGEST_WAIT_MS - performance.now();
    this.#timer = setTimeout(() => this.flush(), Math.min(QUIET_MS, left));
  }

  flush(): void {
    clearTimeout(this.#timer);
    const own = this.unsent;
    if (!own || !this.send) return;
    this.unsent = null;
    this.#post(this.name(own), own);
  }

  /** Something that only the kernel can do, after all that came before it. */
  request(request: Request): void {
    this.flush();
    this.#post(request);
  }

  #post(request: Request, own?: Patch): void {
    const number = ++this.#number;
    this.sent.value = [...this.sent.peek(), { ...request, number, own }];
    this.send?.({ ...request, page: this.#page, number });
  }
}
