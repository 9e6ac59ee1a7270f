/** The report card on the table itself. */
import { capitalised } from "../core/format";
import { fill, h, scroller } from "../ui/dom";
import type { View } from "../ui/scope";

export const report: View = (store, scope) => {
  const list = h("ul", { class: "strep-report" });
  scope.watch(() => {
    const items = store.catalog.value.report.map(({ topic, value, finding, ok }) => {
      const mark = h(
        "span",
        { class: "strep-mark", role: "img", "aria-label": ok ? "Fine" : "Worth a look" },
        ok ? "✓" : "!",
      );
      const head = h("div", {}, h("b", {}, capitalised(topic)), h("span", {}, value));
      return h("li", { "data-warns": !ok }, mark, head, h("p", { class: "strep-note" }, finding));
    });
    fill(list, ...items);
  });
  const note = h("p", { class: "strep-note" }, "The whole table: every dataset and environment.");
  return h("div", { class: "strep-tab" }, note, scroller("Report card", list));
};
