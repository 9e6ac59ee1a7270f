import { steady } from "../store/deferred";
import { type Child, fill, h, wrapping } from "../ui/dom";
import type { Scope } from "../ui/scope";
import { unbroken, type Words } from "./words";

const written = (parts: Words): Child[] =>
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
