/** One store per Python model, however many views show it, and gone with the last of them. */
import type { AnyModel } from "@anywidget/types";
import { Store } from "../store/store";
import type { Snapshot, Templates } from "./types";

const TRAITS = [
  "catalog",
  "blocks",
  "refusal",
  "settings",
  "boundaries",
  "selection",
  "received",
] as const;

const connected = new Map<string, { store: Store; views: number; due: boolean }>();

export function connect(
  key: string,
  wire: AnyModel,
  templates: Templates,
  signal: AbortSignal,
): Store {
  const snapshot = () =>
    Object.fromEntries(TRAITS.map((trait) => [trait, wire.get(trait)])) as unknown as Snapshot;
  const entry = connected.get(key) ?? {
    store: new Store(snapshot(), templates),
    views: 0,
    due: false,
  };
  const { store } = entry;
  connected.set(key, entry);
  entry.views++;
  store.outbox.send = (message, buffers) => wire.send(message, undefined, buffers);

  // One message changes several traits, and they only make sense together.
  const changed = () => {
    if (entry.due) return;
    entry.due = true;
    queueMicrotask(() => {
      entry.due = false;
      // A wire that is closing drops its blocks; what is still on screen keeps its own.
      if (wire.get("blocks").byteLength) store.receive(snapshot());
    });
  };
  for (const trait of TRAITS) wire.on(`change:${trait}`, changed);
  signal.addEventListener("abort", () => {
    if (--entry.views > 0) return;
    store.outbox.flush();
    connected.delete(key);
  });
  return store;
}
