/** The Download menu. Every file is made in the page, so none needs a kernel. */
import { csvOf } from "../downloads/csv";
import { pngBlob, save, svgBlob } from "../downloads/files";
import { carryingSvg } from "../downloads/label";
import { settingsOf } from "../downloads/settings";
import type { Store } from "../store/store";
import { button, h } from "../ui/dom";
import { menu } from "../ui/menu";
import type { Scope } from "../ui/scope";
import { starSvg } from "./star";

type Maker = () => Promise<Blob>;

export function downloads(
  store: Store,
  scope: Scope,
  scatterSvg: () => Promise<string>,
): HTMLElement {
  const { element, trigger, panel, close } = menu(scope, "strep-downloads");

  function line(title: string, stem: () => string, formats: Record<string, Maker>): HTMLElement {
    const buttons = Object.entries(formats).map(([format, make]) => {
      const download = () => {
        const name = `${stem()}.${format.toLowerCase()}`;
        make().then((blob) => save(blob, name), scope.fail);
        close();
      };
      return button(format, download, { "aria-label": `${title} as ${format}` });
    });
    return h("div", { class: "strep-download" }, h("span", {}, title), ...buttons);
  }

  const picture = (draw: () => string | Promise<string>): Record<string, Maker> => ({
    SVG: async () => svgBlob(await draw()),
    PNG: async () => pngBlob(await draw()),
  });
  const focused = () => store.focus.value?.comparison.method(store.focus.value.row);
  const label = () => (store.focus.value ? carryingSvg(store, store.focus.value) : "");
  trigger.append("Download");
  scope.watch(() => {
    trigger.disabled = !store.shown.value.length;
  });
  panel.append(
    line("Label", () => `label-${focused()}`, picture(label)),
    line("Scatter", () => "scatter", picture(scatterSvg)),
    line(
      "Star chart",
      () => "star",
      picture(() => starSvg(store)),
    ),
    line("Table", () => "scores", {
      CSV: async () => new Blob([csvOf(store)], { type: "text/csv" }),
    }),
    line("Settings", () => "settings", {
      JSON: async () => new Blob([settingsOf(store)], { type: "application/json" }),
    }),
  );
  return element;
}
