/** Bringing an element up to date by changing only what differs, which spares most of a layout. */
import morphdom from "morphdom";
import { type Child, h, setText, svg, update } from "./dom";

/** Like `fill`, but the present nodes stay where they can. The new ones must have no listeners. */
export function refill(element: Element, ...children: Child[]): void {
  const onBeforeElUpdated = (old: Element, next: Element) => !old.isEqualNode(next);
  morphdom(element, h("div", {}, ...children), { childrenOnly: true, onBeforeElUpdated });
}

const ATTRIBUTE = /([\w-]+)=(['"])(.*?)\2/g;
const ESCAPED: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };
const sources = new WeakMap<Element, string[]>();

/**
 * Draws SVG markup of our own, in which users' text is escaped and no element has both text and
 * children. It compares each tag's source with the last, since having the browser parse a label
 * for morphdom takes a fifth of a slider's frame.
 */
export function redraw(root: Element, markup: string): void {
  let [parent, next] = [root, root.firstElementChild];
  // Each piece is a tag and the text after it. The last one closes the root.
  for (const piece of `${markup}</>`.split("<").slice(1)) {
    const [tag, text] = piece.split(">");
    if (tag[0] !== "/") {
      parent = matched(parent, next, tag, text);
      next = parent.firstElementChild;
    }
    if (tag[0] === "/" || tag.endsWith("/")) {
      while (next && parent.lastElementChild !== next) parent.lastElementChild?.remove();
      next?.remove();
      [parent, next] = [parent.parentElement ?? root, parent.nextElementSibling];
    }
  }
}

/** `old` with this tag's attributes and text, or a new element in its place. */
function matched(parent: Element, old: Element | null, tag: string, text: string): Element {
  const [oldTag, oldText, oldKind] = (old && sources.get(old)) ?? [];
  if (old && tag === oldTag && text === oldText) return old;
  const kind = tag === oldTag ? oldKind : tag.replace(ATTRIBUTE, "$1");
  const element = old && kind === oldKind ? old : svg(tag.split(/[ /]/)[0]);
  if (tag !== oldTag)
    for (const [, name, , value] of tag.matchAll(ATTRIBUTE)) update(element, { [name]: value });
  if (text || oldText)
    setText(
      element,
      text.replace(/&\w+;/g, (own) => ESCAPED[own]),
    );
  if (!old) parent.append(element);
  else if (element !== old) old.replaceWith(element);
  sources.set(element, [tag, text, kind]);
  return element;
}
