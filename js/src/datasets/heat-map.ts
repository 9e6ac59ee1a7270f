/** Methods by datasets, as a table whose heads stay in view. A click on a cell opens its dataset. */

import { group, min } from "d3-array";
import type { Across, Entry } from "../analysis/across";
import { columnOf } from "../core/comparison";
import { counted, decimals, measurement, percent, significant, thousands } from "../core/format";
import { mean, sum } from "../core/weighing";
import { style } from "../style";
import { h, shortName } from "../ui/dom";
import { roomIn, shortNames, widthOf } from "../ui/names";
import type { Overview } from "./overview";

const [MOST_METHODS, MOST_DATASETS] = [40, 150];
/** In pixels: the methods' column, the least for a cell, and the least for its figure. */
const [LEAST_HEAD, MOST_HEAD, LEAST_CELL, FIGURE] = [146, 250, 15, 40];
const [LIGHT, DARK] = [
  [222, 235, 247],
  [8, 69, 148],
];

/** A fill for a share of the scale, and the ink that stands out on it. */
function shade(share: number): [fill: string, ink: string] {
  const rgb = LIGHT.map((from, i) => Math.round(from + share * (DARK[i] - from)));
  const luminance = sum(rgb.map((part, i) => [0.2126, 0.7152, 0.0722][i] * (part / 255) ** 2.2));
  return [`rgb(${rgb})`, luminance > 0.18 ? "#000" : "#fff"];
}

const reported = (entries: Entry[]) => entries.filter(({ value }) => !Number.isNaN(value));

/** `cells` are the row's entries for each dataset. */
function summary(own: Across, cells: Entry[][], { id, unit }: Overview): string {
  const partial = own.coverage < 1 && !own.failures;
  const filled = cells.map(reported).filter(({ length }) => length);
  const value = mean(filled.map((cell) => mean(cell.map((entry) => entry.value))));
  const display = filled.length && columnOf(filled[0][0].outcome.comparison, id)?.display;
  // Where no method is within them, `outside` marks none, since none has lost by it.
  const outside = filled.flat().filter((e) => e.outside || !e.outcome.eligible.includes(1)).length;
  const figure = display ? measurement(value, display) : decimals(value, 2);
  return [
    `${figure} · rank ${own.rank.toFixed(1)} · ${counted(own.wins, "win")}`,
    own.failures && `${thousands(own.failures)}\u00a0failed`,
    partial && `in ${percent(own.coverage)}`.replaceAll(" ", "\u00a0"),
    partial &&
      !Number.isNaN(own.estimatedRank) &&
      `estimated rank\u00a0${own.estimatedRank.toFixed(1)}`,
    outside &&
      `outside the limits on ${thousands(outside)} of ${counted(own.entries.length, unit)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

const byBenchmark = ({ entries }: Across) =>
  group(entries, ({ outcome }) => outcome.comparison.benchmark);

function key(title: string, low: number, width: number): HTMLElement {
  const ramp = `background:linear-gradient(to right,${shade(0)[0]},${shade(1)[0]})`;
  return h(
    "th",
    { scope: "col", class: "strep-heat-key", style: `width:${width}px` },
    h("div", {}, title, " (● winner)"),
    h("div", {}, decimals(low, 1), h("span", { style: ramp }), "1"),
  );
}

/** `width` is the room for the whole table, which scrolls sideways where that is too little. */
export function heatMap(
  overview: Overview,
  highlight: readonly string[],
  width: number,
): [table: HTMLElement, note: string] {
  const { catalog, id, standings, limited } = overview;
  const shown = standings.filter((own, i) => i < MOST_METHODS || highlight.includes(own.method));
  const cells = shown.map(byBenchmark);
  const every = [...new Set(cells.flatMap((own) => [...own.keys()]))].sort((a, b) => a - b);
  const columns = every.slice(0, MOST_DATASETS);
  const { dataset, task } = catalog.benchmarks;
  const tasks = new Set(task).size > 1;
  const names = columns.map((column) => dataset[column] + (tasks ? ` / ${task[column]}` : ""));
  const longest = Math.max(...shown.map(({ method }) => 6.4 * widthOf(method) + 12));
  const head = Math.max(Math.min(longest, MOST_HEAD, width - 70 * columns.length), LEAST_HEAD);
  const room = Math.min(Math.max((width - head) / columns.length, LEAST_CELL), 110);
  const level = names.every((name) => widthOf(name) <= roomIn(room - 2, 10)) || room > 80;
  const scores = shown.flatMap(({ entries }) => reported(entries).map(({ score }) => score));
  const low = Math.min(Math.floor(10 * (min(scores) ?? 1)) / 10, 0.9);

  function cell(method: string, entries: Entry[] | undefined, place: number): HTMLElement {
    const [here, where] = [reported(entries ?? []), `${method} on ${names[place]}`];
    if (!here.length)
      return h("td", { title: `${where}: ${entries ? "failed" : "absent"}` }, entries && "×");
    const [value, won] = [mean(here.map((e) => e.value)), here.some((e) => e.won)];
    const display = columnOf(here[0].outcome.comparison, id)?.display;
    const [fill, ink] = shade((mean(here.map((e) => e.score)) - low) / (1 - low));
    const attributes = {
      style: `background:${fill};color:${ink}`,
      title: `${where}: ${display ? measurement(value, display) : decimals(value)}`,
      "data-benchmark": columns[place],
    };
    // Another dataset may suit another unit, so any unit but the shared per cent is written out.
    const bare = display && ["", "%"].includes(display.unit);
    const text = !display
      ? decimals(value, 2)
      : bare
        ? significant(value * display.factor)
        : measurement(value, display);
    return h(
      "td",
      attributes,
      [won && "●", room >= FIGURE + (display && !bare ? 24 : 0) && text].filter(Boolean).join(" "),
    );
  }

  const heads = shortNames(names, level ? roomIn(room - 2, 10) : 17).map((short, i) =>
    h("th", { scope: "col", title: names[i], "data-benchmark": columns[i] }, h("span", {}, short)),
  );
  const methods = shortNames(
    shown.map(({ method }) => method),
    roomIn(head - 8),
  );
  const rows = shown.map((own, i) =>
    h(
      "tr",
      highlight.includes(own.method)
        ? { "data-highlighted": true, style: `--strep-own:${style.highlight}` }
        : {},
      h(
        "th",
        { scope: "row" },
        shortName(methods[i], own.method),
        h("span", { class: "strep-note" }, summary(own, [...cells[i].values()], overview)),
      ),
      ...columns.map((column, place) => cell(own.method, cells[i].get(column), place)),
    ),
  );
  const table = h(
    "table",
    {
      class: "strep-heat",
      "aria-label": "Methods by datasets",
      "data-upright": !level,
      style: `width:${head + room * columns.length}px`,
    },
    h("thead", {}, h("tr", {}, key(id.startsWith("p") ? "Index" : "Score", low, head), ...heads)),
    h("tbody", {}, ...rows),
  );
  const note = [
    shown.length < standings.length &&
      `The best ${MOST_METHODS} of ${counted(standings.length, "method")}.`,
    columns.length < every.length &&
      `The first ${MOST_DATASETS} of ${counted(every.length, "dataset")}.`,
    "Below each name: the mean of its row, and the mean of its ranks.",
    (id.startsWith("p") || standings.some(({ coverage }) => coverage < 1)) &&
      "The order allows for how hard each dataset is, and counts a failure as 0.",
    limited && "Outside the limits counts as last, and moves a row down.",
    "Click a cell to open its dataset.",
  ];
  return [table, note.filter(Boolean).join(" ")];
}
