/** Why there is nothing to see, why the kernel refused a change, and whether it is still there. */
import { whyNoRanking } from "../answer/verdict";
import type { Store } from "../store/store";
import { button, h, setText } from "../ui/dom";
import type { Scope } from "../ui/scope";
import { GONE, type Kernel } from "../wire/kernel";

const ON_ITS_WAY = "Waiting for the kernel to send this benchmark…";

const kernelLines = (kernel: Kernel, scope: Scope): HTMLElement[] => [
  scope.h("p", { class: "strep-status", role: "status" }, () => !kernel.gone && kernel.error.value),
  scope.h("p", { class: "strep-gone strep-note", role: "status" }, () => kernel.gone && GONE),
];

/** The explorer says in its own first line that the filters leave nothing. */
export function status(store: Store, scope: Scope, alone: boolean): HTMLElement {
  const clear = button("Compare all", () => store.change({ filters: {} }));
  const absent = scope.h("p", { class: "strep-status", role: "status" }, () => {
    if (store.arrived.value)
      return alone && !store.shown.value.length && [whyNoRanking(store.catalog.value), " ", clear];
    return (
      store.refusal.value ||
      (store.kernel.gone ? "Only the kernel has this benchmark." : ON_ITS_WAY)
    );
  });
  return h("div", {}, ...kernelLines(store.kernel, scope), absent);
}

const BUSY =
  "Python is busy, so Refresh waits. model.follow() reads new results while a cell runs.";

/** There only if the model has something to read again, and does not do so by itself. */
export function refreshButton(kernel: Kernel, scope: Scope): HTMLElement {
  const pending = () => !kernel.gone && kernel.outbox.sent.value.some(({ refresh }) => refresh);
  const following = () => !kernel.gone && kernel.following.value;
  const refresh = scope.button(
    () => (pending() ? "Refreshing…" : "Refresh"),
    () => pending() || kernel.outbox.request({ refresh: true }),
    {
      hidden: following,
      disabled: () => kernel.gone,
      title: () => (kernel.gone ? GONE : "Read the results again, and keep the settings"),
    },
  );
  const note = h("span", { class: "strep-note", role: "status" });
  let timer: ReturnType<typeof setTimeout> | undefined;
  scope.watch(() => {
    setText(note, following() ? "Following new results" : "");
    clearTimeout(timer);
    if (pending() && !following()) timer = setTimeout(() => setText(note, BUSY), 1500);
  });
  const hidden = () => !kernel.refreshable.value && !following();
  return scope.h("div", { class: "strep-field", hidden }, refresh, note);
}

/** What stands in for any view until the table has a result. */
export function waiting(kernel: Kernel, scope: Scope): HTMLElement {
  const advice = scope.h("p", {}, () => {
    if (kernel.following.value) return "They will be shown here as they come.";
    const how = kernel.refreshable.value ? "Refresh" : "Assign model.data";
    return `${how} when there are some, and they will be shown here.`;
  });
  const reason = scope.h("p", { class: "strep-note" }, () => kernel.waiting.value);
  const parts = [h("b", {}, "No results yet"), advice, reason, refreshButton(kernel, scope)];
  const box = h("div", { class: "strep-waiting" }, ...parts);
  return h("div", {}, ...kernelLines(kernel, scope), box);
}
