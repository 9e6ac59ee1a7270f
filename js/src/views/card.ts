/** The label of the hovered or selected method, and all else that is known of it. */
import { showWords } from "../answer/parts";
import { HEADING, method } from "../answer/words";
import { gap } from "../card/gap";
import { measurements } from "../card/measurements";
import { remarks, standing } from "../card/remarks";
import type { Evaluation } from "../core/comparison";
import { counted } from "../core/format";
import { factsOf } from "../label/facts";
import { destination } from "../label/link";
import { labelSvg } from "../label/render";
import type { Store } from "../store/store";
import { type Child, h, scroller, wrapping } from "../ui/dom";
import { showMarkup } from "../ui/morph";
import type { View } from "../ui/scope";

export const label: View = (store, scope) =>
  showMarkup(scope, h("div", { class: "strep-label" }), () =>
    store.focus.value ? labelSvg(factsOf(store, store.focus.value)) : "",
  );

function otherColumns(store: Store, evaluation: Evaluation): Child[] {
  const link = evaluation.comparison.link(evaluation.row);
  const { pairs: known, omitted } = store.attributes.details(evaluation);
  if (!known.some(([, text]) => text === link)) known.unshift(["link", link]);
  if (omitted) known.push(["…", `${counted(omitted, "more column")} in model.selected`]);
  return known.flatMap(([label, text]) => {
    const target = { href: text, title: text, target: "_blank", rel: "noopener noreferrer" };
    const value = destination(text) ? [h("a", target, text)] : wrapping(text);
    return text ? [h("dt", {}, ...wrapping(label)), h("dd", {}, ...value)] : [];
  });
}

export const details: View = (store, scope) => {
  const { focus, shown } = store;
  const title = showWords(scope, h("span"), () =>
    focus.value ? [method(focus.value.comparison, focus.value.row, HEADING)] : [],
  );
  const where = () => shown.value.length > 1 && focus.value?.comparison.environment;
  const others = () => focus.value && otherColumns(store, focus.value);
  const parts = [gap, standing, measurements, remarks].map((view) => view(store, scope));
  return h(
    "div",
    { class: "strep-panel strep-details" },
    h("div", { class: "strep-heading" }, title, scope.h("span", { class: "strep-note" }, where)),
    scroller("Details", ...parts, scope.h("dl", { class: "strep-others" }, others)),
  );
};

export const card: View = (store, scope) =>
  h("div", { class: "strep-card" }, label(store, scope), details(store, scope));
