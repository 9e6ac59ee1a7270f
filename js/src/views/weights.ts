/** The sliders and limits, with the rules of scoring folded away below them. */
import { computed } from "@preact/signals-core";
import { tolerance } from "../answer/tolerance";
import { workload } from "../answer/workload";
import { capitalised } from "../core/format";
import { DEFAULT_SCALE, SCALES } from "../core/scales";
import { sameJson } from "../store/deferred";
import type { Store } from "../store/store";
import { preset } from "../store/weighting";
import { button, fill, h, heading, keepingFocus, setText } from "../ui/dom";
import { type Option, picker } from "../ui/picker";
import type { View } from "../ui/scope";
import { limits } from "../weights/limits";
import { Sliders } from "../weights/sliders";
import { AGGREGATES, type Settings } from "../wire/types";

const PRESETS: [string, (group: string) => boolean][] = [
  ["Equal", () => true],
  ["Quality only", (group) => group === "quality"],
  ["Resources only", (group) => group !== "quality"],
];

const PAPER =
  "Score each measurement as a plain ratio to the best, as the STREP paper does. " +
  "Costs differ far more than qualities, so that favours the cheapest.";

const presets: View = (store, scope) => {
  const buttons = PRESETS.map(([text, counts]) => {
    const weights = computed(() => preset(store.catalog.value, counts));
    const element = button(text, () => store.change({ weights: weights.value }));
    scope.watch(() => {
      element.disabled = !Object.values(weights.value).some(Boolean);
      const pressed = sameJson(weights.value, store.settings.weights.value);
      element.setAttribute("aria-pressed", String(pressed));
    });
    return element;
  });
  const attributes = { class: "strep-segmented strep-presets", role: "group" };
  const element = h("div", { ...attributes, "aria-label": "Presets" }, ...buttons);
  scope.watch(() => {
    element.hidden = store.catalog.value.groups.length < 2;
  });
  return element;
};

const paperSwitch: View = (store, scope) => {
  const onchange = () => store.change({ scale: input.checked ? "ratio" : DEFAULT_SCALE });
  const input: HTMLInputElement = h("input", { type: "checkbox", role: "switch", onchange });
  scope.watch(() => {
    input.checked = store.settings.scale.value === "ratio";
  });
  return h("label", { class: "strep-switch", title: PAPER }, input, SCALES.ratio.title);
};

const baselinePicker: View = (store, scope) => {
  const { baseline } = store.settings;
  return picker(scope, {
    label: "Baseline",
    // A mark in front, since a method may have any name, "None" too.
    options: () => {
      const first = store.shown.value[0];
      const methods = Array.from({ length: first?.size ?? 0 }, (_, row) => first.method(row));
      const all = new Set(baseline.value === null ? methods : [baseline.value, ...methods]);
      return [["", "None"], ...[...all].map((name): Option => [`=${name}`, name])];
    },
    value: () => (baseline.value === null ? "" : `=${baseline.value}`),
    choose: (value) => store.change({ baseline: value ? value.slice(1) : null }),
  });
};

/** Its title names whatever in it is not the default, so that nothing acts unseen. */
const moreOptions: View = (store, scope) => {
  const { aggregate, missing, scale, baseline } = store.settings;
  const rule = (label: string, key: "aggregate" | "missing" | "scale", options: () => Option[]) =>
    picker(scope, {
      label,
      options,
      value: () => store.settings[key].value,
      choose: (value) => store.change({ [key]: value }),
    });
  const incomplete = () =>
    store.shown.value.some(({ columns }) => columns.some(({ gaps }) => gaps.length));
  const fields = [
    presets(store, scope),
    rule("Scale", "scale", () => Object.entries(SCALES).map(([id, { title }]) => [id, title])),
    rule("Aggregate", "aggregate", () => AGGREGATES.map((name) => [name, capitalised(name)])),
    rule("Missing values", "missing", () =>
      incomplete() || missing.value === "skip"
        ? [
            ["zero", "Count as 0"],
            ["skip", "Skip"],
          ]
        : [],
    ),
    baselinePicker(store, scope),
    tolerance(store, scope),
    workload(store, scope),
  ];
  const inForce = h("span", { class: "strep-note strep-name" });
  scope.watch(() => {
    const changed = [
      scale.value === "percentile" && "percentile",
      aggregate.value !== "mean" && aggregate.value,
      missing.value === "skip" && "gaps skipped",
      baseline.value !== null && "baseline",
    ];
    setText(inForce, changed.filter(Boolean).join(", "));
  });
  const summary = h("summary", { class: "strep-disclosure" }, "More options", inForce);
  const rules = h("div", { class: "strep-rules" }, ...fields);
  const ontoggle = () => rules.scrollIntoView({ block: "nearest" });
  return h("details", { class: "strep-more", ontoggle }, summary, rules);
};

const isOpening = ({ opening, settings }: Store) =>
  Object.entries(opening.value).every(([key, own]) =>
    sameJson(own, settings[key as keyof Settings].value),
  );

export const weights: View = (store, scope) => {
  const groups = h("div", { class: "strep-sliders" });
  const sliders = new Sliders(store);
  scope.rebuild(
    computed(() => store.shown.value[0]),
    (comparison, inner) =>
      keepingFocus(groups, () =>
        fill(groups, ...(comparison ? sliders.of(inner, comparison) : [])),
      ),
  );
  const hint = h("p", { class: "strep-note" });
  const reset = button("Reset", () => {
    store.reset();
    groups.querySelector("input")?.focus({ preventScroll: true });
  });
  scope.watch(() => {
    const idle = store.lead.value?.shares.every((share) => !share);
    hint.hidden = idle === undefined;
    hint.classList.toggle("strep-problem", idle === true);
    setText(hint, idle ? "Raise a slider to get a ranking." : "The strips show who comes first.");
    reset.hidden = isOpening(store);
  });
  const body = [limits, paperSwitch, moreOptions].map((view) => view(store, scope));
  return h(
    "div",
    { class: "strep-panel strep-weights" },
    heading("Weights", reset),
    h("div", { class: "strep-scroll" }, groups, hint, ...body),
  );
};
