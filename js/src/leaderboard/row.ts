/** One row of the leaderboard. There are only as many as fit, and each is rewritten in place. */
import { max } from "d3-array";
import { PICK_MARKS } from "../analysis/shortlist";
import type { Evaluation } from "../core/comparison";
import { decimals, thousands } from "../core/format";
import type { Outcome } from "../core/outcome";
import { sum } from "../core/weighing";
import { symbol } from "../scatter/colour-key";
import { pickAt } from "../scatter/marks";
import type { Store } from "../store/store";
import { groupColour } from "../style";
import { chip, entry, h, setText, uniqueId, update } from "../ui/dom";
import type { Column, Text } from "./columns";

/** The score's cell less its bar, in pixels. */
const BESIDE_BAR = 48;
const UNSURE = "Given the noise, the order of the methods marked ≈ is not certain";

/** What each property adds to the score, group by group. */
function partsOf(outcome: Outcome, row: number) {
  const parts = outcome.contributions(row);
  // Under another aggregate than the mean, the parts keep their proportions and add up to the score.
  const stretch = outcome.score().values[row] / sum(parts) || 0;
  return outcome.comparison.columns
    .map(({ property }, j) => ({ property, part: parts[j] * stretch }))
    .sort((a, b) => a.property.group - b.property.group);
}

/** One gradient, which needs no layout. A line ends each part that is wide enough for one. */
function stack(outcome: Outcome, row: number, width: number): string {
  let [stops, total, drawn] = ["", 0, 0];
  for (const { property, part } of partsOf(outcome, row)) {
    total += part;
    const [end, colour] = [Math.round(total * width), groupColour(property.group)];
    if (end > drawn + 2) stops += `${colour} 0 ${end - 1}px,${colour}55 0 ${end}px,`;
    else if (end > drawn) stops += `${colour} 0 ${end}px,`;
    drawn = end;
  }
  return `linear-gradient(to right,${stops}transparent 0 0)`;
}

export function toggleHighlight(store: Store, { comparison, row }: Evaluation): void {
  const [method, now] = [comparison.method(row), store.settings.highlight.value];
  const highlight = now.includes(method) ? now.filter((own) => own !== method) : [...now, method];
  store.change({ highlight });
}

/**
 * The last rank that may be first, or 0. A rival of the leader may also pass everyone between the
 * two, and several that seldom pass it may together push it down.
 */
export function lastUnsure(store: Store, outcome = store.lead.value): number {
  const noise = outcome === store.lead.value && store.insights.noise.value;
  if (!outcome || !noise) return 0;
  const lowest = noise.intervals.get(outcome.winner)?.rank[1] ?? 1;
  return max(noise.rivals, (rival) => outcome.standing.rank[rival]) ?? (lowest > 1 ? lowest : 0);
}

/** `show` takes the evaluation, its place in the list, and each column's words. */
export function newRow(store: Store, columns: Column[]) {
  let shown: Evaluation;
  const highlighter = h("button", {
    type: "button",
    class: "strep-highlighter",
    tabindex: -1,
    "aria-label": "Highlight",
    title: "Highlight this method in every view and download (H)",
    onclick: (event: Event) => {
      event.stopPropagation();
      toggleHighlight(store, shown);
    },
  });
  const onpointerenter = () => {
    bar.title = partsOf(store.outcomeOf(shown.comparison), shown.row)
      .map(({ property, part }) => `${property.label}: ${decimals(part)}`)
      .join("\n");
  };
  const barWidth = (columns.find(({ key }) => key === "score")?.width ?? 0) - BESIDE_BAR;
  const bar = h("div", { class: "strep-stack", style: `width:${barWidth}px`, onpointerenter });
  const [rank, rating] = [h("span"), chip(-1)];
  const picked = h("span", { class: "strep-picked", role: "img" });
  const failed = h("span", { class: "strep-failed", role: "img" });
  const lines = columns.map(() => [h("span"), h("span")]);
  const words = columns.map(({ key }, i) =>
    h("span", { class: key === "method" ? "strep-method" : "strep-words" }, ...lines[i]),
  );
  const score = h("span");
  const contents: Record<string, HTMLElement[]> = {
    rank: [highlighter, rank],
    rating: [rating, picked],
    score: [bar, failed, score],
  };
  const cells = columns.map(({ key, numeric }, i) =>
    h(
      "td",
      { class: (numeric || key === "score") && "strep-number" },
      ...(contents[key] ?? [words[i]]),
    ),
  );
  const element = h("tr", { id: uniqueId() }, ...cells);

  function write({ lines: [first, second], whole }: Text, i: number): void {
    update(words[i], { title: whole, "data-lines": second === undefined ? null : second ? 2 : 1 });
    setText(lines[i][0], first);
    setText(lines[i][1], second ?? "");
    if (columns[i].key !== "environment") return;
    const mark = symbol(store.shown.value.indexOf(shown.comparison));
    update(cells[i], { title: whole, "aria-label": whole }, entry(mark, words[i]));
  }

  /** What seldom differs from the row before, and so is seldom written. */
  let lastState = "";
  function mark(outcome: Outcome, place: number, level: boolean): void {
    const { comparison, row } = shown;
    const [pick, failure] = [pickAt(store, shown), comparison.failure(row)];
    const outside = !outcome.eligible[row];
    const highlighted = store.settings.highlight.value.includes(comparison.method(row));
    const selected = store.marks.value.get(comparison)?.[row] === 1;
    const state = [place, level, pick?.title, failure, outside, highlighted, selected].join();
    if (state === lastState) return;
    lastState = state;
    update(element, { "aria-rowindex": place + 2, "aria-selected": selected });
    element.classList.toggle("strep-outside", outside);
    element.classList.toggle("strep-highlighted", highlighted);
    update(highlighter, { "aria-pressed": highlighted });
    update(rank, { title: level ? UNSURE : outside && !failure && "Outside the limits" });
    const glyph = pick && PICK_MARKS[pick.kinds[0]];
    update(picked, { hidden: !pick, title: pick?.title, "data-mark": glyph });
    update(failed, { hidden: !failure, title: failure });
  }

  function show(evaluation: Evaluation, place: number, texts: (Text | undefined)[]): void {
    shown = evaluation;
    const { comparison, row } = evaluation;
    const outcome = store.outcomeOf(comparison);
    const own = outcome.standing.rank[row];
    const level = own > 0 && own <= lastUnsure(store, outcome);
    mark(outcome, place, level);
    setText(rank, own ? `${level ? "≈ " : ""}${thousands(own)}` : "–");
    chip(outcome.score().grade(row), rating);
    update(bar, { title: null }).style.backgroundImage = stack(outcome, row, barWidth);
    setText(score, decimals(outcome.score().values[row]));
    for (const [i, text] of texts.entries()) if (text) write(text, i);
  }
  return { element, show };
}
