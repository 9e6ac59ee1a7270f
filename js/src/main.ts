/** The bundle's entry: what the widget's loader and the HTML report call. */
import { Session } from "./store/session";
import { h } from "./ui/dom";
import { shieldKeys } from "./ui/keys";
import { Scope, type View } from "./ui/scope";
import { dress } from "./ui/theme";
import { titlesOnTap } from "./ui/tooltip";
import { card } from "./views/card";
import { explorer, standaloneScatter } from "./views/explorer";
import { leaderboard } from "./views/leaderboard";
import { star } from "./views/star";
import { status, waiting } from "./views/status";
import { weights } from "./views/weights";
import type { Snapshot, Templates } from "./wire/types";

export { connect } from "./store/session";

const VIEWS: Record<string, View> = {
  explorer,
  weights,
  scatter: standaloneScatter,
  star,
  leaderboard,
  card,
};

/** Draw a view in `host` until `signal` aborts. `marker` is the class of the cell's stand-in note. */
export function mount(
  host: HTMLElement,
  kind: string,
  session: Session,
  signal: AbortSignal,
  marker = "",
): void {
  const root = h("div", {
    class: `strep-root ${kind === "explorer" ? "strep-explorer" : `strep-alone-${kind}`}`,
  });
  root.classList.add("tex2jax_ignore", "mathjax_ignore");
  const failure = h("p", { class: "strep-failure", role: "alert", hidden: true });
  const scope = new Scope(signal, (error) => {
    failure.textContent = `Part of this view failed: ${error}. model.scores is not affected.`;
    failure.hidden = false;
    console.error(error);
  });
  // JupyterLab marks a widget that it has restored from a notebook's saved state.
  if (host.classList.contains("jupyter-widgets-disconnected")) session.kernel.lose();
  host.classList.add("strep-host", `strep-host-${kind}`);
  host.append(root);
  scope.onClose(() => root.remove());
  dress(root, scope, marker);
  shieldKeys(root, signal);
  root.append(titlesOnTap(root), failure);
  scope.rebuild(session.store, (store, inner) => {
    const parts = store
      ? [status(store, inner, kind !== "explorer"), VIEWS[kind](store, inner)]
      : [waiting(session.kernel, inner)];
    root.append(...parts);
    inner.onClose(() => parts.map((part) => part.remove()));
  });
}

/** The explorer with no kernel behind it. */
export function report(host: HTMLElement, snapshot: Snapshot, templates: Templates): void {
  const session = new Session(templates);
  session.open(snapshot);
  mount(host, "explorer", session, new AbortController().signal);
}
