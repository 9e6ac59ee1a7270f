/** Fields for numbers as people type them. A native one would drop the comma of 12,5 and read 125. */
import type { Display } from "../core/format";
import { steady } from "../store/deferred";
import type { Limit } from "../wire/types";
import { h, problemNote } from "./dom";
import type { Scope } from "./scope";

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const COMMA_GROUPS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const POINT_GROUPS = /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/;

/** Without this, 75.1 % would not be exactly 0.751. */
export const tidy = (value: number): number => Number(value.toPrecision(15));

function withPoint(text: string): string {
  if (PLAIN.test(text)) return text;
  if (COMMA_GROUPS.test(text)) return text.replaceAll(",", "");
  return (POINT_GROUPS.test(text) ? text.replaceAll(".", "") : text).replace(",", ".");
}

/** The number, null for an empty field, or else what to tell the user. `unit` may follow it. */
export function numberIn(typed: string, unit = ""): number | null | string {
  const bare = unit && typed.trim().endsWith(unit) ? typed.trim().slice(0, -unit.length) : typed;
  const text = bare
    .trim()
    .replace("−", "-")
    .replace(/(\d)\s(?=\d{3}(\D|$))/g, "$1");
  if (!typed.trim()) return null;
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    return `Is that ${text.replace(",", "")} or ${Number(text.replace(",", "."))}? Type it without the comma.`;
  }
  const plain = withPoint(text);
  return PLAIN.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : "Type a number.";
}

interface Range {
  /** What a screen reader says before "at least" and "at most". */
  label: string;
  display: () => Display;
  value: () => Limit | undefined;
  /** Returns why not, if the range is refused. */
  choose: (range: Limit) => string | undefined;
}

const ENDS = ["at least", "at most"];

/** Two fields for a range, typed in the unit that the page shows. */
export function rangeFields(scope: Scope, { label, display, value, choose }: Range) {
  const problem = problemNote();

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

interface Amount {
  label: string;
  value: () => number | null;
  /** Given null for an empty field. It may return what is wrong instead of taking the amount. */
  choose: (amount: number | null) => string | undefined;
}

/** A count in the millions is read in groups, and a comma might be a decimal sign. */
const grouped = (amount: number) =>
  String(tidy(amount)).replace(/^\d{5,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, " "));

/** It says what is wrong with a typed amount, and never guesses. */
export function amountField(scope: Scope, { label, value, choose }: Amount) {
  const note = problemNote();
  const onchange = () => {
    const read = numberIn(input.value);
    if (typeof read === "string") note.textContent = read;
    else note.textContent = (read ?? 0) < 0 ? "Type a number of 0 or more." : (choose(read) ?? "");
  };
  const look = { class: "strep-input", inputmode: "decimal", "aria-label": label };
  const input = h("input", { ...look, onchange });
  scope.watch(() => {
    const amount = value();
    input.value = amount === null ? "" : grouped(amount);
    note.textContent = "";
  });
  return { input, note };
}
