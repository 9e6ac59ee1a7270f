/** One quiet line that opens into the notices. */
import { type ShownNotice, shownNotices } from "../answer/notices";
import { counted } from "../core/format";
import { sameJson, steady } from "../store/deferred";
import type { Store } from "../store/store";
import { button, fill, h, setText } from "../ui/dom";
import type { View } from "../ui/scope";
import { propertyOf } from "../wire/ids";

function drop(store: Store, id: string): void {
  if (store.kernel.value === "live") {
    store.edit({ column: propertyOf(store.catalog.value, id).name.text, role: "ignored" });
  } else store.change({ weights: { ...store.settings.weights.value, [id]: 0 } });
}

export const notices: View = (store, scope) => {
  const all = steady(() => shownNotices(store), sameJson);
  const [count, first, list] = [h("b"), h("span", { class: "strep-name" }), h("ul")];
  const summary = h("summary", { class: "strep-disclosure" }, count, first);
  const element = h("details", { class: "strep-notices" }, summary, list);

  function item({ finding, fix, warns, elsewhere, drops }: ShownNotice): HTMLElement {
    const buttons = drops.map((id) =>
      button(`Drop ${propertyOf(store.catalog.value, id).label}`, () => {
        drop(store, id);
        summary.focus({ preventScroll: true });
      }),
    );
    return h(
      "li",
      { "data-warns": warns },
      elsewhere && h("span", { class: "strep-where" }, "Elsewhere in the table: "),
      finding,
      fix && h("span", { class: "strep-fix" }, ` ${fix}`),
      ...buttons.flatMap((own) => [" ", own]),
    );
  }

  scope.watch(() => {
    const shown = all.value;
    const warnings = shown.filter(({ warns }) => warns).length;
    const rest = shown.length - warnings;
    const counts = [warnings && counted(warnings, "warning"), rest && counted(rest, "notice")];
    element.hidden = !shown.length;
    element.toggleAttribute("data-warns", warnings > 0);
    setText(count, counts.filter(Boolean).join(", "));
    setText(
      first,
      shown[0]?.elsewhere ? "about other parts of the table" : (shown[0]?.finding ?? ""),
    );
    fill(list, ...shown.map(item));
  });
  return element;
};
