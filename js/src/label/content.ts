/** Which parts a label has, and what fills their slots. The twin of `label/content.py`. */
import drawings from "../../../strep_widgets/static/icons.json";
import { capitalised, exactly, percent, significant, thousands } from "../core/format";
import { fillOf, inkOf, letterOf, style } from "../style";
import type { LabelFacts, PropertyFacts, Rating } from "./facts";
import { codeOf, destination } from "./link";
import { type PartName, REPORTED, type Slots, template, word } from "./template";

type Cell = [PartName, Slots];
/** Parts side by side, each by its name in the template and with its slots. */
export type Row = Cell[];

const QUALITY = "quality";
const ICONS = new Map(Object.entries(drawings));
const only = (name: PartName, slots: Slots = {}): Row => [[name, slots]];
const GAP = only("gap");
const SLIVER = only("sliver");
const RULE = only("rule");
const captioned = (part: PartName, key: string, name: string) =>
  only(part, { caption: word(key), name });
const boxed = (caveat: string): Row[] => (caveat ? [only("caveat", { caveat }), GAP] : []);

export function titleOf(facts: LabelFacts): string {
  const rating = word(facts.rating ? "rated" : "unrated", rated(facts.rating));
  return word("title", { method: facts.method, rating, rank: rank(facts) });
}

/** Everything below the header. */
export function rowsOf(facts: LabelFacts): Row[] {
  const measured = facts.properties.some(({ origin }) => origin !== REPORTED);
  const named: [string, string | null][] = [
    ["dataset", facts.dataset],
    ["task", facts.task],
    [measured ? "hardware" : "environment", facts.environment],
    ...facts.terms.map(({ kind, text }): [string, string] => [kind, text]),
  ];
  const setting = named.flatMap(([key, name]) =>
    name === null ? [] : [captioned("setting", key, name)],
  );
  return [
    GAP,
    ...(setting.length ? [...setting, GAP, RULE] : []),
    ...boxed(facts.failure),
    ...scale(facts),
    only("meaning", { meaning: meaning(facts) }),
    ...groups(facts),
    RULE,
    ...badges(facts),
    ...origins(facts),
    ...boxed(facts.caveat),
    RULE,
    ...footer(facts),
  ];
}

// Callers add to these with Object.assign: spreading them is much slower.
function rated(rating: Rating): Slots {
  const grade = rating === null ? -1 : style.letters.indexOf(rating);
  return { letter: letterOf(grade), fill: fillOf(grade), ink: inkOf(grade) };
}

function weighted(share: number): Slots {
  return { share: percent(share), weight: word("weight", { share: percent(share) }) };
}

function rank(facts: LabelFacts): string {
  if (facts.score === null) return word("unscored");
  if (facts.rank === null) return word(facts.ranked ? "outside" : "unranked");
  const key = facts.ranked === facts.compared ? "rank" : "rankOfSome";
  return word(key, { rank: thousands(facts.rank), ranked: thousands(facts.ranked) });
}

function scale(facts: LabelFacts): Row[] {
  const score = significant(facts.score ?? Number.NaN);
  const rows = [only("overall", { rank: rank(facts) })];
  template.arrows.forEach((arrow, grade) => {
    const slots = Object.assign(rated(letterOf(grade)), arrow, { score });
    if (letterOf(grade) === facts.rating) rows.push(only("pointer", slots));
    else if (facts.rating === null && grade === Math.floor(template.arrows.length / 2)) {
      rows.push(only("noPointer", slots));
    }
    rows.push(only("arrow", slots));
  });
  return rows;
}

/** What an A is. */
function meaning({ compared, cuts }: LabelFacts): string {
  if (compared === 1) return word("alone");
  if (cuts) return word("fixed", { best: exactly(cuts[0]), worst: exactly(cuts[3]) });
  return word(compared < style.letters.length ? "few" : "relative", {
    compared: thousands(compared),
  });
}

/** Every group; and quality or resources, where the comparison has none, as having no data. */
function groups(facts: LabelFacts): Row[] {
  const cell = (name: string, rating: Rating, weight: Slots): Cell => [
    "group",
    Object.assign(rated(rating), weight, { name: capitalised(name) }),
  ];
  const absent = { weight: word("absent"), share: "" };
  const cells = facts.groups.map((group) => cell(group.name, group.rating, weighted(group.share)));
  if (facts.groups.every(({ name }) => name !== QUALITY))
    cells.unshift(cell(QUALITY, null, absent));
  if (facts.groups.every(({ name }) => name === QUALITY))
    cells.push(cell("resources", null, absent));
  const columns = Math.ceil(cells.length / Math.ceil(cells.length / template.groupColumns));
  while (cells.length % columns) cells.push(...GAP);
  return Array.from({ length: cells.length / columns }, (_, i) =>
    cells.slice(i * columns, (i + 1) * columns),
  );
}

function badges(facts: LabelFacts): Row[] {
  const { properties, badges: chosen } = facts;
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

/** Who got which figure, where this library got any. */
function origins({ properties, badges }: LabelFacts): Row[] {
  const reported = properties.filter(({ value }) => value !== null);
  if (reported.every(({ origin }) => origin === REPORTED)) return [];
  const rows = template.origins.flatMap((kind) => {
    const own = reported.filter(({ origin }) => origin === kind);
    const shown = badges.flatMap((i) => (own.includes(properties[i]) ? [properties[i].label] : []));
    const names = own.length === reported.length ? word("all") : listed(shown, own.length);
    return own.length ? [captioned("origin", kind, word(`${kind}How`, { names }))] : [];
  });
  return [RULE, ...rows, SLIVER];
}

function listed(shown: string[], all: number): string {
  const [names, count] = [shown.join(", "), thousands(all - shown.length)];
  return shown.length === all ? names : word(shown.length ? "more" : "notShown", { names, count });
}

function badge(facts: PropertyFacts): Slots {
  const plain = facts.group === QUALITY ? drawings.quality : drawings.resource;
  const value = facts.value === null ? "" : significant(facts.value * facts.factor);
  const about = value && facts.origin === "estimated" ? "≈ " : "";
  return Object.assign(rated(facts.rating), weighted(facts.share), {
    icon: ICONS.get(facts.icon) ?? plain,
    label: facts.label,
    direction: word(facts.higher ? "higher" : "lower"),
    value: facts.under[0] ? word("under") : about + value,
    unit: facts.under[0] ? "MB" : facts.unit,
    best: facts.under[1] ? word("under") : (facts.best ?? ""),
    bestUnit: facts.under[1] ? "MB" : facts.unit,
  });
}

function footer(facts: LabelFacts): Row[] {
  const [host, path] = destination(facts.url) ?? ["", ""];
  const text = only("footer", {
    issuer: facts.issuer ? word("issuer", { issuer: facts.issuer }) : word("noIssuer"),
    date: facts.date,
    aggregate: word(facts.aggregate),
    digest: word("digest", { digest: facts.digest.slice(0, template.digestDigits) }),
    host,
    path,
  });
  if (!facts.url || !host) return [text];
  const [modules, side] = codeOf(facts.url);
  return [only("code", { modules, module: template.parts.code.size / side }), text];
}
