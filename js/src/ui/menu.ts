/** A button that opens a panel, which closes on Escape, on a click elsewhere, or when left. */
import { h, uniqueId } from "./dom";
import type { Scope } from "./scope";

export function menu(scope: Scope, className: string, onOpen?: () => void) {
  const panel = h("div", { class: "strep-popup", id: uniqueId(), hidden: true, tabindex: -1 });
  const trigger = h("button", {
    type: "button",
    class: "strep-trigger",
    "aria-expanded": "false",
    "aria-controls": panel.id,
    onclick: () => setOpen(Boolean(panel.hidden)),
  });
  const element = h("div", { class: `strep-menu ${className}` }, trigger, panel);

  function setOpen(open: boolean): void {
    panel.hidden = !open;
    trigger.setAttribute("aria-expanded", String(open));
    if (!open) return;
    trigger.focus(); // Safari gives a clicked button no focus, and a panel is raised by it
    onOpen?.();
    panel.style.translate = "";
    const room = element.closest(".strep-root")?.getBoundingClientRect().right ?? Infinity;
    panel.style.translate = `${Math.min(0, room - 8 - panel.getBoundingClientRect().right)}px`;
    panel.scrollIntoView({ block: "nearest" });
  }

  const close = () => {
    setOpen(false);
    trigger.focus();
  };
  element.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (panel.hidden || (!step && event.key !== "Escape")) return;
    event.preventDefault();
    if (!step) return close();
    const stops = [...panel.querySelectorAll<HTMLElement>("input:enabled, button:enabled")];
    stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
  });
  element.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget && !element.contains(relatedTarget as Node)) setOpen(false);
  });
  const outside = (event: Event) => event.composedPath().includes(element) || setOpen(false);
  document.addEventListener("pointerdown", outside, { signal: scope.signal });
  return { element, trigger, panel, close };
}
