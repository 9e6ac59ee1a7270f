/** The label of the hovered or selected method, and all else that is known of it. */

import { showWords } from "../answer/parts";
import { HEADING, method, type Words } from "../answer/words";
import { gap } from "../card/gap";
import { measurements } from "../card/measurements";
import { remarks, standing } from "../card/remarks";
import type { Evaluation } from "../core/comparison";
import { counted } from "../core/format";
import { factsOf } from "../label/facts";
import { destination } from "../label/link";
import { labelSvg } from "../label/render";
import type { Store } from "../store/store";
import { type Child, fill, h, scroller, wrapping } from "../ui/dom";
import { morph } from "../ui/morph";
import type { View } from "../ui/scope";

export const label: View = (store, scope) => {
  const element = h("div", { class: "strep-label" });
  scope.watch(() => {
    const focus = store.focus.value;
    morph(element, focus ? labelSvg(factsOf(store, focus)) : "");
  });
  return element;
};

function otherColumns(store: Store, evaluation: Evaluation): Child[] {
  const link = evaluation.comparison.link(evaluation.row);
  const { pairs: known, omitted } = store.attributes.details(evaluation);
  if (!known.some(([, text]) => text === link)) known.unshift(["link", link]);
  if (omitted) known.push(["…", `${counted(omitted, "more column")} in model.selected`]);
  return known.flatMap(([label, text]) => {
    const linked =
      destination(text) &&
      h("a", { href: text, title: text, target: "_blank", rel: "noopener noreferrer" }, text);
    return text
      ? [h("dt", {}, ...wrapping(label)), h("dd", {}, ...(linked ? [linked] : wrapping(text)))]
      : [];
  });
}

export const details: View = (store, scope) => {
  const line = (element: HTMLElement, read: (focus: Evaluation) => Words[number]) =>
    showWords(scope, element, () => (store.focus.value ? [read(store.focus.value)] : []));
  const title = line(h("span"), ({ comparison, row }) => method(comparison, row, HEADING));
  const where = line(h("span", { class: "strep-note" }), ({ comparison }) =>
    store.shown.value.length > 1 ? comparison.environment : "",
  );
  const others = h("dl", { class: "strep-others" });
  scope.watch(() =>
    fill(others, ...(store.focus.value ? otherColumns(store, store.focus.value) : [])),
  );
  const parts = [gap, standing, measurements, remarks].map((view) => view(store, scope));
  const head = h("div", { class: "strep-heading" }, title, where);
  return h(
    "div",
    { class: "strep-panel strep-details" },
    head,
    scroller("Details", ...parts, others),
  );
};

export const card: View = (store, scope) =>
  h("div", { class: "strep-card" }, label(store, scope), details(store, scope));
