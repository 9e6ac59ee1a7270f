/** Fitting text into a box with no font at hand. The twin of `label/text.py`. */
import table from "../../../strep_widgets/label/widths.json";
import { type Box, template } from "./template";

const [REGULAR, BOLD] = [table.regular, table.bold].map(
  (byWidth) =>
    new Map(
      Object.entries(byWidth).flatMap(([width, some]) => [...some].map((c) => [c, Number(width)])),
    ),
);
const SPACE = new RegExp(template.patterns.space, "gu");
const UNPRINTABLE = new RegExp(template.patterns.unprintable, "gu");

/** One line, with U+FFFD for what XML forbids and what would reorder the text around it. */
export const printable = (text: string): string =>
  text.replace(SPACE, " ").replace(UNPRINTABLE, "\ufffd").replace(/^ | $/g, "");

export const escaped = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** In hundredths of the font's size. */
function widthOf(character: string, bold = false): number {
  const known = (bold ? BOLD : REGULAR).get(character);
  if (known) return known;
  const code = character.codePointAt(0) ?? 0;
  return table.ranges.find((r) => r.first <= code && code <= r.last)?.width ?? table.other;
}

export const textWidth = (line: string, bold: boolean, size: number): number =>
  ([...line].reduce((sum, character) => sum + widthOf(character, bold), 0) * size) / 100;

/** Where a line from `start` is full. It takes one character at least. */
function reach(widths: number[], start: number, room: number): number {
  let end = start + 1;
  let used = widths[start];
  while (end < widths.length && used + widths[end] <= room) used += widths[end++];
  return end;
}

/** The last good place to break in the latter two thirds of a full line, or else its end. */
function breakOf(text: string[], start: number, end: number, words = false): number {
  const space = words && end < text.length ? text.lastIndexOf(" ", end) : -1;
  if (space > start) return space;
  for (let at = end; at > start + Math.floor((end - start) / 3); at--) {
    if (at === text.length || text[at] === " " || template.breakAfter.includes(text[at - 1])) {
      return at;
    }
  }
  return end;
}

/** At most `most` lines, and whether they hold all of the text. */
function wrap(text: string[], box: Box, width: number, size: number, most: number) {
  const spacing = (box.spacing ?? 0) * 100;
  const widths = text.map((character) => widthOf(character, box.bold) * size + spacing);
  const line = (from: number, to: number) =>
    text.slice(from, text[to - 1] === " " ? to - 1 : to).join("");
  const lines: string[] = [];
  const room = width * 100;
  for (let start = 0; start < text.length; ) {
    let end = reach(widths, start, room);
    if (end < text.length && lines.length === most - 1) {
      end = reach(widths, start, room - widthOf("…", box.bold) * size - spacing);
      return { lines: [...lines, `${line(start, end)}…`], size, whole: false };
    }
    end = breakOf(text, start, end, box.words);
    lines.push(line(start, end));
    start = text[end] === " " ? end + 1 : end;
  }
  return { lines, size, whole: true };
}

/** The lines and font size of the first wording and fit that hold all of the text. */
export function fitText(wordings: string[], box: Box, width: number) {
  let fitted = { lines: [] as string[], size: 0, whole: false };
  for (const wording of wordings) {
    const text = [...printable(wording)];
    for (const [size, most] of box.fits) {
      fitted = wrap(text, box, width, size, most);
      if (fitted.whole) return fitted;
    }
  }
  return fitted;
}
