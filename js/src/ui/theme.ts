/** The style sheets, and following the host's light or dark theme. */
import answer from "../css/answer.css";
import base from "../css/base.css";
import brief from "../css/brief.css";
import card from "../css/card.css";
import charts from "../css/charts.css";
import controls from "../css/controls.css";
import datasets from "../css/datasets.css";
import layout from "../css/layout.css";
import leaderboard from "../css/leaderboard.css";
import parallel from "../css/parallel.css";
import tables from "../css/tables.css";
import weights from "../css/weights.css";
import { h } from "./dom";
import type { Scope } from "./scope";

const FRAME = [base, controls, layout, weights, charts, parallel, tables, leaderboard];
const SHEETS = [...FRAME, card, datasets, answer, brief].join("\n");

/** JupyterLab, Notebook and Voilà; VS Code; Colab; marimo; and otherwise the system's choice. */
function isDark(system: MediaQueryList): boolean {
  const { body, documentElement: page } = document;
  const jupyter = body.dataset.jpThemeLight;
  if (jupyter) return jupyter === "false";
  const vscode = body.dataset.vscodeThemeKind;
  if (vscode) return !vscode.includes("light");
  const named = page.getAttribute("theme") ?? body.dataset.theme;
  if (named) return named.includes("dark");
  if (body.matches(".dark, .theme-dark")) return true;
  return page.hasAttribute("data-strep-report") && system.matches;
}

export function dress(root: HTMLElement, scope: Scope, marker: string): void {
  // Inside the root, so that the sheet reaches into a shadow DOM and leaves with the view.
  // A :has() of any depth would search the whole view again whenever an element is added to it.
  const note =
    marker && `.${marker},.jp-OutputArea-child:has(>*>.${marker}){display:none!important}`;
  root.append(h("style", {}, SHEETS + note));

  const system = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => {
    root.dataset.theme = isDark(system) ? "dark" : "light";
  };
  const observer = new MutationObserver(follow);
  for (const host of [document.documentElement, document.body])
    observer.observe(host, { attributes: true });
  system.addEventListener("change", follow, { signal: scope.signal });
  scope.onClose(() => observer.disconnect());
  follow();
}
