/**
 * Long names cut short at whole words, keeping what tells each from the others.
 * The twin of `core/names.py`.
 */
import { group, range, rollup } from "d3-array";
import type { Comparison } from "../core/comparison";
import { lastBy } from "../core/memo";

const LETTER = String.raw`[^ _\-/\\.,;:=()\[\]{}<>'"|+@&]`;
const WORD = String.raw`${LETTER}+(?:(?:\.|(?<=[0-9]e)[\-+])[0-9]${LETTER}*)*`;
/** What is kept or cut as one: `key=value`, else a word, a hump of CamelCase, or a few letters. */
const PATTERNS = [
  `(?:['"]?(?:${LETTER}|_)+['"]?(?:=|: )['"]?-?)?${WORD}`,
  WORD,
  "[A-Z]*[^A-Z]+|[A-Z]+",
  String.raw`[\s\S]{1,3}`,
].map((source) => new RegExp(source, "gu"));
const ROUNDS = 4;
/** A comparison of more rows than this has its names told apart only among those on show. */
const TOGETHER = 1000;

/** So many average characters, or a test of whether a text has room. */
type Room = number | ((text: string) => boolean);
type Fits = (text: string) => boolean;
type Span = [number, number];

function tenths(character: string): number {
  if (character > "\u2e7f" || character === "…") return 18;
  if ((character >= "A" && character <= "Z") || "mw".includes(character)) return 13;
  return " .,:'il".includes(character) ? 6 : 10;
}

/** In average characters. */
export function widthOf(text: string): number {
  let total = 0;
  for (const character of text) total += tenths(character);
  return total / 10;
}

/** How many average characters of a font's size go into so many pixels. */
export const roomIn = (pixels: number, size = 11): number => Math.floor(pixels / (0.58 * size));

function spansOf(text: string, fits: Fits, start = 0, level = 0): Span[] {
  return [...text.matchAll(PATTERNS[level])].flatMap(({ 0: found, index }): Span[] =>
    level + 1 === PATTERNS.length || fits(`…${found}…`)
      ? [[start + index, start + index + found.length]]
      : spansOf(found, fits, start + index, level + 1),
  );
}

class Name {
  readonly spans: Span[];
  readonly words: string[];
  /** The words that tell it from names that it would otherwise look like. */
  readonly distinctive: number[] = [];

  constructor(
    readonly text: string,
    fits: Fits,
    level: number,
  ) {
    this.spans = spansOf(text, fits, 0, level);
    this.words = this.spans.map((span) => text.slice(...span));
  }

  showing(kept: number[]): string {
    const { text, spans } = this;
    let [shown, last] = ["", -1];
    for (const place of kept.toSorted((a, b) => a - b)) {
      const [start, end] = spans[place];
      const since = spans[last]?.[1] ?? 0;
      shown += place === last + 1 ? text.slice(since, end) : `…${text.slice(start, end)}`;
      last = place;
    }
    return shown + (last >= 0 && last === spans.length - 1 ? text.slice(spans[last][1]) : "…");
  }

  /** The words from the left; in `owner/model`, from the model's name on. */
  inTurn(common: Set<string>): number[] {
    const slash = this.text.includes(" ") ? -1 : this.text.lastIndexOf("/");
    const [places, first] = [[...this.words.keys()], this.spans.findIndex(([at]) => at >= slash)];
    if (first < 0 || common.has(this.words[first])) return places;
    return [...places.slice(first), ...places.slice(0, first)];
  }

  /** The first word, the distinctive ones and the last, unless that is the scrap of a word. */
  foremost(every: number[], rare: number[]): number[] {
    const { spans, words, distinctive } = this;
    const end = every.length - 1;
    const scrap = end > 0 && spans[end - 1][1] === spans[end][0] && [...words[end]].length < 4;
    const [first, last] = [every[0], scrap || end].map((one) => rare.filter((p) => p === one));
    return [...first, ...distinctive, ...last, ...every.slice(0, 1)];
  }

  /** The foremost words that fit, then others in turn. */
  cut(common: Set<string>, fits: Fits): string {
    if (fits(this.text)) return this.text;
    const every = this.inTurn(common);
    const rare = every.filter((place) => !common.has(this.words[place]));
    const kept: number[] = [];
    for (const run of [...this.foremost(every, rare).map((place) => [place]), rare, every]) {
      for (const place of run) {
        if (kept.includes(place)) continue;
        if (!fits(this.showing([...kept, place]))) break;
        kept.push(place);
      }
    }
    return this.showing(kept);
  }
}

const counts = (texts: string[]) => rollup(texts, ({ length }) => length, String);

const usesIn = (names: Name[]) => counts(names.flatMap(({ words }) => [...new Set(words)]));

/** Each is to keep its first word that the others do not all have, or not in that place. */
function tellApart(alike: Name[]): void {
  const uses = usesIn(alike);
  const placed = counts(alike.flatMap(({ words }) => words.map((word, i) => `${i} ${word}`)));
  for (const { words, distinctive } of alike) {
    const free = [...words.keys()].filter((place) => !distinctive.includes(place));
    const found =
      free.find((place) => uses.get(words[place]) !== alike.length) ??
      free.find((place) => placed.get(`${place} ${words[place]}`) !== alike.length);
    if (found !== undefined) distinctive.unshift(found);
  }
}

const lookalikes = (shown: Map<string, string>): string[][] =>
  [...group(shown.keys(), (text) => shown.get(text)).values()].filter(({ length }) => length > 1);

function cutTogether(texts: string[], fits: Fits, level: number): Map<string, string> {
  const names = new Map(texts.map((text) => [text, new Name(text, fits, level)]));
  const [uses, most] = [usesIn([...names.values()]), Math.max(texts.length / 2, 1)];
  const common = new Set([...uses].flatMap(([word, count]) => (count > most ? word : [])));
  const shown = new Map([...names].map(([text, name]) => [text, name.cut(common, fits)]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const texts of lookalikes(shown)) {
      const alike = texts.flatMap((text) => names.get(text) ?? []);
      tellApart(alike);
      for (const name of alike) shown.set(name.text, name.cut(common, fits));
    }
  }
  return shown;
}

/** Each name within the room. Different names stay different. */
export function shortNames(given: string[], room: Room): string[] {
  const fits = typeof room === "number" ? (text: string) => widthOf(text) <= room : room;
  if (given.every((text) => fits(text))) return given;
  const shown = cutTogether([...new Set(given)], fits, 0);
  // Where `key=value` left too little room, values stand alone. The last resort is a number.
  for (const entry of cutTogether(lookalikes(shown).flat(), fits, 1)) shown.set(...entry);
  for (const [i, text] of lookalikes(shown).flat().entries()) {
    const numbered = (short: string) => fits(`${short} #${i + 1}`);
    shown.set(text, `${new Name(text, numbered, 1).cut(new Set(), numbered)} #${i + 1}`);
  }
  return given.map((text) => shown.get(text) ?? text);
}

/** Equal texts numbered, for a chart that tells its rows apart by them. */
export function distinct(texts: string[]): string[] {
  const seen = new Map<string, number>();
  return texts.map((text) => {
    const count = (seen.get(text) ?? 0) + 1;
    seen.set(text, count);
    return count > 1 ? `${text} (${count})` : text;
  });
}

export const methodsOf = (shown: Comparison[], most = Infinity): string[] =>
  shown.flatMap(({ size, method }) => range(Math.min(size, most)).map((row) => method(row)));

/**
 * Shortens some of the comparisons' methods so that each differs from all the others, and keeps its
 * short form whichever stand beside it.
 */
export function shortener(shown: Comparison[], room: Room): (methods: string[]) => string[] {
  if (shown.some(({ size }) => size > TOGETHER)) return (methods) => shortNames(methods, room);
  const all = methodsOf(shown);
  const known = new Map(shortNames(all, room).map((short, i) => [all[i], short]));
  return (methods) => methods.map((method) => known.get(method) ?? method);
}

const shorteners = lastBy<Comparison, (methods: string[]) => string[]>();

/** The names of some rows of a comparison, within about `most` characters. */
export function shortMethods(comparison: Comparison, rows: number[], most: number): string[] {
  const shorten = shorteners(comparison, "", () => shortener([comparison], most), String(most));
  return shorten(rows.map((row) => comparison.method(row)));
}

/** A name in the parts after which a line may break: never inside a word, or "2 threads". */
export const breakable = (text: string): string[] =>
  text.split(
    /(?<=(?<!, \d+) |[_/]|.…|[\p{L}\p{N}]-(?=\p{L})|\p{L}\p{L}-|\.(?=\D)|\p{Script=Han})(?! )/u,
  );
