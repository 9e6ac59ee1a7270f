/** What a year of the workload costs. The twin of `workload.py` and `answer/yearly.py`. */
import type { Shortlist } from "../analysis/shortlist";
import type { Evaluation } from "../core/comparison";
import { exactly, significant } from "../core/format";
import type { Catalog, Property, Workload } from "../wire/types";
import { listed, say, twoDigits } from "./words";

const DAYS = 365;
/** For each keyword that names a column, what that column may measure. */
export const KINDS = { time: ["time", "rate"], energy: ["energy", "power"], price: ["price"] };
export type Keyword = keyof typeof KINDS;
const FIGURES = ["hours", "kwh", "kg_co2", "money"] as const;

/** NaN where any input of a figure is missing. */
type Year = Record<(typeof FIGURES)[number], number>;

export const fitting = ({ properties }: Catalog, keyword: Keyword): Property[] =>
  properties.filter(({ cost }) => cost?.factor && KINDS[keyword].includes(cost.kind));

/** The property that the workload names, or else the first that may be assumed. */
export const chosen = (catalog: Catalog, name: string | null, keyword: Keyword) =>
  fitting(catalog, keyword).find((own) => (name ? own.name.text === name : own.cost?.found));

/** From the task, as `measure.models` names it. */
function batchSize({ benchmarks, comparisons }: Catalog, { comparison }: Evaluation): number {
  const task = benchmarks.task[comparisons.benchmark[comparison.id]];
  return Number(/^batch size (\d+)$/.exec(task)?.[1] ?? 1);
}

export function yearOf(catalog: Catalog, workload: Workload, at: Evaluation): Year {
  function total(keyword: Keyword, seconds = NaN): number {
    const name = chosen(catalog, workload[keyword], keyword)?.name.text;
    const column = at.comparison.columns.find(({ property }) => property.name.text === name);
    const cost = column?.property.cost;
    if (!name || !column || !cost?.factor) return NaN;
    const value = column.values[at.row] * cost.factor;
    if (cost.kind === "power") return value * seconds;
    const { per } = workload;
    const stated = typeof per === "number" ? per !== 1 && per : per[name];
    const own = column.property.origin ? batchSize(catalog, at) : cost.per;
    const one = cost.kind === "rate" ? 1 / value : value / (stated || own);
    return Number.isFinite(one) && one >= 0 ? one * workload.requests_per_day * DAYS : NaN;
  }
  const seconds = total("time");
  const [hours, kwh] = [seconds / 3600, total("energy", seconds) / 3.6e6];
  const bills = [
    workload.price_per_hour === null ? [] : hours * workload.price_per_hour,
    workload.price_per_kwh === null ? [] : kwh * workload.price_per_kwh,
    chosen(catalog, workload.price, "price") ? total("price") : [],
  ].flat();
  const money = bills.length ? bills.reduce((a, b) => a + b) : NaN;
  return { hours, kwh, kg_co2: (kwh * (workload.g_per_kwh ?? NaN)) / 1000, money };
}

function figureText(figure: keyof Year, value: number, digits: number, currency: string): string {
  const count = significant(value, digits).replace(/\.0$/, "");
  return figure === "money" ? money(count, currency) : say(`yearly.${figure}`, { count });
}

function money(count: string, currency: string): string {
  const amount = count.replace(/\.\d$/, "$&0");
  return /\p{L}$/u.test(currency) ? `${amount} ${currency}` : currency + amount;
}

/** Hours are named only where nothing else is known. */
function withoutHours(known: (figure: keyof Year) => boolean): (keyof Year)[] {
  const figures = FIGURES.filter(known);
  return figures.length > 1 ? figures.filter((figure) => figure !== "hours") : figures;
}

/** Such as "costs 30 kWh and $400 a year"; in `full`, with the hours too. */
export function takes(year: Year, { currency }: Workload, digits: number, full = false): string {
  const known = (figure: keyof Year) => !Number.isNaN(year[figure]);
  const figures = full ? FIGURES.filter(known) : withoutHours(known);
  const texts = figures.map((figure) => figureText(figure, year[figure], digits, currency));
  return texts.length ? say("yearly.takes", { figures: listed(texts) }) : say("yearly.unknown");
}

/** A third digit is given where a pick's saving would read like the whole cost. */
export function digitsFor(catalog: Catalog, workload: Workload, list: Shortlist | null): number {
  if (!list || list.best < 0) return 2;
  const [{ comparison }, rows] = [list.outcome, [list.best, ...list.picks.map(({ row }) => row)]];
  const [best, ...all] = rows.map((row) => yearOf(catalog, workload, { comparison, row }));
  const alike = (own: number, total: number) =>
    own > 0 && total > 0 && twoDigits(total - own) === twoDigits(total);
  return all.some((own) => FIGURES.some((figure) => alike(own[figure], best[figure]))) ? 3 : 2;
}

/** What a row saves against the best quality; where that cannot be told, what it costs. */
export function yearly(catalog: Catalog, workload: Workload, list: Shortlist, row: number): string {
  const [{ comparison }, rows] = [list.outcome, [row, list.best < 0 ? row : list.best]];
  const [own, best] = rows.map((row) => yearOf(catalog, workload, { comparison, row }));
  const digits = digitsFor(catalog, workload, list);
  const differing = withoutHours((figure) => Math.abs(best[figure] - own[figure]) > 0);
  const texts = (sign: number) =>
    differing.flatMap((figure) => {
      const amount = sign * (best[figure] - own[figure]);
      return amount > 0 ? figureText(figure, amount, digits, workload.currency) : [];
    });
  const [figures, more] = [listed(texts(1)), listed(texts(-1))];
  if (!figures && !more) return takes(own, workload, digits);
  const key = figures && more ? "saves_and_adds" : more ? "adds" : "saves";
  return say(`yearly.${key}`, { figures, more });
}

/** The user's prices as a sentence, which follows another; empty without any. */
export function assumptions(workload: Workload): string {
  const prices = (["price_per_hour", "price_per_kwh", "g_per_kwh"] as const).flatMap((key) => {
    const price = workload[key];
    if (price === null) return [];
    const amount = key === "g_per_kwh" ? exactly(price) : money(exactly(price), workload.currency);
    return say(`yearly.${key}`, { amount });
  });
  return prices.length ? ` ${say("yearly.assumes", { prices: listed(prices) })}` : "";
}

export const basis = (workload: Workload): string =>
  say("yearly.basis", { count: exactly(workload.requests_per_day) }) + assumptions(workload);
