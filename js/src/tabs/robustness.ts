/** Who wins how often, and how far ranks move, when the weights are drawn at random. */
import {
  cellsOf,
  type Drawing,
  rankIntervals,
  samplesFor,
  winShares,
} from "../analysis/robustness";
import type { Work } from "../analysis/sampling";
import { covering } from "../answer/places";
import { counted, thousands } from "../core/format";
import { type Spec, shortened } from "../ui/figure";
import { distinct, widthOf } from "../ui/names";
import { segmented } from "../ui/picker";
import type { View } from "../ui/scope";
import { type Chart, chartTab, ifAnyLong, labelRoom } from "./chart";

const SHOWN = 12;

function fit({ hconcat }: Spec, width: number, methods: string[]): void {
  const room = labelRoom(width, 0.36, 220);
  const left = width - 6.4 * Math.min(Math.max(...methods.map(widthOf), 12), room) - 50;
  for (const panel of hconcat) panel.width = Math.floor(left / 2);
  for (const { encoding } of hconcat[0].layer) {
    Object.assign(encoding.y.axis, shortened(methods, room));
    if (left < 340) encoding.x.title = "Share won";
  }
  if (left < 340) hconcat[1].layer[0].encoding.x.title = "Rank, 95 % range";
}

export function* robustnessChart(drawing: Drawing): Work<Chart> {
  const { comparison, standing } = drawing.outcome;
  if (!standing.ranked.length) return { note: "No method has a rank." };
  const wins = yield* winShares(drawing);
  const winners = [...standing.ranked.filter((row, place) => place < SHOWN || wins[row] > 0)];
  const top = winners.sort((a, b) => wins[b] - wins[a]).slice(0, SHOWN);
  const ranks = yield* rankIntervals(drawing, top);
  const rows = distinct(top.map(comparison.method)).map((method, order) => ({
    method,
    order,
    win_share: wins[top[order]],
    rank: standing.rank[top[order]],
    rank_low: ranks[order][0],
    rank_high: ranks[order][1],
  }));
  const methods = rows.map(({ method }) => method).sort();
  const how = drawing.near ? "with each weight between half and double" : "drawn uniformly";
  const who = `${top.length} of ${counted(standing.ranked.length, "method")}`;
  return {
    rows,
    shape: ifAnyLong(methods),
    fit: (spec, { width }) => fit(spec, width, methods),
    note: `${who}, under ${thousands(samplesFor(drawing.outcome))} weightings ${how}.`,
  };
}

export const robustness: View = (store, scope) => {
  const { around } = store.settings;
  const plan = () => {
    const outcome = store.lead.value;
    if (!outcome) return null;
    const groups = store.catalog.value.groups.length;
    const drawing = { outcome, groups, near: around.value === "near" };
    return {
      cost: 2 * (cellsOf(outcome) + 100) * samplesFor(outcome),
      work: () => robustnessChart(drawing),
    };
  };
  return chartTab(store, scope, {
    template: "robustness",
    label: "Win shares and rank ranges",
    plan,
    covers: () => covering(store, store.shown.value.slice(0, 1)),
    control: segmented(scope, {
      label: "Weightings",
      options: () => [
        ["any", "Any weights"],
        ["near", "Near mine"],
      ],
      value: () => around.value,
      choose: (value) => store.change({ around: value === "near" ? "near" : "any" }),
    }),
  });
};
