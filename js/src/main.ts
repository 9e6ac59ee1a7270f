/** The bundle's entry: what the widget's loader and the HTML report call. */
import { Store } from "./store/store";
import { h } from "./ui/dom";
import { Scope, type View } from "./ui/scope";
import { dress } from "./ui/theme";
import { card } from "./views/card";
import { explorer, standaloneScatter } from "./views/explorer";
import { leaderboard } from "./views/leaderboard";
import { star } from "./views/star";
import { status } from "./views/status";
import { weights } from "./views/weights";
import type { Snapshot, Templates } from "./wire/types";

export { connect } from "./wire/connect";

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
  store: Store,
  signal: AbortSignal,
  marker = "",
): void {
  const root = h("div", {
    class: `strep-root ${kind === "explorer" ? "strep-explorer" : `strep-alone strep-alone-${kind}`}`,
    "data-lm-suppress-shortcuts": "true",
    // A notebook's one-letter shortcuts must not fire while the keyboard is in here.
    onkeydown: (event: KeyboardEvent) => event.ctrlKey || event.metaKey || event.stopPropagation(),
  });
  root.classList.add("tex2jax_ignore", "mathjax_ignore");
  const failure = h("p", { class: "strep-failure", role: "alert", hidden: true });
  const scope = new Scope(signal, (error) => {
    failure.textContent = `Part of this view failed: ${error}. model.scores is not affected.`;
    failure.hidden = false;
    console.error(error);
  });
  host.append(root);
  scope.onClose(() => root.remove());
  dress(root, scope, marker);
  root.append(failure, status(store, scope), VIEWS[kind](store, scope));
}

/** The explorer with no kernel behind it. */
export function report(host: HTMLElement, snapshot: Snapshot, templates: Templates): void {
  mount(host, "explorer", new Store(snapshot, templates), new AbortController().signal);
}
