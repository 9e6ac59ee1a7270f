/** One row of the leaderboard. There are only as many as fit, and each is rewritten in place. */
import { PICK_MARKS } from "../analysis/shortlist";
import type { Evaluation } from "../core/comparison";
import { decimals, thousands } from "../core/format";
import type { Outcome } from "../core/outcome";
import { sum } from "../core/weighing";
import { symbol } from "../scatter/legend";
import type { Store } from "../store/store";
import { groupColour } from "../style";
import { chip, fill, h, setAttribute, setChip, setText, shortName, uniqueId } from "../ui/dom";
import type { Layout, Valued } from "./columns";
import type { Texts } from "./texts";

/** What each property adds to the score, group by group. */
function partsOf(outcome: Outcome, row: number) {
  const parts = outcome.contributions(row);
  // Under another aggregate than the mean, the parts keep their proportions and add up to the score.
  const stretch = outcome.score().values[row] / sum(parts) || 0;
  return outcome.comparison.columns
    .map(({ property }, j) => ({ property, part: parts[j] * stretch }))
    .sort((a, b) => a.property.group - b.property.group);
}

/** One gradient, which needs no layout when the weights change. */
function stack(outcome: Outcome, row: number): string {
  let end = 0;
  const stops = partsOf(outcome, row).map(({ property, part }) => {
    end += 100 * part;
    const [at, colour] = [`${end.toFixed(1)}%`, groupColour(property.group)];
    return `${colour} 0 calc(${at} - 1px),${colour}55 0 ${at}`;
  });
  return `linear-gradient(to right,${stops},transparent 0)`;
}

export function toggleHighlight(store: Store, { comparison, row }: Evaluation): void {
  const [method, now] = [comparison.method(row), store.settings.highlight.value];
  const highlight = now.includes(method) ? now.filter((own) => own !== method) : [...now, method];
  store.change({ highlight });
}

const valueCell = ({ numeric }: Valued) =>
  h("td", { class: numeric ? "strep-number" : "strep-category" });

export class Row {
  evaluation?: Evaluation;
  readonly element: HTMLElement;
  readonly #rank = h("span");
  readonly #highlight = h("button", {
    type: "button",
    class: "strep-highlighter",
    tabindex: -1,
    "aria-label": "Highlight",
    title: "Highlight this method in every view and download (H)",
    onclick: (event: Event) => {
      event.stopPropagation();
      if (this.evaluation) toggleHighlight(this.store, this.evaluation);
    },
  });
  readonly #chip = chip(-1);
  readonly #pick = h("span", { class: "strep-picked", role: "img", hidden: true });
  readonly #failed = h("span", { class: "strep-failed", role: "img", hidden: true });
  readonly #lines = [h("span"), h("span")];
  readonly #method = h("span", { class: "strep-method" }, ...this.#lines);
  readonly #environment = h("td");
  readonly #values: HTMLElement[];
  readonly #bar = h("div", { class: "strep-stack", onpointerenter: () => this.#explainBar() });
  readonly #score = h("span", { class: "strep-number" });
  #environmentShown = "";

  constructor(
    private readonly store: Store,
    { environments, axes, attributes }: Layout,
  ) {
    this.#values = [...axes, ...attributes].map(valueCell);
    this.element = h(
      "tr",
      { id: uniqueId() },
      h("td", { class: "strep-number" }, this.#highlight, this.#rank),
      h("td", {}, this.#chip, this.#pick),
      h("td", {}, this.#method),
      environments && this.#environment,
      ...this.#values.slice(0, axes.length),
      h("td", {}, h("div", { class: "strep-score" }, this.#failed, this.#bar, this.#score)),
      ...this.#values.slice(axes.length),
    );
  }

  show(evaluation: Evaluation, place: number, texts: Texts): void {
    const { comparison, row } = evaluation;
    const { store, element } = this;
    const outcome = store.outcomeOf(comparison);
    this.evaluation = evaluation;
    setAttribute(element, "aria-rowindex", String(place + 2));
    setAttribute(element, "aria-selected", String(store.marks.value.get(comparison)?.[row] === 1));
    element.classList.toggle("strep-outside", !outcome.eligible[row]);
    this.#showRank(outcome, row);
    this.#showMarks(evaluation);
    this.#showTexts(evaluation, texts);
    setChip(this.#chip, outcome.score().grade(row));
    this.#bar.style.backgroundImage = stack(outcome, row);
    setAttribute(this.#bar, "title", "");
    setText(this.#score, decimals(outcome.score().values[row]));
  }

  #showRank(outcome: Outcome, row: number): void {
    const rank = outcome.standing.rank[row];
    const rivals = outcome === this.store.lead.value && this.store.insights.noise.value?.rivals;
    // A rival of the leader may also pass everyone between the two.
    let last = 0;
    for (const rival of rivals || []) last = Math.max(last, outcome.standing.rank[rival]);
    const level = rank > 0 && rank <= last;
    setText(this.#rank, rank ? `${level ? "≈ " : ""}${thousands(rank)}` : "–");
    const why =
      outcome.comparison.failure(row) || outcome.eligible[row] ? "" : "Outside the limits";
    const unsure = "Given the noise, the order of the methods marked ≈ is not certain";
    setAttribute(this.#rank, "title", level ? unsure : why);
  }

  #showMarks({ comparison, row }: Evaluation): void {
    const highlighted = this.store.settings.highlight.value.includes(comparison.method(row));
    this.element.classList.toggle("strep-highlighted", highlighted);
    setAttribute(this.#highlight, "aria-pressed", String(highlighted));
    this.#failed.hidden = !comparison.failure(row);
    setAttribute(this.#failed, "title", comparison.failure(row));
    const pick = this.store.insights.allPicks.value.get(comparison)?.find((own) => own.row === row);
    this.#pick.toggleAttribute("hidden", !pick);
    setAttribute(this.#pick, "data-mark", pick ? PICK_MARKS[pick.kinds[0]] : "");
    setAttribute(this.#pick, "title", pick?.title ?? "");
  }

  #showTexts({ comparison, row }: Evaluation, { name, environment, values }: Texts): void {
    setAttribute(this.#method, "title", comparison.method(row));
    setAttribute(this.#method, "data-lines", name.length < 2 ? "" : name[1] ? "2" : "1");
    for (const [i, line] of this.#lines.entries()) setText(line, name[i] ?? "");
    for (const [i, [short, whole]] of values.entries()) {
      setText(this.#values[i], short);
      setAttribute(this.#values[i], "title", short === whole ? "" : whole);
    }
    const c = this.store.shown.value.indexOf(comparison);
    if (this.#environmentShown === `${c} ${environment}`) return;
    this.#environmentShown = `${c} ${environment}`;
    this.#environment.title = comparison.environment;
    const text = shortName(environment, comparison.environment);
    fill(this.#environment, h("span", { class: "strep-entry" }, symbol(c), text));
  }

  #explainBar(): void {
    if (!this.evaluation) return;
    const { comparison, row } = this.evaluation;
    this.#bar.title = partsOf(this.store.outcomeOf(comparison), row)
      .map(({ property, part }) => `${property.label}: ${decimals(part)}`)
      .join("\n");
  }
}
