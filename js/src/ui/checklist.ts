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

export function checklist(scope: Scope, list: Checklist): HTMLElement {
  const { only, chosen, foot = [] } = list;
  const offered = steady(list.options);
  const holder = scope.h("div", { class: "strep-checklist", hidden: () => !offered.value.length });

  function follow(): void {
    const ticked = list.ticked();
    for (const box of holder.querySelectorAll<HTMLInputElement>("[type=checkbox]"))
      box.checked = ticked.includes(box.value);
  }

  function item([value, text]: Option): HTMLElement {
    const onchange = (): void => {
      list.toggle(value, box.checked);
      follow();
    };
    const checked = list.ticked().includes(value);
    const box = h("input", { type: "checkbox", value, checked, onchange });
    const alone = only && button("only", () => only(value), { "aria-label": `Only ${text}` });
    const label = h("label", {}, box, h("span", {}, ...wrapping(text)));
    return h("div", { class: "strep-option" }, label, alone);
  }

  scope.watch(follow);
  return scope.render(holder, offered, (options, inner) => {
    const { element, trigger, panel, setChosen } = searchMenu(inner, list.label, options, item);
    inner.watch(() => (chosen ? setChosen(...chosen()) : fill(trigger, list.label)));
    panel.append(h("div", { class: "strep-note" }, ...foot));
    return element;
  });
}
