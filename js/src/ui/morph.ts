/** Bringing an element up to date by changing only what differs, which spares most of a layout. */
import morphdom from "morphdom";
import { type Child, h, setText, update } from "./dom";
import type { Scope } from "./scope";

const OPTIONS = {
  childrenOnly: true,
  onBeforeElUpdated: (old: Element, next: Element) => !old.isEqualNode(next),
};

/** Like `fill`, but the present nodes stay where they can. The new ones must have no listeners. */
export function refill(element: Element, ...children: Child[]): void {
  morphdom(element, h("div", {}, ...children), OPTIONS);
}

/** Keeps an element filled with what `draw` gives. */
export function redrawn<E extends Element>(scope: Scope, element: E, draw: () => Child[]): E {
  scope.watch(() => refill(element, ...draw()));
  return element;
}

const ATTRIBUTE = /([\w-]+)='([^']*)'/g;
const VALUES = /='[^']*'|>[^<]+/g;

/** Writes one element's values, unless more than they differ, or its text has an escape. */
function patch(element: Element, source: string, old: string): boolean {
  if (source.includes("&") || source.replace(VALUES, "") !== old.replace(VALUES, "")) return false;
  const [tag, text] = source.split(/[<>]/, 2);
  if (!old.startsWith(`${tag}>`))
    for (const [, name, value] of tag.matchAll(ATTRIBUTE)) update(element, { [name]: value });
  if (text) setText(element, text);
  return true;
}

/**
 * Keeps `root` showing markup of our own, in which users' text is escaped and no element has both
 * text and children. A slider mostly changes only values, and those are written directly, since
 * parsing a whole label for morphdom takes a fifth of the frame.
 */
export function showMarkup(scope: Scope, root: HTMLElement, read: () => string): HTMLElement {
  let [last, elements]: [string[], Element[]] = [[], []];
  scope.watch(() => {
    const markup = read();
    const sources = markup.split(/<(?!\/)/).slice(1);
    const done = (own: string, i: number) => own === last[i] || patch(elements[i], own, last[i]);
    if (sources.length !== last.length || !sources.every(done)) {
      morphdom(root, `<div>${markup}</div>`, OPTIONS);
      elements = [...root.querySelectorAll("*")];
    }
    last = sources;
  });
  return root;
}
