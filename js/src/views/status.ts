/** Why there is nothing to see, or why the kernel refused a change. */
import { h, setText } from "../ui/dom";
import type { View } from "../ui/scope";

const WAITING = "Waiting for the kernel to send this benchmark…";

export const status: View = (store, scope) => {
  const element = h("p", { class: "strep-status", role: "status" });
  scope.watch(() => {
    const absent = store.shown.value.length ? "" : store.refusal.value || WAITING;
    setText(element, store.error.value || absent);
  });
  return element;
};
