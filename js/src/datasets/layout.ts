/** Where the diagram's lines and names go. The twin of `laid_out` in `charts/_critical_difference.py`. */
import type { MeanRanks } from "../analysis/significance";
import { shortNames, widthOf } from "../ui/names";

export const SHOWN = 30;
const WITH_FIGURES = 8;
const [LEAST_AXIS, LETTER, LINE, BAR] = [140, 5.7, 17, 6];

/** Each on the highest level that has room for it. */
function barsOf(bars: MeanRanks["bars"], ranks: number[], gap: number) {
  const ends: number[] = [];
  return bars
    .filter(([first]) => first < ranks.length - 1)
    .map(([first, last]) => {
      const [x, x2] = [ranks[first], ranks[Math.min(last, ranks.length - 1)]];
      const level = [...ends, -Infinity].findIndex((end) => end + gap < x);
      ends[level] = x2;
      return { kind: "bar", x, x2, y: BAR * (level + 1.5) };
    });
}

export function laidOut(found: MeanRanks, own: readonly string[], room: number) {
  const [methods, ranks] = [found.methods.slice(0, SHOWN), found.ranks.slice(0, SHOWN)];
  const [count, half] = [methods.length, Math.ceil(methods.length / 2)];
  const high = found.methods.length === count ? count : Math.max(Math.ceil(ranks[count - 1]), 2);
  const texts = shortNames(methods, Math.floor(room / 14)).map((name, i) =>
    count <= WITH_FIGURES ? `${name} (${(ranks[i] + 1e-9).toFixed(1)})` : name,
  );
  const needs = texts.map(
    (text, i) =>
      LETTER * widthOf(text) * (own.includes(methods[i]) ? 1.1 : 1) -
      (LEAST_AXIS * Math.abs(ranks[i] - (i < half ? 1 : high))) / (high - 1),
  );
  const [left, right] = [needs.slice(0, half), needs.slice(half)].map((n) => Math.max(...n, 0) + 6);
  const axis = Math.max(room - left - right, LEAST_AXIS);
  const step = (high - 1) / axis;
  const domain = [1 - left * step, high + right * step];
  const bars = barsOf(found.bars, ranks, 9 * step);
  const top = Math.max(0, ...bars.map(({ y }) => y)) + LINE + 2;
  const lines = methods.map((method, i) => ({
    kind: i < half ? "left" : "right",
    method,
    text: texts[i],
    mean_rank: ranks[i],
    x: domain[Number(i >= half)],
    y: top + LINE * (i < half ? i : count - 1 - i),
    highlighted: own.includes(method),
  }));
  const every = [1, 2, 5, 10, 20, 50, 100].find((n) => n >= 16 * step) ?? 200;
  const ticks = Array.from({ length: Math.floor(high / every) }, (_, i) => every * (i + 1));
  return {
    rows: [{ kind: "axis", x: 1, x2: high, y: 0 }, ...bars, ...lines],
    domain,
    ticks: [1, ...ticks.filter((tick) => tick - 1 >= 12 * step)],
    width: left + axis + right,
    height: top + LINE * (half - 1) + 2,
  };
}
