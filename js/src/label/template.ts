/** The label's design, from the files that Python reads too. `label/template.py` explains it. */
import design from "../../../strep_widgets/label/template.json";

export type Slots = Record<string, string | number>;

export interface Box {
  say: string[];
  fits: number[][];
  height: number;
  left?: number;
  right?: number;
  beside?: number;
  words?: boolean;
  if?: string;
  unless?: string;
  end?: boolean;
  bold?: boolean;
  muted?: boolean;
  fill?: string;
  spacing?: number;
}

export interface Part {
  top?: number;
  bottom?: number;
  overlay?: boolean;
  shapes?: string[];
  lines?: Box[][];
}

/** The origin of a figure that this library did not get by itself. */
export const REPORTED = "reported";

export const template = design;
export type PartName = keyof typeof design.parts;

const written = (value: string | number): string =>
  typeof value === "string" ? value : String(Math.floor(value * 1000 + 0.5) / 1000);

/** Each pattern of the template, split once: its slots' names are at the odd places. */
const split = new Map<string, string[]>();

/** One pass, so that braces in a slot's own text stay as they are. */
export function fill(pattern: string, slots: Slots, others: Slots = slots): string {
  let pieces = split.get(pattern);
  if (!pieces) {
    pieces = pattern.split(/\{(\w+)\}/);
    split.set(pattern, pieces);
  }
  let text = pieces[0];
  for (let i = 1; i < pieces.length; i += 2) {
    text += written(slots[pieces[i]] ?? others[pieces[i]]) + pieces[i + 1];
  }
  return text;
}

const words: Record<string, string> = design.words;
export const word = (key: string, slots: Slots = {}): string => fill(words[key], slots);
