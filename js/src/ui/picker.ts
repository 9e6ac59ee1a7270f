/** Choosing from a list: a native select when it is short, and a searchable menu when it is long. */
import { counted } from "../core/format";
import { sameJson, steady } from "../store/deferred";
import { button, fill, h, keepingFocus, name, wrapping } from "./dom";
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
  const element = h("div", { class: "strep-field" });
  scope.rebuild(steady(choice.options, sameJson), (options, inner) => {
    element.hidden = options.length < 2;
    const control = (options.length > SHORT ? longPicker : shortPicker)(inner, choice, options);
    keepingFocus(element, () => fill(element, !choice.bare && caption(choice.label), control));
  });
  return element;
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

function shortPicker(scope: Scope, choice: Choice, options: Option[]): HTMLElement {
  const element = select(choice.label, options, choice.choose);
  scope.watch(() => {
    element.value = choice.value();
  });
  return element;
}

function longPicker(scope: Scope, choice: Choice, options: Option[]): HTMLElement {
  const { element, setChosen, close } = searchMenu(
    scope,
    choice.label,
    options,
    ([value, text]) => {
      const pick = () => {
        close();
        choice.choose(value);
      };
      const current = value === choice.value() && "true";
      const attributes = { type: "button", class: "strep-option", "aria-current": current };
      return h("button", { ...attributes, onclick: pick }, ...wrapping(text));
    },
  );
  scope.watch(() => {
    const value = choice.value();
    setChosen(options.find(([own]) => own === value)?.[1] ?? "");
  });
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
    fill(opened.trigger, name(text), more && ` ${more}`);
    opened.trigger.setAttribute("aria-label", `${label}: ${text} ${more}`.trim());
  };
  return { ...opened, setChosen };
}

/** A few options side by side, of which one is pressed. */
export function segmented(scope: Scope, choice: Choice): HTMLElement {
  const buttons = choice.options().map(([value, text]) => {
    const element = button(text, () => choice.choose(value));
    scope.watch(() => element.setAttribute("aria-pressed", String(choice.value() === value)));
    return element;
  });
  return h(
    "div",
    { class: "strep-segmented", role: "group", "aria-label": choice.label },
    ...buttons,
  );
}
