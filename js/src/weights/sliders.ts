/** A slider for each group, opening into one for each of its properties. */
import { computed, type ReadonlySignal, signal } from "@preact/signals-core";
import type { TippingPoint } from "../analysis/tipping";
import { type Column, type Comparison, columnsIn, groupsOf } from "../core/comparison";
import { capitalised, percent } from "../core/format";
import type { Outcome } from "../core/outcome";
import { ownWeights, sum } from "../core/weighing";
import { deferred, sameJson } from "../store/deferred";
import { tippingPlan } from "../store/insights";
import type { Store } from "../store/store";
import {
  fitted,
  groupTotal,
  positionOf,
  weightAt,
  withGroup,
  withProperty,
} from "../store/weighting";
import { groupColour } from "../style";
import { type Child, directed, dot, entry, h, name, setText, update } from "../ui/dom";
import type { Scope } from "../ui/scope";
import type { Weights } from "../wire/types";
import { track } from "./track";

const EVERY_GROUP = "";
/** A lone group with more properties than this keeps their sliders folded away. */
const UNFOLDED = 4;

interface Slider {
  id: string;
  label: string;
  title: Child;
  members: Column[];
  winners: ReadonlySignal<Map<string, TippingPoint[]> | undefined>;
  weightsWith: (weight: number) => Weights;
}

export class Sliders {
  /** The names of the groups that are open, which outlast a change of benchmark. */
  readonly #opened = signal<string[]>([]);
  #dragged?: Weights;

  constructor(private readonly store: Store) {}

  /** The weights as the sliders show them. What a drag has set is never scaled under it. */
  readonly #weights = computed(() => {
    const weights = this.store.settings.weights.value;
    const columns = this.store.shown.value[0]?.columns ?? [];
    return sameJson(weights, this.#dragged) ? weights : fitted(columns, weights);
  });

  /** The weight inside a group or a property, or outside it. */
  #weightOn(lead: Outcome, id: string, inside: boolean): number {
    const members = lead.members(id);
    const weights = ownWeights(lead.comparison.columns, this.#weights.value);
    return sum(weights.filter((_, j) => members[j] === inside));
  }

  #slider(scope: Scope, comparison: Comparison, slider: Slider): HTMLElement {
    const { store } = this;
    const { id, label, title, members, winners, weightsWith } = slider;
    const input = h("input", {
      type: "range",
      min: 0,
      max: 100,
      "aria-label": label,
      oninput: () => {
        this.#dragged = weightsWith(weightAt(input.valueAsNumber));
        store.slide(this.#dragged);
      },
      onchange: () => store.kernel.outbox.flush(),
    });
    const share = h("span", { class: "strep-share" });
    const why = h("p", { class: "strep-note" });
    scope.watch(() => {
      const lead = store.lead.value;
      if (lead?.comparison !== comparison) return;
      setText(share, percent(lead.shareOf(id)));
      const [{ weights }, [first]] = [lead.rules, members];
      const idle = !lead.shareOf(id) && members.every(({ counts }) => !counts);
      update(input, {
        value: Math.round(positionOf(this.#weightOn(lead, id, true))),
        "aria-valuetext": `${share.textContent} of the weight`,
        // A group's weight reaches only properties that count; each one's own slider gives it some.
        disabled: idle && id !== first.id && members.every((own) => !(own.id in weights)),
      });
      const shared = id === first.id && first.family && !(id in weights);
      const reasons = idle || shared ? members.map(({ reason }) => reason) : [];
      setText(why, [...new Set(reasons)].join(". "));
    });
    const strip = track(scope.waitingWhile(store.sliding), () => {
      const [lead, ranges] = [store.lead.value, winners.value?.get(id)];
      if (lead?.comparison !== comparison || !ranges) return undefined;
      const others = this.#weightOn(lead, id, false);
      const positionAt = (part: number) =>
        part < 1 ? positionOf((others * part) / (1 - part)) : 100;
      return { lead, share: lead.shareOf(id), ranges, positionAt };
    });
    const head = h("div", { class: "strep-slider-head" }, title, share);
    return h("div", { class: "strep-slider" }, head, input, strip, why);
  }

  /** Every comparison, with this one first; none unless the whole table is here. */
  #everywhere(first: Comparison): Comparison[] {
    const { catalog, comparisons } = this.store;
    return catalog.value.whole ? [first, ...comparisons.value.values()] : [];
  }

  #properties(scope: Scope, comparison: Comparison, members: Column[]): HTMLElement[] {
    const ids = members.map(({ id }) => id);
    const winners = deferred(() => tippingPlan(this.store.lead.value, ids));
    return members.map((column) =>
      this.#slider(scope, comparison, {
        id: column.id,
        label: column.property.name.text,
        title: directed(column.property),
        members: [column],
        winners,
        weightsWith: (weight) => {
          const weights = this.#weights.value;
          const all =
            weights === this.#dragged && column.id in weights ? [] : this.#everywhere(comparison);
          return withProperty(all, weights, column, weight);
        },
      }),
    );
  }

  /** Each of two groups opens by itself. More of them share one button, for a calmer panel. */
  of(scope: Scope, shown: Comparison[]): Child[] {
    const [comparison] = shown;
    if (new Set(shown.flatMap(groupsOf)).size === 1) return this.#loneGroup(scope, shown);
    const groups = groupsOf(comparison);
    const together = groups.length > 2;
    const sliders = groups.map((group) => this.#group(scope, comparison, group, together));
    const { columns } = comparison;
    const more = columns.length > groups.length || columns.some(({ counts }) => !counts);
    return [...sliders, together && more && this.#opener(scope, EVERY_GROUP, "Each property")];
  }

  /** It has all the weight wherever a slider of its own would stand, and so has a lone property. */
  #loneGroup(scope: Scope, shown: Comparison[]): Child[] {
    const [comparison] = shown;
    const { columns } = comparison;
    const [{ property }, folded] = [columns[0], columns.length > UNFOLDED];
    let needed = columnsIn(shown).length > 1;
    const open = computed(() => {
      // A weight of 0 must be raised, and the slider then stays under the pointer.
      needed ||= !this.store.lead.value?.shares.some(Boolean);
      return folded ? this.#opened.value.includes(EVERY_GROUP) : needed;
    });
    const inside = h("div", { style: `--strep-own:${groupColour(property.group)}` });
    const whole = h("p", { class: "strep-note" }, `${property.label} has all the weight.`);
    scope.render(inside, open, (isOpen, inner) =>
      isOpen ? this.#properties(inner, comparison, columns) : !folded && whole,
    );
    return [folded && this.#opener(scope, EVERY_GROUP, "Each property"), inside];
  }

  #opener(scope: Scope, key: string, ...children: Child[]): HTMLElement {
    const toggle = () => {
      const opened = this.#opened.value;
      this.#opened.value = opened.includes(key)
        ? opened.filter((own) => own !== key)
        : [...opened, key];
    };
    const expanded = () => this.#opened.value.includes(key);
    return scope.button(() => children, toggle, {
      class: "strep-disclosure",
      "aria-expanded": expanded,
    });
  }

  #group(scope: Scope, comparison: Comparison, group: number, together: boolean): HTMLElement {
    const { store } = this;
    const { columns } = comparison;
    const label = store.catalog.value.groups[group].name;
    const members = columns.filter(({ property }) => property.group === group);
    // Where nothing counts, everything does.
    const counted = ({ counts }: Column) => counts || columns.every((own) => !own.counts);
    const opens = members.length > 1 || !counted(members[0]);
    const key = together ? EVERY_GROUP : label;
    const open = computed(() => opens && this.#opened.value.includes(key));
    const size = members.length > 1 ? `${members.length} properties` : members[0].property.label;
    const beside = scope.h("span", { class: "strep-note strep-name" }, () => {
      const { length } = members.filter((own) => counted(own) || this.#weights.value[own.id]);
      return length < members.length ? `${length} of ${members.length} counted` : size;
    });
    const words = [dot(groupColour(group)), name(capitalised(label), "b"), beside];
    const title = opens && !together ? this.#opener(scope, label, ...words) : entry(...words);
    const inside = h("div", { class: "strep-properties" });
    scope.render(
      inside,
      open,
      (isOpen, inner) => isOpen && this.#properties(inner, comparison, members),
    );

    // A group dragged to 0 and back gets its properties' proportions again.
    let shape: Weights = {};
    const weightsWith = (total: number) => {
      const weights = this.#weights.value;
      if (groupTotal(columns, weights, group)) shape = weights;
      return withGroup(store.catalog.value, columns, weights, shape, group, total);
    };
    const winners = store.insights.tipping;
    const own = { id: `g${group}`, label, title, members, winners, weightsWith };
    const style = `--strep-own:${groupColour(group)}`;
    return h("div", { style }, this.#slider(scope, comparison, own), inside);
  }
}
