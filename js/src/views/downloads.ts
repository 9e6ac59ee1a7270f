/** The Download menu. Only a notebook's HTML report needs the kernel; the page makes the rest. */
import { placesOf } from "../answer/places";
import { csvFile } from "../downloads/csv";
import { copy, isSandboxed, pngBlob, save, svgBlob } from "../downloads/files";
import { carryingSvg } from "../downloads/label";
import { latexFile } from "../downloads/latex";
import { reportFile } from "../downloads/report";
import { hasParallel } from "../parallel/choice";
import { parallelSvg } from "../parallel/drawing";
import { settingsFile } from "../store/settings-file";
import type { Store } from "../store/store";
import { button, type Child, fill, h } from "../ui/dom";
import { menu } from "../ui/menu";
import type { Scope } from "../ui/scope";
import { GONE } from "../wire/kernel";
import { starSvg } from "./star";

type Text = () => string | Promise<string>;
/** A file's name without its suffix. */
type Stem = string | (() => string);
type Maker = () => Promise<Blob>;

const SUFFIXES: Record<string, string> = { LaTeX: "tex" };
const SANDBOXED =
  "This page is in a sandbox, as under Jupyter's /files, which blocks downloads. " +
  "Save the report to your computer, and open it from there.";

const typed =
  (type: string, text: Text): Maker =>
  async () =>
    new Blob([await text()], { type });

function copyButton(text: string): HTMLElement {
  const element = button("Copy its text instead", () => {
    element.textContent = copy(text) ? "Copied" : "Copying is blocked too";
  });
  return element;
}

export function downloads(store: Store, scope: Scope, scatterSvg: Text): HTMLElement {
  const sandboxed = !store.catalog.peek().live && isSandboxed();
  // No message widens the menu, which was placed when it opened.
  const status = h("div", { role: "status", style: "width: 0; min-width: 100%" });
  const say = (text: string, more?: Child) =>
    fill(status, text && h("p", { class: "strep-status" }, text), more);
  const opened = () => say(sandboxed ? SANDBOXED : "");
  const { element, trigger, panel, close } = menu(scope, "strep-downloads", opened);

  /** The menu stays open for as long as it has something to say. */
  async function download(name: string, make: Maker): Promise<void> {
    try {
      const blob = await make();
      save(blob, name);
      if (sandboxed) say(SANDBOXED, blob.type !== "image/png" && copyButton(await blob.text()));
      else if (!panel.hidden) close();
    } catch (error) {
      if (panel.hidden) trigger.click();
      say(`${name} could not be made. ${error instanceof Error ? error.message : error}`);
    }
  }

  function line(title: string, stem: Stem, formats: Record<string, Maker>, state = {}) {
    const buttons = Object.entries(formats).map(([format, make]) => {
      const suffix = SUFFIXES[format] ?? format.toLowerCase();
      const act = () => download(`${typeof stem === "string" ? stem : stem()}.${suffix}`, make);
      return scope.button(format, act, { "aria-label": `${title} as ${format}`, ...state });
    });
    return h("div", { class: "strep-download" }, h("span", {}, title), ...buttons);
  }

  const picture = (title: string, stem: Stem, draw: Text) =>
    line(title, stem, {
      SVG: async () => svgBlob(await draw()),
      PNG: async () => pngBlob(await draw()),
    });

  function report(title: string, overview: boolean): HTMLElement {
    const HTML = typed("text/html", () => {
      if (catalog.value.live) say("Waiting for Python to write the report…");
      return reportFile(store, overview);
    });
    const disabled = () => store.kernel.gone;
    const state = { disabled, title: () => disabled() && GONE };
    return line(title, overview ? "overview" : "report", { HTML }, state);
  }

  const { focus, catalog } = store;
  const method = () => `label-${focus.value?.comparison.method(focus.value.row)}`;
  const parallel = picture("Parallel coordinates", "parallel", () => parallelSvg(store));
  scope.bind(trigger, { disabled: () => !store.shown.value.length }, () => "Download");
  panel.append(
    picture("Label", method, () => (focus.value ? carryingSvg(store, focus.value) : "")),
    picture("Scatter", "scatter", scatterSvg),
    picture("Star chart", "star", () => starSvg(store)),
    scope.bind(parallel, { hidden: () => !hasParallel(store) }),
    line("Table", "scores", {
      CSV: typed("text/csv", () => csvFile(store)),
      LaTeX: typed("application/x-tex", () => latexFile(store)),
    }),
    report("Report", false),
    scope.render(
      h("div", { class: "strep-contents" }),
      catalog,
      (own) =>
        own.comparisons.size.length > 1 && report(`Overview of all ${placesOf(own).noun}s`, true),
    ),
    line("Settings", "settings", { JSON: typed("application/json", () => settingsFile(store)) }),
    status,
  );
  return element;
}
