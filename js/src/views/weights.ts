/** The sliders, with presets, limits and the rules of scoring. */
import { computed } from "@preact/signals-core";
import { groupsOf } from "../core/comparison";
import { capitalised } from "../core/format";
import { sameJson } from "../store/deferred";
import type { Store } from "../store/store";
import { preset } from "../store/weighting";
import { button, fill, h, heading, keepingFocus, setText } from "../ui/dom";
import { caption, type Option, picker, segmented } from "../ui/picker";
import type { Scope, View } from "../ui/scope";
import { limits } from "../weights/limits";
import { Sliders } from "../weights/sliders";
import { AGGREGATES, type Aggregate, type Settings } from "../wire/types";

const PRESETS: [string, (group: string) => boolean][] = [
  ["Balanced", () => true],
  ["Quality only", (group) => group === "quality"],
  ["Resources only", (group) => group !== "quality"],
];

const SCALES =
  "Ratio: each measurement against the best. Percentile: the share of methods that it matches or beats.";

function presets(store: Store, scope: Scope): HTMLElement {
  const buttons = PRESETS.map(([text, counts]) => {
    const weights = computed(() => preset(store.catalog.value, counts));
    const element = button(text, () => store.change({ weights: weights.value }));
    scope.watch(() => {
      element.disabled = !Object.values(weights.value).some(Boolean);
      const repeats = text !== PRESETS[0][0] && store.catalog.value.groups.length === 1;
      const pressed = !repeats && sameJson(weights.value, store.settings.weights.value);
      element.setAttribute("aria-pressed", String(pressed));
    });
    return element;
  });
  return h(
    "div",
    { class: "strep-segmented strep-presets", role: "group", "aria-label": "Presets" },
    ...buttons,
  );
}

function rules(store: Store, scope: Scope): HTMLElement {
  const { aggregate, missing, baseline } = store.settings;
  const incomplete = computed(() =>
    store.shown.value.some(({ columns }) => columns.some(({ values }) => values.includes(NaN))),
  );
  const methods = computed(() => {
    const first = store.shown.value[0];
    return new Set(Array.from({ length: first?.size ?? 0 }, (_, row) => first.method(row)));
  });
  return h(
    "div",
    { class: "strep-rules" },
    picker(scope, {
      label: "Aggregate",
      options: () => AGGREGATES.map((name): Option => [name, capitalised(name)]),
      value: () => aggregate.value,
      choose: (name) => store.change({ aggregate: name as Aggregate }),
    }),
    h(
      "div",
      { class: "strep-field", title: SCALES },
      caption("Scale"),
      segmented(scope, {
        label: "Scale",
        options: () => [
          ["ratio", "Ratio"],
          ["percentile", "Percentile"],
        ],
        value: () => store.settings.scale.value,
        choose: (scale) => store.change({ scale: scale as Settings["scale"] }),
      }),
    ),
    picker(scope, {
      label: "Missing values",
      options: () =>
        incomplete.value || missing.value === "skip"
          ? [
              ["zero", "Count as 0"],
              ["skip", "Skip"],
            ]
          : [],
      value: () => missing.value,
      choose: (rule) => store.change({ missing: rule as Settings["missing"] }),
    }),
    picker(scope, {
      label: "Baseline",
      // A mark in front, since a method may have any name, "None" too.
      options: () => {
        const absent =
          baseline.value === null || methods.value.has(baseline.value) ? [] : [baseline.value];
        return [
          ["", "None"],
          ...[...absent, ...methods.value].map((name): Option => [`=${name}`, name]),
        ];
      },
      value: () => (baseline.value === null ? "" : `=${baseline.value}`),
      choose: (value) => store.change({ baseline: value ? value.slice(1) : null }),
    }),
  );
}

export const weights: View = (store, scope) => {
  const groups = h("div", { class: "strep-sliders" });
  const opened = new Set<string>();
  scope.rebuild(
    computed(() => store.shown.value[0]),
    (comparison, inner) => {
      if (!comparison) return fill(groups);
      const sliders = new Sliders(store, comparison, opened);
      keepingFocus(groups, () =>
        fill(groups, ...groupsOf(comparison).map((g) => sliders.group(inner, g))),
      );
    },
  );
  const hint = h("p", { class: "strep-note" });
  scope.watch(() => {
    const idle = store.lead.value?.shares.every((share) => !share);
    hint.classList.toggle("strep-problem", idle === true);
    setText(
      hint,
      idle ? "Raise a slider to get a ranking." : "The strips show who scores highest.",
    );
  });
  const reset = button("Reset", () => store.reset());
  const body = [
    presets(store, scope),
    groups,
    hint,
    heading("Limits", h("span", { class: "strep-note" }, "rule out, but keep the scores")),
    limits(store, scope),
    rules(store, scope),
  ];
  return h(
    "div",
    { class: "strep-panel strep-weights" },
    heading("Weights", reset),
    h("div", { class: "strep-scroll" }, ...body),
  );
};
