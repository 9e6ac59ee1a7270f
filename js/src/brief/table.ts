/** The overview's choice for each dataset. A click on one makes the report about it. */
import { signal } from "@preact/signals-core";
import { unbroken } from "../answer/words";
import { capitalised, thousands } from "../core/format";
import { sameJson, steady } from "../store/deferred";
import { button, fill, h, keepingFocus, setText, wrapping } from "../ui/dom";
import type { Scope } from "../ui/scope";
import type { Line } from "./overview";

const FIRST = 5;

export function choices(
  scope: Scope,
  noun: string,
  read: () => Line[],
  show: (id: number) => void,
): HTMLElement {
  const [lines, whole] = [steady(read, sameJson), signal(false)];
  const line = ({ id, place, method, text }: Line) => {
    const link = button("", () => show(id), {
      class: "strep-link",
      "aria-label": `Explore ${place}`,
    });
    fill(link, ...wrapping(place));
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, link),
      h("td", {}, h("b", {}, ...wrapping(method))),
      h("td", {}, unbroken(text)),
    );
  };
  const heads = [capitalised(noun), "Choice", "Against the best quality"].map((text) =>
    h("th", { scope: "col" }, text),
  );
  const body = h("tbody");
  const flip = () => {
    whole.value = !whole.value;
  };
  const more = button("", flip, { class: "strep-link" });
  const element = h(
    "div",
    { class: "strep-choices" },
    h("table", {}, h("thead", {}, h("tr", {}, ...heads)), body),
    more,
  );
  scope.watch(() => {
    const all = lines.value;
    more.hidden = all.length <= FIRST + 1;
    const offer = whole.value ? "Show fewer" : `Show all ${thousands(all.length)}`;
    setText(more, more.hidden ? "" : offer);
    keepingFocus(body, () =>
      fill(body, ...(whole.value || more.hidden ? all : all.slice(0, FIRST)).map(line)),
    );
  });
  return element;
}
