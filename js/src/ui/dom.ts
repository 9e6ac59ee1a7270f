/** Building elements. Strings always become text, never markup. */
import { fillOf, inkOf, letterOf } from "../style";
import type { Property } from "../wire/types";
import { breakable } from "./names";

export type Child = Node | string | false | null | undefined;
export type Content = Child | Child[];
export type Value = string | number | boolean | null | undefined;
/** A function is a listener, under a name such as `onclick`. */
export type Attributes = Record<string, Value | ((event: never) => unknown)>;

/** Writes what differs. Null and false remove an attribute, but ARIA's states spell out false. */
export function update<E extends Element>(
  element: E,
  attributes: Attributes,
  content?: Content,
): E {
  if (typeof content === "string") setText(element, content);
  else if (content !== undefined) fill(element, ...[content].flat());
  for (const name in attributes) {
    const given = attributes[name];
    const value = typeof given === "boolean" && name.startsWith("aria-") ? String(given) : given;
    if (typeof value === "function")
      element.addEventListener(name.slice(2), value as EventListener);
    else if (name === "value" || name === "checked") Object.assign(element, { [name]: value });
    else if (value == null || typeof value === "boolean") element.toggleAttribute(name, !!value);
    else if (element.getAttribute(name) !== String(value))
      element.setAttribute(name, String(value));
  }
  return element;
}

export const h = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] => update(document.createElement(tag), attributes, children);

export const svg = (tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement =>
  update(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function fill(element: Element, ...children: Child[]): void {
  const present = children.filter((child): child is Node | string => Boolean(child));
  if (present.length === 1 && typeof present[0] === "string") setText(element, present[0]);
  else if (present.length || element.firstChild) element.replaceChildren(...present);
}

/** Writing the same text again would still cost a layout, and a new node costs more than an old. */
export function setText(element: Element, text: string): void {
  const only = element.firstChild;
  if (text && only instanceof Text && !only.nextSibling) {
    if (only.data !== text) only.data = text;
  } else if (element.textContent !== text) element.textContent = text;
}

export const button = (
  text: string,
  onclick: (event: MouseEvent) => void,
  attributes: Attributes = {},
) => h("button", { type: "button", class: "strep-button", onclick, ...attributes }, text);

/** A button that stands in running text. */
export const link = (text: string, onclick: () => void) =>
  button(text, onclick, { class: "strep-link" });

/** Whether a click or a key adds to the selection. */
export const adds = (event: MouseEvent | KeyboardEvent): boolean =>
  event.shiftKey || event.ctrlKey || event.metaKey;

/** A rating's letter on its colour, in a new element or one that it gave before. */
export function chip(grade: number, element = h("span", { class: "strep-chip" })): HTMLElement {
  const style = `background:${fillOf(grade)};color:${inkOf(grade)}`;
  return update(element, { style }, letterOf(grade));
}

export const dot = (colour: string): HTMLElement =>
  h("span", { class: "strep-dot", style: `background:${colour}` });

/** Where a control says why it refused something. */
export const problemNote = () => h("span", { class: "strep-problem", role: "alert" });

/** A mark and its words, as in a legend. */
export const entry = (...children: Child[]): HTMLElement =>
  h("span", { class: "strep-entry" }, ...children);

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
  return update(entry(mark, text, higher ? "↑" : "↓"), { title });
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
