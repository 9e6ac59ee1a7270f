/** Why there is nothing to see, why the kernel refused a change, and whether it is still there. */
import { button, h, setText } from "../ui/dom";
import type { Scope, View } from "../ui/scope";
import { GONE, type Kernel } from "../wire/kernel";

const ON_ITS_WAY = "Waiting for the kernel to send this benchmark…";

function kernelLines(kernel: Kernel, scope: Scope): HTMLElement[] {
  const error = h("p", { class: "strep-status", role: "status" });
  const gone = h("p", { class: "strep-gone", role: "status" });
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

/** There only if the model has something to read again. */
export function refreshButton(kernel: Kernel, scope: Scope): HTMLElement {
  const reading = () => kernel.outbox.sent.value.some(({ refresh }) => refresh);
  const element = button("Refresh", () => reading() || kernel.outbox.request({ refresh: true }));
  scope.watch(() => {
    const lost = kernel.presence.value === "gone";
    element.hidden = !kernel.refreshable.value;
    element.disabled = lost;
    element.title = lost ? GONE : "Read the results again, and keep the settings";
    setText(element, reading() && !lost ? "Refreshing…" : "Refresh");
  });
  return element;
}

/** What stands in for any view until the table has a result. */
export function waiting(kernel: Kernel, scope: Scope): HTMLElement {
  const [advice, reason] = [h("p"), h("p", { class: "strep-note" })];
  scope.watch(() => {
    const how = kernel.refreshable.value ? "Refresh" : "Assign model.data";
    setText(advice, `${how} when there are some, and they will be shown here.`);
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
