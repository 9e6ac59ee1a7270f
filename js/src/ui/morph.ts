/** Bringing markup up to date by changing only what differs, which spares most of a layout. */

const drawn = new WeakMap<Element, string>();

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

/** `markup` must be our own, with users' text already escaped. */
export function morph(element: Element, markup: string): void {
  if (drawn.get(element) === markup) return;
  drawn.set(element, markup);
  const template = document.createElement("template");
  template.innerHTML = markup;
  alignChildren(element, template.content);
}
