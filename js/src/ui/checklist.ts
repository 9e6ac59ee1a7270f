/** A menu in which any number of options are ticked. */
import { steady } from "../store/deferred";
import { button, type Child, fill, h, wrapping } from "./dom";
import { type Option, searchMenu } from "./picker";
import type { Scope } from "./scope";

interface Checklist {
  label: string;
  options: () => Option[];
  ticked: () => string[];
  /** It may refuse, by leaving `ticked` as it is. */
  toggle: (value: string, ticked: boolean) => void;
  /** Gives each option a button that ticks it alone. */
  only?: (value: string) => void;
  /** What the closed menu says in place of the label: a name, and what follows it. */
  chosen?: () => [string, string];
  /** Below the options. */
  foot?: Child[];
}

interface Tickable {
  text: string;
  ticked: () => boolean;
  /** It may refuse, by leaving `ticked` as it is. */
  toggle: (ticked: boolean) => void;
  only?: () => void;
}

/** One line of a checklist, which shows its text as `shown`. */
export function tickable(
  scope: Scope,
  { text, ticked, toggle, only }: Tickable,
  ...shown: Child[]
) {
  const onchange = (): void => {
    toggle(box.checked);
    box.checked = ticked();
  };
  const box = scope.h("input", { type: "checkbox", checked: ticked, onchange });
  const alone = only && button("only", only, { "aria-label": `Only ${text}` });
  return h("div", { class: "strep-option" }, h("label", {}, box, ...shown), alone);
}

export function checklist(scope: Scope, list: Checklist): HTMLElement {
  const { only, chosen, foot = [] } = list;
  const offered = steady(list.options);
  const holder = scope.h("div", { class: "strep-checklist", hidden: () => !offered.value.length });

  function item([value, text]: Option, inner: Scope): HTMLElement {
    const ticked = () => list.ticked().includes(value);
    const toggle = (to: boolean) => list.toggle(value, to);
    const line = { text, ticked, toggle, only: only && (() => only(value)) };
    return tickable(inner, line, h("span", {}, ...wrapping(text)));
  }

  return scope.render(holder, offered, (options, inner) => {
    const { element, trigger, panel, setChosen } = searchMenu(inner, list.label, options, item);
    inner.watch(() => (chosen ? setChosen(...chosen()) : fill(trigger, list.label)));
    panel.append(h("div", { class: "strep-note" }, ...foot));
    return element;
  });
}
