/** The choice for each dataset. A click on one brings it into the explorer below. */
import { type ReadonlySignal, signal } from "@preact/signals-core";
import type { Shortlist } from "../analysis/shortlist";
import { tradeOff } from "../analysis/trade-offs";
import { joined, measured, weightiest } from "../answer/cards";
import { capitalised, thousands } from "../core/format";
import { showComparisons } from "../store/places";
import type { Store } from "../store/store";
import { button, fill, h, keepingFocus, setText, wrapping } from "../ui/dom";
import type { Scope } from "../ui/scope";

export interface Line {
  id: number;
  place: string;
  method: string;
  text: string;
}

const FIRST = 4;

/** The recommended method's name, and what it gives up. */
export function choiceIn(list: Shortlist | null, quality: number): Pick<Line, "method" | "text"> {
  if (!list) return { method: "None", text: "No method can be ranked here" };
  const { outcome, recommended, picks } = list;
  const { row, kinds } = recommended;
  const own = measured(weightiest(outcome, row), row);
  const best =
    kinds[0] === "cheapest" ? `The cheapest: ${own}` : `It is the best in quality: ${own}`;
  const text =
    recommended === picks[0] ? best : joined(tradeOff(outcome, quality, row, picks[0].row));
  return { method: outcome.comparison.method(row), text: capitalised(text) };
}

export function choices(
  store: Store,
  scope: Scope,
  noun: string,
  lines: ReadonlySignal<Line[]>,
  chosen: () => void,
): HTMLElement {
  const whole = signal(false);
  const line = ({ id, place, method, text }: Line) => {
    const show = () => {
      showComparisons(store, [id]);
      chosen();
    };
    const link = h(
      "button",
      { type: "button", class: "strep-link", "aria-label": `Explore ${place}`, onclick: show },
      ...wrapping(place),
    );
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, link),
      h("td", {}, h("b", {}, ...wrapping(method))),
      h("td", {}, text),
    );
  };
  const heads = [capitalised(noun), "Choice", "Against the best in quality"].map((text) =>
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
    element.hidden = !all.length;
    more.hidden = all.length <= FIRST + 1;
    setText(more, whole.value ? "Show fewer" : `Show all ${thousands(all.length)}`);
    keepingFocus(body, () =>
      fill(body, ...(whole.value || more.hidden ? all : all.slice(0, FIRST)).map(line)),
    );
  });
  return element;
}
