/** The report card on the table itself. */
import { capitalised } from "../core/format";
import { h, scroller } from "../ui/dom";
import type { View } from "../ui/scope";
import type { Catalog } from "../wire/types";

function item({ topic, value, finding, ok }: Catalog["report"][number]): HTMLElement {
  const verdict = { class: "strep-mark", role: "img", "aria-label": ok ? "Fine" : "Worth a look" };
  const head = h("div", {}, h("b", {}, capitalised(topic)), h("span", {}, value));
  const note = h("p", { class: "strep-note" }, finding);
  return h("li", { "data-warns": !ok }, h("span", verdict, ok ? "✓" : "!"), head, note);
}

export const report: View = (store, scope) => {
  const list = scope.h("ul", { class: "strep-report" }, () => store.catalog.value.report.map(item));
  const note = h("p", { class: "strep-note" }, "The whole table: every dataset and environment.");
  return h("div", { class: "strep-tab" }, note, scroller("Report card", list));
};
