/** The sliders and limits, with the rules of scoring folded away below them. */
import { computed } from "@preact/signals-core";
import { tolerance } from "../answer/tolerance";
import { workload } from "../answer/workload";
import { capitalised } from "../core/format";
import { DEFAULT_SCALE, SCALES } from "../core/scales";
import { sameJson } from "../store/deferred";
import type { Store } from "../store/store";
import { preset } from "../store/weighting";
import { h, heading } from "../ui/dom";
import { methodsOf } from "../ui/names";
import { buttonRow, type Option, picker } from "../ui/picker";
import type { View } from "../ui/scope";
import { limits } from "../weights/limits";
import { Sliders } from "../weights/sliders";
import { AGGREGATES } from "../wire/types";

const PRESETS: [string, (group: string) => boolean][] = [
  ["Equal", () => true],
  ["Quality only", (group) => group === "quality"],
  ["Resources only", (group) => group !== "quality"],
];

const MISSING: Option[] = [
  ["zero", "Count as 0"],
  ["skip", "Skip"],
];

const PAPER =
  "Score each measurement as a plain ratio to the best, as the STREP paper does. " +
  "Costs differ far more than qualities, so that favours the cheapest.";

const presets: View = (store, scope) => {
  const buttons = PRESETS.map(([text, counts]) => {
    const weights = computed(() => preset(store.catalog.value, counts));
    return scope.button(text, () => store.change({ weights: weights.value }), {
      disabled: () => !Object.values(weights.value).some(Boolean),
      "aria-pressed": () => sameJson(weights.value, store.settings.weights.value),
    });
  });
  const hidden = () => store.catalog.value.groups.length < 2;
  return scope.bind(buttonRow("Presets", ...buttons), { hidden });
};

const paperSwitch: View = (store, scope) => {
  const checked = () => store.settings.scale.value === "ratio";
  const onchange = () => store.change({ scale: checked() ? DEFAULT_SCALE : "ratio" });
  const input = scope.h("input", { type: "checkbox", role: "switch", checked, onchange });
  return h("label", { class: "strep-switch", title: PAPER }, input, SCALES.ratio.title);
};

const baselinePicker: View = (store, scope) => {
  const { baseline } = store.settings;
  return picker(scope, {
    label: "Baseline",
    // A mark in front, since a method may have any name, "None" too.
    options: () => {
      const methods = methodsOf(store.shown.value.slice(0, 1));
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
  const several = () => store.asked.value.some(({ columns }) => columns.length > 1);
  const fields = [
    presets(store, scope),
    rule("Scale", "scale", () => Object.entries(SCALES).map(([id, { title }]) => [id, title])),
    rule("Aggregate", "aggregate", () =>
      several() || aggregate.value !== "mean"
        ? AGGREGATES.map((name) => [name, capitalised(name)])
        : [],
    ),
    rule("Missing values", "missing", () =>
      incomplete() || missing.value === "skip" ? MISSING : [],
    ),
    baselinePicker(store, scope),
    tolerance(store, scope),
    workload(store, scope),
  ];
  const inForce = scope.h("span", { class: "strep-note strep-name" }, () => {
    const changed = [
      scale.value === "percentile" && "percentile",
      aggregate.value !== "mean" && aggregate.value,
      missing.value === "skip" && "gaps skipped",
      baseline.value !== null && "baseline",
    ];
    return changed.filter(Boolean).join(", ");
  });
  const summary = h("summary", { class: "strep-disclosure" }, "More options", inForce);
  const rules = h("div", { class: "strep-rules" }, ...fields);
  const ontoggle = () => {
    rules.closest(".strep-body")?.classList.toggle("strep-growing", fold.open);
    rules.scrollIntoView({ block: "nearest" });
  };
  const fold = h("details", { class: "strep-more", ontoggle }, summary, rules);
  return fold;
};

/** Whether all that Reset restores is as it was at first. */
export const isOpening = ({ opening, settings }: Store): boolean =>
  Object.entries(opening.value).every(([key, own]) =>
    sameJson(own, settings[key as "weights"].value),
  );

export const weights: View = (store, scope) => {
  const sliders = new Sliders(store);
  const groups = scope.render(
    h("div", { class: "strep-sliders" }),
    store.shown,
    (shown, inner) => shown.length > 0 && sliders.of(inner, shown),
  );
  const idle = computed(() => store.lead.value?.shares.every((share) => !share));
  const hint = scope.h(
    "p",
    {
      class: () => (idle.value ? "strep-problem" : "strep-note"),
      hidden: () => idle.value === undefined,
    },
    () => (idle.value ? "Raise a slider to get a ranking." : "The strips show who comes first."),
  );
  const reset = () => {
    store.reset();
    groups.querySelector("input")?.focus({ preventScroll: true });
  };
  const body = [limits, paperSwitch, moreOptions].map((view) => view(store, scope));
  return h(
    "div",
    { class: "strep-panel strep-weights" },
    heading("Weights", scope.button("Reset", reset, { hidden: () => isOpening(store) })),
    h("div", { class: "strep-scroll" }, groups, hint, ...body),
  );
};
