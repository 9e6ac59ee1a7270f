/** Two fields for a range, typed in the unit that the page shows. */
import type { Display } from "../core/format";
import { steady } from "../store/deferred";
import type { Limit } from "../wire/types";
import { h } from "./dom";
import { numberIn, tidy } from "./numbers";
import type { Scope } from "./scope";

export interface Range {
  /** What a screen reader says before "at least" and "at most". */
  label: string;
  display: () => Display;
  value: () => Limit | undefined;
  /** Returns why not, if the range is refused. */
  choose: (range: Limit) => string | undefined;
}

const ENDS = ["at least", "at most"];

export function rangeFields(scope: Scope, { label, display, value, choose }: Range) {
  const problem = h("span", { class: "strep-problem", role: "alert" });

  function typed(): string | undefined {
    const { factor, unit } = display();
    const read = inputs.map((input) => numberIn(input.value, unit));
    const unread = read.find((end) => typeof end === "string");
    if (unread) return unread;
    const [low, high] = read.map((end) => (typeof end === "number" ? tidy(end / factor) : null));
    return low !== null && high !== null && low > high
      ? "Put the lower value first."
      : choose([low, high]);
  }

  const onchange = () => {
    problem.textContent = typed() ?? "";
  };
  const inputs = ENDS.map((end) =>
    h("input", {
      class: "strep-input",
      placeholder: end,
      "aria-label": `${label} ${end}`,
      onchange,
    }),
  );
  // Only a change of this range rewrites the fields, so that nothing else undoes the typing.
  const texts = steady(() => {
    const [ends, { factor }] = [value() ?? [null, null], display()];
    return ends.map((end) => (end === null ? "" : String(tidy(end * factor))));
  });
  scope.watch(() => {
    texts.value.forEach((text, end) => {
      inputs[end].value = text;
    });
    problem.textContent = "";
  });
  return { inputs, problem };
}
