/** Bringing markup up to date by changing only what differs, which spares most of a layout. */
import { type Child, fill } from "./dom";

interface Drawn {
  /** The markup, cut at each "<". */
  pieces: string[];
  /** For each piece, the element that it opens. */
  elements: (Element | undefined)[];
}

const drawn = new WeakMap<Element, Drawn>();
/** An opening tag with no entity, and the text after it. */
const PLAIN = /^([\w-]+)((?: [\w-]+='[^'&]*')*)\/?>([^&]*)$/;
const VALUES = /='[^']*'/g;

function align(old: Node, next: Node): void {
  if (old.isEqualNode(next)) return;
  if (old.nodeName !== next.nodeName) {
    old.parentNode?.replaceChild(next, old);
  } else if (old instanceof Element && next instanceof Element) {
    for (const name of old.getAttributeNames())
      if (!next.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of next.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    alignChildren(old, next);
  } else old.nodeValue = next.nodeValue;
}

function alignChildren(old: Node, next: Node): void {
  const [present, wanted] = [[...old.childNodes], [...next.childNodes]];
  for (const spare of present.slice(wanted.length)) spare.remove();
  wanted.forEach((child, i) => {
    if (present[i]) align(present[i], child);
    else old.appendChild(child);
  });
}

/** Like `fill`, but the present nodes stay where they can. The new ones must have no listeners. */
export function refill(element: Element, ...children: Child[]): void {
  const wanted = document.createElement("div");
  fill(wanted, ...children);
  alignChildren(element, wanted);
}

/** Writes the values and the text of a piece, if nothing else in it has changed. */
function patch(element: Element | undefined, old: string, next: string): boolean {
  const [before, after] = [PLAIN.exec(old), PLAIN.exec(next)];
  if (!element || !before || !after || before[1] !== after[1]) return false;
  if (before[2] !== after[2]) {
    if (before[2].replace(VALUES, "") !== after[2].replace(VALUES, "")) return false;
    const [was, now] = [before[2].split("'"), after[2].split("'")];
    for (let i = 1; i < now.length; i += 2) {
      if (was[i] !== now[i]) element.setAttribute(now[i - 1].slice(1, -1), now[i]);
    }
  }
  if (before[3] === after[3]) return true;
  if (!(element.firstChild instanceof Text) || !after[3]) return false;
  element.firstChild.data = after[3];
  return true;
}

/** `markup` must be our own, with users' text already escaped. It is parsed only if need be. */
export function morph(element: Element, markup: string): void {
  const [pieces, last] = [markup.split("<").slice(1), drawn.get(element)];
  const patched =
    last?.pieces.length === pieces.length &&
    last.pieces.every((old, i) => old === pieces[i] || patch(last.elements[i], old, pieces[i]));
  if (patched) {
    last.pieces = pieces;
    return;
  }
  const template = document.createElement("template");
  template.innerHTML = markup;
  alignChildren(element, template.content);
  const inOrder = element.querySelectorAll("*").values();
  const elements = pieces.map((piece) => (piece[0] === "/" ? undefined : inOrder.next().value));
  drawn.set(element, { pieces, elements });
}
