/** Choosing from a list: a native select when it is short, and a searchable menu when it is long. */

import { signal } from "@preact/signals-core";
import { thousands } from "../core/format";
import { steady } from "../store/deferred";
import { type Child, h, name, update, wrapping } from "./dom";
import { menu } from "./menu";
import type { Scope } from "./scope";

/** The value, and the text that stands for it. */
export type Option = [string, string];

interface Choice {
  label: string;
  options: () => Option[];
  value: () => string;
  choose: (value: string) => void;
  /** Keep the label for screen readers only. */
  bare?: boolean;
}

const SHORT = 16;
const LISTED = 150;

export function picker(scope: Scope, choice: Choice): HTMLElement {
  const offered = steady(choice.options);
  const element = scope.h("div", { class: "strep-field", hidden: () => offered.value.length < 2 });
  return scope.render(element, offered, (options, inner) => [
    !choice.bare && caption(choice.label),
    options.length > SHORT
      ? longPicker(inner, choice, options)
      : inner.bind(select(choice.label, options, choice.choose), { value: choice.value }),
  ]);
}

export const caption = (text: string): HTMLElement =>
  h("span", { class: "strep-caption", "aria-hidden": "true" }, text);

export function select(label: string, options: Option[], choose: (value: string) => void) {
  const element: HTMLSelectElement = h(
    "select",
    { class: "strep-select", "aria-label": label, onchange: () => choose(element.value) },
    ...options.map(([value, text]) => h("option", { value }, text)),
  );
  return element;
}

function longPicker(scope: Scope, choice: Choice, options: Option[]): HTMLElement {
  function item([value, text]: Option): HTMLElement {
    const onclick = () => {
      close();
      choice.choose(value);
    };
    const look = { class: "strep-option", "aria-current": value === choice.value() };
    return h("button", { type: "button", onclick, ...look }, ...wrapping(text));
  }
  const { element, setChosen, close } = searchMenu(scope, choice.label, options, item);
  scope.watch(() => setChosen(new Map(options).get(choice.value()) ?? ""));
  return element;
}

export function searchField(label: string, find: (typed: string) => void): HTMLInputElement {
  const look = { type: "search", class: "strep-input", placeholder: "Search", "aria-label": label };
  const field: HTMLInputElement = h("input", { ...look, oninput: () => find(field.value) });
  return field;
}

/** The items whose text holds what is typed, in any case. */
export function matching<T>(items: T[], typed: string, textOf: (item: T) => string): T[] {
  const query = typed.trim().toLowerCase();
  return items.filter((item) => textOf(item).toLowerCase().includes(query));
}

/** As many of what a search found as a menu lists, and a note on the rest. */
export function firstFound<T>(found: T[], draw: (first: T[]) => HTMLElement[]): Child[] {
  const more = found.length - LISTED;
  const note = more > 0 ? `${thousands(more)} more; type to narrow` : !found.length && "No match";
  return [...draw(found.slice(0, LISTED)), note && h("p", { class: "strep-note" }, note)];
}

/** A menu that lists the options whose text holds what is typed. */
export function searchMenu(
  scope: Scope,
  label: string,
  options: Option[],
  item: (option: Option, scope: Scope) => HTMLElement,
) {
  /** Nothing is listed until the menu opens. */
  const found = signal<Option[] | null>(null);
  const find = (typed: string) => {
    found.value = matching(options, typed, ([, text]) => text);
  };
  const list = scope.render(h("div", { class: "strep-options" }), found, (all, inner) =>
    all ? firstFound(all, (first) => first.map((option) => item(option, inner))) : [],
  );
  const search = searchField(`Search: ${label}`, find);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    list.querySelector<HTMLElement>("button, input")?.click();
  });
  const opened = menu(scope, "strep-search-menu", () => {
    search.value = "";
    find("");
    search.focus();
  });
  opened.panel.append(search, list);
  const setChosen = (text: string, more = "") => {
    const spoken = `${label}: ${text} ${more}`.trim();
    update(opened.trigger, { "aria-label": spoken }, [name(text), more && ` ${more}`]);
  };
  return { ...opened, setChosen };
}

/** A few options side by side, of which one is pressed. */
export function segmented(scope: Scope, { label, options, value, choose }: Choice): HTMLElement {
  const buttons = options().map(([own, text]) =>
    scope.button(text, () => choose(own), { "aria-pressed": () => value() === own }),
  );
  return buttonRow(label, ...buttons);
}

export const buttonRow = (label: string, ...buttons: HTMLElement[]): HTMLElement =>
  h("div", { class: "strep-segmented", role: "group", "aria-label": label }, ...buttons);
