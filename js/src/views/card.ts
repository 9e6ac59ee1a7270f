/** The label of the hovered or selected method, and all else that is known of it. */
import { factsOf } from "../card/facts";
import { remarks } from "../card/findings";
import { gap } from "../card/gap";
import { measurements } from "../card/measurements";
import type { Evaluation } from "../core/comparison";
import { counted } from "../core/format";
import { destination } from "../label/link";
import { labelSvg } from "../label/render";
import { type Child, fill, h, name, scroller, setName } from "../ui/dom";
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

function otherColumns({ comparison, row }: Evaluation): Child[] {
  const link = comparison.link(row);
  const known = comparison.details.map(({ label, text }) => [label, text(row)]);
  if (!known.some(([, text]) => text === link)) known.unshift(["link", link]);
  if (comparison.omitted)
    known.push(["…", `${counted(comparison.omitted, "more column")} in model.selected`]);
  return known.flatMap(([label, text]) => {
    const linked =
      destination(text) &&
      h("a", { href: text, target: "_blank", rel: "noopener noreferrer" }, text);
    return text ? [h("dt", {}, name(label)), h("dd", {}, linked || text)] : [];
  });
}

export const details: View = (store, scope) => {
  const [title, where] = [name("", "b"), name("")];
  const others = h("dl", { class: "strep-others" });
  where.classList.add("strep-note");
  scope.watch(() => {
    const focus = store.focus.value;
    setName(title, focus?.comparison.method(focus.row) ?? "");
    setName(where, (store.shown.value.length > 1 && focus?.comparison.environment) || "");
    fill(others, ...(focus ? otherColumns(focus) : []));
  });
  const body = [gap(store, scope), measurements(store, scope), remarks(store, scope), others];
  const head = h("div", { class: "strep-heading" }, title, where);
  return h("div", { class: "strep-panel strep-details" }, head, scroller("Details", ...body));
};

export const card: View = (store, scope) =>
  h("div", { class: "strep-card" }, label(store, scope), details(store, scope));
