/** A slider for each group, opening into one for each of its properties. */
import { type ReadonlySignal, signal } from "@preact/signals-core";
import type { Reign } from "../analysis/tipping";
import { type Column, type Comparison, groupsOf } from "../core/comparison";
import { capitalised, percent } from "../core/format";
import type { Outcome } from "../core/outcome";
import { ownWeights, sum } from "../core/weighing";
import { deferred, sameJson } from "../store/deferred";
import { tippingPlan } from "../store/insights";
import type { Store } from "../store/store";
import {
  groupTotal,
  positionOf,
  unitFor,
  weightAt,
  withGroup,
  withProperty,
} from "../store/weighting";
import { groupColour } from "../style";
import { type Child, directed, dot, fill, h, name, setText } from "../ui/dom";
import type { Scope } from "../ui/scope";
import type { Weights } from "../wire/types";
import { Lagging, whileMoving } from "./motion";
import { Track } from "./track";

interface Slider {
  id: string;
  name: string;
  title: Child;
  reigns: ReadonlySignal<Map<string, Reign[]> | undefined>;
  weightsWith: (weight: number) => Weights;
}

/** The weight inside a group or a property, or outside it. */
function weightOn(lead: Outcome, id: string, inside: boolean): number {
  const members = lead.members(id);
  const weights = ownWeights(lead.comparison.columns, lead.rules.weights);
  return sum(weights.filter((_, j) => members[j] === inside));
}

export class Sliders {
  #unit = 1;
  #own?: Weights;

  constructor(
    private readonly store: Store,
    private readonly comparison: Comparison,
    /** The names of the groups that are open, which outlast a change of benchmark. */
    private readonly opened: Set<string>,
  ) {}

  /** Set anew by weights from elsewhere, but never by a drag, or the sliders would shift under it. */
  #unitUnder(weights: Weights): number {
    if (!sameJson(weights, this.#own)) {
      const { columns } = this.comparison;
      this.#unit = unitFor(
        groupsOf(this.comparison).map((group) => groupTotal(columns, weights, group)),
      );
      this.#own = weights;
    }
    return this.#unit;
  }

  #slider(scope: Scope, { id, name: label, title, reigns, weightsWith }: Slider): HTMLElement {
    const { store, comparison } = this;
    const input = h("input", {
      type: "range",
      min: 0,
      max: 100,
      "aria-label": label,
      oninput: () => {
        const weights = weightsWith(weightAt(input.valueAsNumber, this.#unit));
        this.#own = weights;
        whileMoving(store, () => store.change({ weights }, true));
      },
      onchange: () => store.outbox.flush(),
    });
    const [share, track] = [h("span", { class: "strep-share" }), new Track(scope)];
    scope.watch(() => {
      const lead = store.lead.value;
      if (lead?.comparison !== comparison) return;
      const unit = this.#unitUnder(lead.rules.weights);
      input.valueAsNumber = Math.round(positionOf(weightOn(lead, id, true), unit));
      setText(share, percent(lead.shareOf(id)));
      input.setAttribute("aria-valuetext", `${share.textContent} of the weight`);
    });
    new Lagging(store, scope).watch(() => {
      const lead = store.lead.value;
      if (lead?.comparison !== comparison) return;
      const [others, unit] = [weightOn(lead, id, false), this.#unitUnder(lead.rules.weights)];
      const found = reigns.value?.get(id);
      const positionAt = (part: number) =>
        part < 1 ? positionOf((others * part) / (1 - part), unit) : 100;
      if (found) track.paint(comparison, found, positionAt);
      else track.fade();
    });
    const head = h("div", { class: "strep-slider-head" }, title, share);
    return h("div", { class: "strep-slider" }, head, input, track.element);
  }

  #properties(scope: Scope, members: Column[]): HTMLElement[] {
    const { store, comparison } = this;
    const reigns = deferred(() =>
      tippingPlan(
        store.lead.value,
        members.map(({ id }) => id),
      ),
    );
    return members.map((column) => {
      const title = directed(column.property);
      const weightsWith = (weight: number) =>
        withProperty(comparison.columns, store.settings.weights.value, column, weight);
      return this.#slider(scope, {
        id: column.id,
        name: column.property.name.text,
        title,
        reigns,
        weightsWith,
      });
    });
  }

  group(scope: Scope, group: number): HTMLElement {
    const { store, opened } = this;
    const { columns } = this.comparison;
    const label = store.catalog.value.groups[group].name;
    const members = columns.filter(({ property }) => property.group === group);
    const open = signal(opened.has(label));
    const flip = () => {
      open.value = !open.value;
      if (!opened.delete(label)) opened.add(label);
    };
    const attributes = { type: "button", class: "strep-disclosure", onclick: flip };
    const count = h("span", { class: "strep-note" }, String(members.length));
    const title = h(
      "button",
      attributes,
      dot(groupColour(group)),
      name(capitalised(label), "b"),
      count,
    );
    const inside = h("div", { class: "strep-properties" });
    scope.rebuild(open, (isOpen, inner) => {
      title.setAttribute("aria-expanded", String(isOpen));
      fill(inside, ...(isOpen ? this.#properties(inner, members) : []));
    });

    // A group dragged to 0 and back gets its properties' proportions again.
    let shape: Weights = {};
    const weightsWith = (total: number) => {
      const weights = store.settings.weights.value;
      if (groupTotal(columns, weights, group)) shape = weights;
      return withGroup(store.catalog.value, columns, weights, shape, group, total);
    };
    const reigns = store.insights.tipping;
    const slider = this.#slider(scope, {
      id: `g${group}`,
      name: label,
      title,
      reigns,
      weightsWith,
    });
    return h("div", { style: `--strep-own:${groupColour(group)}` }, slider, inside);
  }
}
