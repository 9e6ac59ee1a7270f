/** Bringing an element up to date by changing only what differs, which spares most of a layout. */
import morphdom from "morphdom";
import { type Child, h } from "./dom";

const OPTIONS = {
  childrenOnly: true,
  onBeforeElUpdated: (old: Element, next: Element) => !old.isEqualNode(next),
};

/** Like `fill`, but the present nodes stay where they can. The new ones must have no listeners. */
export function refill(element: Element, ...children: Child[]): void {
  morphdom(element, h("div", {}, ...children), OPTIONS);
}

/** `markup` must be our own, with users' text already escaped. */
export function morph(element: Element, markup: string): void {
  morphdom(element, `<div>${markup}</div>`, OPTIONS);
}
