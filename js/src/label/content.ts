/** Which parts a label has, and what fills their slots. The twin of `label/content.py`. */
import drawings from "../../../strep_widgets/static/icons.json";
import { capitalised, percent, significant, thousands } from "../core/format";
import { fillOf, inkOf, letterOf } from "../style";
import type { LabelFacts, PropertyFacts } from "./facts";
import { codeOf, destination } from "./link";
import { type PartName, type Slots, template, word } from "./template";

type Cell = [PartName, Slots];
/** Parts side by side, each by its name in the template and with its slots. */
export type Row = Cell[];

const QUALITY = "quality";
const ICONS = new Map(Object.entries(drawings));
const only = (name: PartName, slots: Slots = {}): Row => [[name, slots]];
const GAP = only("gap");
const SLIVER = only("sliver");
const RULE = only("rule");

export function titleOf(facts: LabelFacts): string {
  const rating = word(facts.grade >= 0 ? "rated" : "unrated", rated(facts.grade));
  return word("title", { method: facts.method, rating, rank: rank(facts) });
}

/** Everything below the header. */
export function rowsOf(facts: LabelFacts): Row[] {
  const setting = (["dataset", "task", "environment"] as const).flatMap((role) => {
    const name = facts[role];
    return name === null ? [] : [only("setting", { caption: word(role), name })];
  });
  setting.push(...facts.limits.map((name) => only("setting", { caption: word("limit"), name })));
  return [
    GAP,
    ...(setting.length ? [...setting, GAP, RULE] : []),
    ...scale(facts),
    GAP,
    SLIVER,
    ...groups(facts),
    RULE,
    ...badges(facts),
    ...(facts.caveat ? [only("caveat", { caveat: facts.caveat }), GAP] : []),
    RULE,
    ...footer(facts),
  ];
}

// Callers add to these with Object.assign: spreading them is much slower.
function rated(grade: number): Slots {
  return { letter: letterOf(grade), fill: fillOf(grade), ink: inkOf(grade) };
}

function weighted(share: number): Slots {
  return { share: percent(share), weight: word("weight", { share: percent(share) }) };
}

function rank(facts: LabelFacts): string {
  if (facts.rank === null) return word(facts.score === null ? "unscored" : "outside");
  const key = facts.ranked === facts.compared ? "rank" : "rankOfSome";
  return word(key, { rank: thousands(facts.rank), ranked: thousands(facts.ranked) });
}

function scale(facts: LabelFacts): Row[] {
  const score = significant(facts.score ?? Number.NaN);
  const rows = [only("overall", { rank: rank(facts) })];
  template.arrows.forEach((arrow, grade) => {
    const slots = Object.assign(rated(grade), arrow, { score });
    if (grade === facts.grade) rows.push(only("pointer", slots));
    else if (facts.grade < 0 && grade === Math.floor(template.arrows.length / 2)) {
      rows.push(only("noPointer", slots));
    }
    rows.push(only("arrow", slots));
  });
  return rows;
}

/** Every group; and quality or resources, where the comparison has none, as having no data. */
function groups(facts: LabelFacts): Row[] {
  const cell = (name: string, grade: number, weight: Slots): Cell => [
    "group",
    Object.assign(rated(grade), weight, { name: capitalised(name) }),
  ];
  const absent = { weight: word("absent"), share: "" };
  const cells = facts.groups.map((group) => cell(group.name, group.grade, weighted(group.share)));
  if (facts.groups.every(({ name }) => name !== QUALITY)) cells.unshift(cell(QUALITY, -1, absent));
  if (facts.groups.every(({ name }) => name === QUALITY)) cells.push(cell("resources", -1, absent));
  const columns = Math.ceil(cells.length / Math.ceil(cells.length / template.groupColumns));
  while (cells.length % columns) cells.push(...GAP);
  return Array.from({ length: cells.length / columns }, (_, i) =>
    cells.slice(i * columns, (i + 1) * columns),
  );
}

/** The groups take turns to give their weightiest property; those with no weight come last. */
export function defaultBadges({ properties, groups }: LabelFacts): number[] {
  const shares = properties.map(({ share }) => Math.floor(share * 1e9 + 0.5));
  const order = properties.map((_, i) => i).sort((a, b) => shares[b] - shares[a]);
  const group = properties.map((p) => groups.findIndex(({ name }) => name === p.group));
  const turn: number[] = [];
  const taken = groups.map(() => 0);
  for (const i of order) turn[i] = taken[group[i]]++;
  return order
    .sort((a, b) => Number(shares[a] === 0) - Number(shares[b] === 0) || turn[a] - turn[b])
    .slice(0, template.badges)
    .sort((a, b) => group[a] - group[b] || a - b);
}

function badges(facts: LabelFacts): Row[] {
  const { properties } = facts;
  const chosen = facts.badges ?? defaultBadges(facts);
  const counts = {
    notShown: properties.length - chosen.length,
    notReported: properties.filter(({ value }) => value === null).length,
  };
  const omitted = Object.entries(counts)
    .flatMap(([key, count]) => (count ? [word(key, { count: thousands(count) })] : []))
    .join(word("separator"));
  const shown = chosen.map((i) => only("badge", badge(properties[i])));
  return [only("properties", { omitted }), ...shown, SLIVER];
}

function badge(facts: PropertyFacts): Slots {
  const plain = facts.group === QUALITY ? drawings.quality : drawings.resource;
  return Object.assign(rated(facts.grade), weighted(facts.share), {
    icon: ICONS.get(facts.icon) ?? plain,
    label: facts.label,
    direction: word(facts.higher ? "higher" : "lower"),
    value: facts.value === null ? "" : significant(facts.value * facts.factor),
    best: significant(facts.best * facts.factor),
    unit: facts.unit,
  });
}

function footer(facts: LabelFacts): Row[] {
  const [host, path] = destination(facts.url) ?? ["", ""];
  const text = only("footer", {
    issuer: facts.issuer ? word("issuer", { issuer: facts.issuer }) : word("noIssuer"),
    date: facts.date,
    aggregate: word(facts.aggregate),
    host,
    path,
  });
  if (!facts.url || !host) return [text];
  const [modules, side] = codeOf(facts.url);
  return [only("code", { modules, module: template.parts.code.size / side }), text];
}
