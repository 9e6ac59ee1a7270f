/** Choosing from a list: a native select when it is short, and a searchable menu when it is long. */
import { counted } from "../core/format";
import { steady } from "../store/deferred";
import { fill, h, name, update, wrapping } from "./dom";
import { menu } from "./menu";
import type { Scope } from "./scope";

/** The value, and the text that stands for it. */
export type Option = [string, string];

export interface Choice {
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

/** A menu that lists the options whose text holds what is typed. */
export function searchMenu(
  scope: Scope,
  label: string,
  options: Option[],
  item: (option: Option) => HTMLElement,
) {
  const list = h("div", { class: "strep-options" });
  const search = h("input", {
    type: "search",
    class: "strep-input",
    placeholder: "Search",
    "aria-label": `Search: ${label}`,
    oninput: () => refresh(),
    onkeydown: (event: KeyboardEvent) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      list.querySelector<HTMLElement>("button, input")?.click();
    },
  });

  function refresh(): void {
    const query = search.value.trim().toLowerCase();
    const found = options.filter(([, text]) => text.toLowerCase().includes(query));
    const more = found.length - LISTED;
    const note =
      more > 0 ? `${counted(more, "more", "more")}; type to narrow` : !found.length && "No match";
    fill(list, ...found.slice(0, LISTED).map(item), note && h("p", { class: "strep-note" }, note));
  }

  const opened = menu(scope, "strep-search-menu", () => {
    search.value = "";
    refresh();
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
