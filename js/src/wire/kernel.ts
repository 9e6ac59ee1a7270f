/** What the page knows of its kernel, and what that sends by message. See `widgets/wire.py`. */
import { batch, type Signal, signal } from "@preact/signals-core";
import { Outbox, type Send } from "./outbox";
import type { Bytes, ColumnEdit, Reading } from "./types";
import { type AttributePack, type PackedAttribute, unpackAttributes } from "./unpack";

/** "none" is a report's. A kernel is "asked" until it first answers, which a busy one does late. */
export type Presence = "none" | "asked" | "live" | "gone";

type Message = { edition: number } & (
  | {
      kind: "status";
      error: string;
      following: boolean;
      python?: string;
      waiting?: string;
      waitingSettings?: string[];
    }
  | { kind: "reading"; reading: Reading }
  | { kind: "attributes" }
  | { kind: "reply"; ticket: string; text?: string; error?: string }
);

/** What the kernel has told of one edition of the blocks. */
export class Edition {
  /** The position in the table of each of its rows, ascending. */
  rows = new Int32Array();
  readonly reading = signal<Reading | undefined>(undefined);
  /** Every attribute, which only a message may list, and those that a setting uses. */
  readonly listed = signal<AttributePack | undefined>(undefined);
  readonly used = signal<AttributePack | undefined>(undefined);
  readonly asked = new Set<string>();
  readonly #values = new Map<string, Signal<PackedAttribute | undefined>>();

  /** A signal for each attribute, so that the arrival of one redraws nothing that uses another. */
  valuesOf(id: string): Signal<PackedAttribute | undefined> {
    const own = this.#values.get(id) ?? signal(undefined);
    this.#values.set(id, own);
    return own;
  }

  take(bytes: Bytes): AttributePack {
    const pack = unpackAttributes(bytes);
    for (const own of pack.columns) if (own.values) this.valuesOf(own.attribute.id).value ??= own;
    return pack;
  }
}

export const GONE = "Python is gone. Run this cell again to link it.";

export class Kernel {
  readonly outbox = new Outbox();
  readonly presence = signal<Presence>("none");
  readonly refreshable = signal(false);
  /** Whether it reads its source again by itself. */
  readonly following = signal(false);
  /** Why it refused the last change, or could not read its source again. */
  readonly error = signal("");
  /** Why the table has no result yet. */
  readonly waiting = signal("");
  /** The settings that do not fit the table as it is now, by their titles. */
  readonly waitingSettings = signal<string[]>([]);
  /** The Python that reproduces its state. */
  readonly python = signal("");
  /** It tells of an edition just before it sends it, so the one on screen is kept too. */
  readonly editions = new Map<number, Edition>();
  readonly #replies = new Map<string, (reply: { text?: string; error?: string }) => void>();

  get gone(): boolean {
    return this.presence.value === "gone";
  }

  /** Speak through `send` from now on. */
  link(send: Send): void {
    this.outbox.send = (message) => {
      if (this.presence.peek() === "gone") return;
      try {
        send(message);
      } catch {
        this.lose();
      }
    };
    if (this.presence.peek() !== "none") return;
    this.presence.value = "asked";
    this.ask({ ask: "hello" });
  }

  lose(): void {
    this.presence.value = "gone";
    for (const settle of this.#replies.values()) settle({ error: GONE });
  }

  /** Send a question that changes nothing. */
  ask(question: object): void {
    this.outbox.send?.(question);
  }

  /** Have it read the table another way. */
  edit(edit: ColumnEdit): void {
    if (this.gone) this.error.value = GONE;
    else this.outbox.request({ edit });
  }

  /** A text that the kernel makes from its state, once it has heard of every change. */
  fetch(what: "report" | "overview"): Promise<string> {
    return new Promise((resolve, reject) => {
      const ticket = Math.random().toString(36).slice(2);
      this.#replies.set(ticket, ({ text, error }) => {
        this.#replies.delete(ticket);
        if (text === undefined) reject(new Error(error));
        else resolve(text);
      });
      this.outbox.flush();
      this.ask({ ask: what, ticket });
      if (this.presence.peek() === "gone") this.lose();
    });
  }

  hear(message: Message, buffers: Bytes[] = []): void {
    batch(() => {
      this.presence.value = "live";
      if (message.kind === "reply") this.#replies.get(message.ticket)?.(message);
      else if (message.kind === "status") {
        this.error.value = message.error;
        this.waiting.value = message.waiting ?? "";
        this.following.value = message.following;
        this.waitingSettings.value = message.waitingSettings ?? [];
        this.python.value = message.python ?? "";
      } else {
        const edition = this.edition(message.edition);
        const pack = buffers[0] && edition.take(buffers[0]);
        if (message.kind !== "reading") return;
        edition.reading.value = message.reading;
        if (pack) edition.listed.value = pack;
      }
    });
  }

  edition(number: number): Edition {
    const own = this.editions.get(number) ?? new Edition();
    this.editions.set(number, own);
    return own;
  }
}
