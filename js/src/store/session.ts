/** One store per Python model, however many views show it, and gone with the last of them. */
import type { AnyModel } from "@anywidget/types";
import { batch, effect, signal } from "@preact/signals-core";
import { plotOf } from "../parallel/plot";
import { Kernel } from "../wire/kernel";
import type { Snapshot, Templates } from "../wire/types";
import { Store } from "./store";

const TABLE = ["catalog", "blocks", "attributes", "edition", "refusal"];
const SNAPSHOT = [...TABLE, "settings", "cuts", "selection"];
const ENDED = ["restarting", "autorestarting", "terminating", "dead"];

type Slot = (sender: unknown, status: string) => unknown;
type JupyterKernel = Partial<
  Record<"statusChanged" | "disposed", Record<"connect" | "disconnect", (slot: Slot) => void>>
>;

export class Session {
  readonly kernel = new Kernel();
  /** Null while the model waits for its first result. */
  readonly store = signal<Store | null>(null);
  /** anywidget gives each view its own handle on the wire, which falls silent with that view. */
  readonly handles: AnyModel[] = [];
  close = () => {};
  #due = false;

  constructor(readonly templates: Templates) {}

  read(): void {
    const [wire] = this.handles;
    if (!wire) return;
    const snapshot = Object.fromEntries(SNAPSHOT.map((name) => [name, wire.get(name)])) as Snapshot;
    batch(() => {
      this.kernel.refreshable.value = wire.get("refreshable");
      this.kernel.outbox.confirm(wire.get("received"));
      // A wire that is closing drops its table; what is still on screen keeps its own.
      if (!snapshot.catalog.revision) return;
      const store = this.store.peek();
      if (store) store.receive(snapshot);
      else this.open(snapshot);
    });
  }

  open(snapshot: Snapshot): void {
    const store = new Store(snapshot, this.templates, this.kernel);
    effect(() => plotOf(store).follow()); // it watches only the store, and so goes with it
    this.store.value = store;
  }

  /** One message changes several traits, and they only make sense together. */
  readSoon(): void {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      this.read();
    });
  }

  listen(wire: AnyModel): void {
    const { kernel, handles } = this;
    handles.push(wire);
    for (const trait of [...SNAPSHOT, "received", "refreshable"])
      wire.on(`change:${trait}`, () => this.readSoon());
    wire.on(
      "msg:custom",
      (message, buffers) => handles[0] === wire && kernel.hear(message, buffers),
    );
    for (const end of ["comm:close", "comm_live_update"]) wire.on(end, () => kernel.lose());
    if (handles.length > 1) return;
    this.#watchKernel(wire);
    this.read();
    kernel.link((message) => (handles[0] ?? wire).send(message));
  }

  /** Widgets hear of a restart, but only JupyterLab's own kernel object tells of a shutdown. */
  #watchKernel(wire: AnyModel): void {
    const own = (wire.widget_manager as { kernel?: JupyterKernel } | undefined)?.kernel;
    const changed = (_: unknown, status: string) => ENDED.includes(status) && this.kernel.lose();
    const disposed = () => this.kernel.lose();
    own?.statusChanged?.connect(changed);
    own?.disposed?.connect(disposed);
    this.close = () => {
      own?.statusChanged?.disconnect(changed);
      own?.disposed?.disconnect(disposed);
    };
  }
}

const sessions = new Map<string, Session>();

export function connect(
  key: string,
  wire: AnyModel,
  templates: Templates,
  signal: AbortSignal,
): Session {
  const session = sessions.get(key) ?? new Session(templates);
  sessions.set(key, session);
  session.listen(wire);
  signal.addEventListener("abort", () => {
    if (session.handles.length === 1) {
      session.kernel.outbox.flush();
      session.close();
      sessions.delete(key);
    }
    session.handles.splice(session.handles.indexOf(wire), 1);
  });
  return session;
}
