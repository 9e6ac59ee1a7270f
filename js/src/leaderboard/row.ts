/** One row of the leaderboard. There are only as many as fit, and each is rewritten in place. */
import type { Evaluation } from "../core/comparison";
import { decimals, thousands } from "../core/format";
import type { Outcome } from "../core/outcome";
import { sum } from "../core/weighing";
import { type Axis, textOn } from "../scatter/axes";
import { symbol } from "../scatter/legend";
import type { Store } from "../store/store";
import { groupColour } from "../style";
import { chip, fill, h, name, setChip, setName, setText, uniqueId } from "../ui/dom";

const ONE_LINE = 40;
const TWO_LINES = 100;
const LEVEL = "Given the noise, the leaders marked ≈ cannot be told apart";

function stack(bar: HTMLElement, outcome: Outcome, row: number): void {
  const { columns } = outcome.comparison;
  const parts = outcome.contributions(row);
  // Under another aggregate than the mean, the parts keep their proportions and add up to the score.
  const stretch = outcome.score().values[row] / sum(parts) || 0;
  const order = [...columns.keys()].sort(
    (a, b) => columns[a].property.group - columns[b].property.group,
  );
  // One gradient, which needs no layout when the weights change.
  let end = 0;
  const stops = order.map((j) => {
    end += 100 * parts[j] * stretch;
    const [at, colour] = [`${end.toFixed(2)}%`, groupColour(columns[j].property.group)];
    return `${colour} 0 calc(${at} - 1px),${colour}55 0 ${at}`;
  });
  bar.style.backgroundImage = `linear-gradient(to right,${stops},transparent 0)`;
  bar.title = order
    .map((j) => `${columns[j].property.label}: ${decimals(parts[j] * stretch)}`)
    .join("\n");
}

/** A name that takes two lines breaks after an underscore or a dot, rather than inside a word. */
function setWrappingName(element: HTMLElement, text: string): void {
  if (element.title === text) return;
  const parts = text.includes(", ") ? [text] : text.split(/(?<=[_/]|\.(?=\D))/);
  element.classList.toggle("strep-small", text.length > ONE_LINE);
  if (setName(element, text, TWO_LINES).dataset.tail || parts.length < 2) return;
  fill(element, ...parts.flatMap((part) => [part, h("wbr")]));
}

export class Row {
  evaluation?: Evaluation;
  readonly element: HTMLElement;
  readonly #rank = h("td", { class: "strep-number" });
  readonly #chip = chip(-1);
  readonly #method = name("");
  readonly #environment = h("td");
  readonly #values: HTMLElement[];
  readonly #bar = h("div", { class: "strep-stack" });
  readonly #score = h("span", { class: "strep-number" });

  constructor(
    private readonly store: Store,
    environments: boolean,
    axes: number,
  ) {
    this.#values = Array.from({ length: axes }, () => h("td", { class: "strep-number" }));
    this.element = h(
      "tr",
      { id: uniqueId() },
      this.#rank,
      h("td", {}, this.#chip),
      h("td", {}, this.#method),
      environments && this.#environment,
      ...this.#values,
      h("td", {}, h("div", { class: "strep-score" }, this.#bar, this.#score)),
    );
  }

  show(evaluation: Evaluation, place: number, axes: Axis[]): void {
    const { comparison, row } = evaluation;
    const { store, element } = this;
    const [outcome, c] = [store.outcomeOf(comparison), store.shown.value.indexOf(comparison)];
    const [score, rank] = [outcome.score(), outcome.standing.rank[row]];
    const rivals = c === 0 && store.insights.noise.value?.rivals;
    const level = rivals && rivals.size > 0 && (rivals.has(row) || row === outcome.winner);
    if (this.#environment.dataset.key !== `${c} ${comparison.environment}`) {
      this.#environment.dataset.key = `${c} ${comparison.environment}`;
      this.#environment.title = comparison.environment;
      fill(
        this.#environment,
        h("span", { class: "strep-entry" }, symbol(c), name(comparison.environment)),
      );
    }
    this.evaluation = evaluation;
    element.setAttribute("aria-rowindex", String(place + 2));
    element.setAttribute("aria-selected", String(store.marks.value.get(comparison)?.[row] === 1));
    element.classList.toggle("strep-outside", !outcome.eligible[row]);
    setText(this.#rank, rank ? `${level ? "≈ " : ""}${thousands(rank)}` : "–");
    this.#rank.title = level ? LEVEL : outcome.eligible[row] ? "" : "Outside the limits";
    setChip(this.#chip, score.grade(row));
    setWrappingName(this.#method, comparison.method(row));
    this.#values.forEach((cell, i) => {
      setText(cell, textOn(axes[i], axes[i].values[c][row]));
    });
    stack(this.#bar, outcome, row);
    setText(this.#score, decimals(score.values[row]));
  }
}
