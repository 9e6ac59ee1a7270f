/** Building elements. Strings always become text, never markup. */
import { fillOf, inkOf, letterOf } from "../style";
import type { Property } from "../wire/types";
import { breakable } from "./names";

export type Child = Node | string | false | null | undefined;
type Attribute = string | number | boolean | null | undefined | ((event: never) => unknown);

function filled<E extends Element>(
  element: E,
  attributes: Record<string, Attribute>,
  children: Child[],
): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice(2), value as EventListener);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

const present = (children: Child[]) =>
  children.filter((child): child is Node | string => Boolean(child));

export const h = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, Attribute> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] => filled(document.createElement(tag), attributes, children);

export const svg = (
  tag: string,
  attributes: Record<string, Attribute> = {},
  ...children: Child[]
): SVGElement =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const fill = (element: Element, ...children: Child[]): void =>
  element.replaceChildren(...present(children));

/** Writing the same text again would still cost a layout, and a new node costs more than an old. */
export function setText(element: Element, text: string): void {
  const only = element.firstChild;
  if (text && only instanceof Text && !only.nextSibling) {
    if (only.data !== text) only.data = text;
  } else if (element.textContent !== text) element.textContent = text;
}

/** Sets an attribute, or removes it for the empty text, unless it is so already. */
export function setAttribute(element: Element, name: string, value: string): void {
  if ((element.getAttribute(name) ?? "") === value) return;
  if (value) element.setAttribute(name, value);
  else element.removeAttribute(name);
}

export const button = (
  text: string,
  onclick: (event: MouseEvent) => void,
  attributes: Record<string, Attribute> = {},
) => h("button", { type: "button", class: "strep-button", onclick, ...attributes }, text);

/** A rating's letter on its colour. */
export const chip = (grade: number): HTMLElement =>
  setChip(h("span", { class: "strep-chip" }), grade);

export function setChip(element: HTMLElement, grade: number): HTMLElement {
  if (element.textContent === letterOf(grade)) return element;
  setText(element, letterOf(grade));
  element.style.cssText = `background:${fillOf(grade)};color:${inkOf(grade)}`;
  return element;
}

export const dot = (colour: string): HTMLElement =>
  h("span", { class: "strep-dot", style: `background:${colour}` });

const LONG_NAME = 36;
const TAIL = 9;

/**
 * A lone name in a room of unknown width, which the style sheet cuts if it must, repeating a long
 * one's end. It is whole on hover. Names in a list or a chart go through `shortNames` instead.
 */
export function name(text: string, tag: "span" | "b" = "span"): HTMLElement {
  const attributes = { class: "strep-name", title: text };
  if (text.length <= LONG_NAME) return h(tag, attributes, text);
  const head = h("span", { style: `max-width:${(text.length - TAIL) * 0.7}ch` }, text);
  return h(tag, { ...attributes, "data-tail": [...text].slice(-TAIL).join("") }, head);
}

/** A whole name for running text or a heading, which wraps between its words. */
export const wrapping = (text: string): Child[] =>
  breakable(text).flatMap((part, i) => (i ? [h("wbr"), part] : [part]));

/** What `shortNames` made of a name, which is whole on hover. */
export const shortName = (short: string, whole: string): HTMLElement =>
  h("span", { class: "strep-name", title: whole }, short);

/** A property's label and the arrow of its direction, explained on hover. */
export function directed({ label, description, higher }: Property, mark?: Child): HTMLElement {
  const title = `${label}: ${description} ${higher ? "Higher" : "Lower"} is better.`;
  const text = h("span", { class: "strep-name" }, label);
  return h("span", { class: "strep-entry", title }, mark, text, higher ? "↑" : "↓");
}

/** A region that scrolls, and so must be reachable by keyboard. */
export const scroller = (label: string, ...children: Child[]): HTMLElement =>
  h("div", { class: "strep-scroll", tabindex: 0, role: "group", "aria-label": label }, ...children);

export const heading = (text: string, ...beside: Child[]): HTMLElement =>
  h("div", { class: "strep-heading" }, h("b", {}, text), ...beside);

const page = Math.random().toString(36).slice(2, 7);
let ids = 0;
export const uniqueId = (): string => `strep-${page}-${ids++}`;

/** Rebuild an element, and give the keyboard back to the control with the same label. */
export function keepingFocus(element: HTMLElement, rebuild: () => void): void {
  const active = (element.getRootNode() as Document).activeElement;
  const label = element.contains(active) && active?.getAttribute("aria-label");
  rebuild();
  if (label) element.querySelector<HTMLElement>(`[aria-label="${CSS.escape(label)}"]`)?.focus();
}
