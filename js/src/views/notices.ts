/** One quiet line that opens into the notices. */
import { type ShownNotice, shownNotices } from "../answer/notices";
import { counted } from "../core/format";
import { steady } from "../store/deferred";
import type { Store } from "../store/store";
import { button, h } from "../ui/dom";
import type { View } from "../ui/scope";
import { propertyOf } from "../wire/naming";

function drop(store: Store, id: string): void {
  if (store.kernel.presence.value === "live") {
    store.kernel.edit({ column: propertyOf(store.catalog.value, id).name.text, role: "ignored" });
  } else store.change({ weights: { ...store.settings.weights.value, [id]: 0 } });
}

export const notices: View = (store, scope) => {
  const all = steady(() => shownNotices(store));
  const warnings = () => all.value.filter(({ warns }) => warns).length;
  const count = () => {
    const rest = all.value.length - warnings();
    const counts = [warnings() && counted(warnings(), "warning"), rest && counted(rest, "notice")];
    return counts.filter(Boolean).join(", ");
  };
  const first = scope.h("span", { class: "strep-name" }, () =>
    all.value[0]?.elsewhere ? "about other parts of the table" : all.value[0]?.finding,
  );
  const summary = h("summary", { class: "strep-disclosure" }, scope.h("b", {}, count), first);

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

  const state = { hidden: () => !all.value.length, "data-warns": () => warnings() > 0 };
  const list = scope.h("ul", {}, () => all.value.map(item));
  return scope.h("details", { class: "strep-notices", ...state }, summary, list);
};
