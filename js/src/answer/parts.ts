/** What the answer's views are made of: words that follow the store, and fields for amounts. */
import { signal } from "@preact/signals-core";
import { steady } from "../store/deferred";
import { type Child, fill, h, wrapping } from "../ui/dom";
import { numberIn, tidy } from "../ui/numbers";
import type { Scope } from "../ui/scope";
import { unbroken, type Words } from "./words";

export const written = (parts: Words): Child[] =>
  parts.map((part) =>
    typeof part === "string"
      ? unbroken(part)
      : h("b", { title: part.whole }, ...wrapping(part.short)),
  );

/** Keeps words in an element, which is hidden while there are none. `after` follows them. */
export function showWords<E extends HTMLElement>(
  scope: Scope,
  element: E,
  read: () => Words,
  after?: () => Child,
): E {
  const words = steady(read);
  scope.watch(() => {
    element.hidden = !words.value.some(Boolean);
    const last = !element.hidden && after?.();
    fill(element, ...written(words.value), last && " ", last);
  });
  return element;
}

export interface Amount {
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
  const problem = signal("");
  const typed = () => {
    const read = numberIn(input.value);
    if (typeof read === "string") problem.value = read;
    else problem.value = (read ?? 0) < 0 ? "Type a number of 0 or more." : (choose(read) ?? "");
  };
  const attributes = { class: "strep-input", inputmode: "decimal", "aria-label": label };
  const input = h("input", { ...attributes, onchange: typed });
  scope.watch(() => {
    const amount = value();
    input.value = amount === null ? "" : grouped(amount);
    problem.value = "";
  });
  const note = scope.h("span", { class: "strep-problem", role: "alert" }, () => problem.value);
  return { input, note };
}
