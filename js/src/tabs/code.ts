/** The Python that gives what is on screen. The kernel writes it, in `widgets/python_line.py`. */
import { button, h, setText } from "../ui/dom";
import type { View } from "../ui/scope";

/** Pages that are not served securely have no clipboard API, so there the text is selected. */
async function copied(element: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(element.textContent ?? "");
    return true;
  } catch {
    getSelection()?.selectAllChildren(element);
    return document.execCommand("copy");
  }
}

export const code: View = (store, scope) => {
  const text = h("pre", {
    class: "strep-code",
    tabindex: 0,
    role: "group",
    "aria-label": "Python for this result",
  });
  const copy = button("Copy", async () => {
    setText(copy, (await copied(text)) ? "Copied" : "Press Ctrl+C");
  });
  const element = h("div", { class: "strep-python" }, text, copy);
  scope.watch(() => {
    const behind = store.outbox.sent.value.length > 0;
    setText(text, store.link.python.value);
    setText(copy, "Copy");
    element.hidden = !store.link.python.value || (behind && store.kernel.value === "gone");
    element.setAttribute("aria-busy", String(behind));
    copy.disabled = behind;
  });
  return element;
};
