/** Why there is nothing to see, why the kernel refused a change, and whether it is still there. */
import { button, h, setText } from "../ui/dom";
import type { Scope, View } from "../ui/scope";
import { GONE, type Kernel } from "../wire/kernel";

const ON_ITS_WAY = "Waiting for the kernel to send this benchmark…";

function kernelLines(kernel: Kernel, scope: Scope): HTMLElement[] {
  const error = h("p", { class: "strep-status", role: "status" });
  const gone = h("p", { class: "strep-gone strep-note", role: "status" });
  scope.watch(() => {
    const lost = kernel.presence.value === "gone";
    setText(gone, lost ? GONE : "");
    setText(error, lost ? "" : kernel.error.value);
  });
  return [error, gone];
}

export const status: View = (store, scope) => {
  const absent = h("p", { class: "strep-status", role: "status" });
  const clear = button("Clear the filters", () => store.change({ filters: {} }));
  scope.watch(() => {
    const emptied = store.arrived.value && !store.shown.value.length;
    const lost = store.kernel.value === "gone";
    const missing =
      store.refusal.value || (lost ? "Only the kernel has this benchmark." : ON_ITS_WAY);
    if (emptied) absent.replaceChildren("No method here passes the filters. ", clear);
    else absent.replaceChildren(...(store.arrived.value ? [] : [missing]));
  });
  return h("div", {}, ...kernelLines(store.link, scope), absent);
};

const BUSY =
  "Python is busy, so Refresh waits. model.follow() reads new results while a cell runs.";

/** There only if the model has something to read again, and does not do so by itself. */
export function refreshButton(kernel: Kernel, scope: Scope): HTMLElement {
  const reading = () => kernel.outbox.sent.value.some(({ refresh }) => refresh);
  const refresh = button("Refresh", () => reading() || kernel.outbox.request({ refresh: true }));
  const note = h("span", { class: "strep-note", role: "status" });
  const element = h("div", { class: "strep-field" }, refresh, note);
  let timer: ReturnType<typeof setTimeout> | undefined;
  scope.watch(() => {
    const lost = kernel.presence.value === "gone";
    const [following, pending] = [kernel.following.value && !lost, reading() && !lost];
    element.hidden = !kernel.refreshable.value && !following;
    refresh.hidden = following;
    refresh.disabled = lost;
    refresh.title = lost ? GONE : "Read the results again, and keep the settings";
    setText(refresh, pending ? "Refreshing…" : "Refresh");
    setText(note, following ? "Following new results" : "");
    clearTimeout(timer);
    if (pending && !following) timer = setTimeout(() => setText(note, BUSY), 1500);
  });
  return element;
}

/** What stands in for any view until the table has a result. */
export function waiting(kernel: Kernel, scope: Scope): HTMLElement {
  const [advice, reason] = [h("p"), h("p", { class: "strep-note" })];
  scope.watch(() => {
    const how = kernel.refreshable.value ? "Refresh" : "Assign model.data";
    const asked = `${how} when there are some, and they will be shown here.`;
    setText(advice, kernel.following.value ? "They will be shown here as they come." : asked);
    setText(reason, kernel.waiting.value);
  });
  const parts = [h("b", {}, "No results yet"), advice, reason, refreshButton(kernel, scope)];
  return h(
    "div",
    {},
    ...kernelLines(kernel, scope),
    h("div", { class: "strep-waiting" }, ...parts),
  );
}
