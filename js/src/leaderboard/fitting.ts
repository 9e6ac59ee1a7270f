/** Fitting names into the leaderboard's cells: on one line or on two, and only then cut short. */
import { breakable } from "../ui/names";

const [SIZE, SMALL] = [12, 11];
/** Kerning and rounding make a line a little wider or narrower than its characters. */
const SLACK = 2;

export class Fitting {
  readonly #context = document.createElement("canvas").getContext("2d");
  readonly #widths = new Map<string, number>();

  /** `room` is in pixels, and `family` is the cell's font. */
  constructor(
    readonly room: number,
    family: string,
  ) {
    if (this.#context) this.#context.font = `${SIZE}px ${family}`;
  }

  #widthOf(text: string): number {
    let total = 0;
    for (const character of text) {
      const width = this.#widths.get(character) ?? this.#context?.measureText(character).width ?? 7;
      this.#widths.set(character, width);
      total += width;
    }
    return total + SLACK;
  }

  /** One line or as two smaller ones of which the second may be empty; null without room. */
  linesOf(text: string): string[] | null {
    if (this.#widthOf(text) <= this.room) return [text];
    const fits = (line: string) => (this.#widthOf(line.trimEnd()) * SMALL) / SIZE <= this.room;
    let first = "";
    for (const part of breakable(text)) {
      if (!fits(first + part)) break;
      first += part;
    }
    return first && fits(text.slice(first.length)) ? [first, text.slice(first.length)] : null;
  }

  readonly fits = (text: string): boolean => this.linesOf(text) !== null;
}
