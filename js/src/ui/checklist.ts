/** A menu in which any number of options are ticked. */
import { sameJson, steady } from "../store/deferred";
import { type Child, fill, h, wrapping } from "./dom";
import { type Option, searchMenu } from "./picker";
import type { Scope } from "./scope";

export interface Checklist {
  label: string;
  options: () => Option[];
  ticked: () => string[];
  toggle: (value: string, ticked: boolean) => void;
  /** Below the options. */
  foot?: Child[];
}

export function checklist(scope: Scope, list: Checklist): HTMLElement {
  const holder = h("div", { class: "strep-checklist" });
  scope.rebuild(steady(list.options, sameJson), (options, inner) => {
    const { element, trigger, panel } = searchMenu(inner, list.label, options, ([value, text]) => {
      const box: HTMLInputElement = h("input", {
        type: "checkbox",
        value,
        checked: list.ticked().includes(value),
        onchange: () => list.toggle(value, box.checked),
      });
      const label = h("label", {}, box, h("span", {}, ...wrapping(text)));
      return h("div", { class: "strep-option" }, label);
    });
    inner.watch(() => {
      const ticked = list.ticked();
      for (const box of panel.querySelectorAll<HTMLInputElement>("[type=checkbox]"))
        box.checked = ticked.includes(box.value);
    });
    trigger.append(list.label);
    panel.append(h("div", { class: "strep-note" }, ...(list.foot ?? [])));
    holder.hidden = !options.length;
    fill(holder, element);
  });
  return holder;
}
