/** Any text as LaTeX that needs no package. The twin of `export/_tex.py`. */
import signs from "../../../../strep_widgets/export/tex.json";
import { printable } from "../../label/text";

export const FOREIGN = "\\strepText";
export const DEFINITION =
  "% Text that pdflatex has no font for is printed as code points. XeLaTeX and LuaLaTeX get the\n" +
  `% text itself; so does pdflatex with CJKutf8, after \\newcommand${FOREIGN}[2]{#1}.\n` +
  `\\providecommand${FOREIGN}[2]{\\ifdefined\\Umathchar #1\\else #2\\fi}\n`;

const [WRITTEN, ACCENTS] = [signs.written, signs.accents].map(
  (own) => new Map(Object.entries(own)),
);
const LONG_WORD = /[^ ]{16,}/gu;
const PIECE = /[^-_/=.]{1,15}[-_/=.]?|./gu;
const LIGATURE = /(?<=-)(?=-)|(?<=')(?=')|(?<=,)(?=,)/;

function native(character: string): string | undefined {
  const known = WRITTEN.get(character) ?? (character <= "~" ? character : undefined);
  if (known) return known;
  const [base, ...marks] = character.normalize("NFD");
  const accent = /[A-Za-z]/.test(base) && marks.length === 1 && ACCENTS.get(marks[0]);
  return accent ? `\\${accent}{${base === "i" ? "\\i" : base}}` : undefined;
}

const codePoint = (character: string) =>
  `[U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}]`;

const plain = (text: string) => printable(text).normalize("NFC");

function unbroken(text: string): string {
  let [written, foreign] = ["", [] as string[]];
  for (const character of [...text, ""]) {
    const own = character && native(character);
    if (own === undefined) {
      foreign.push(character);
      continue;
    }
    const points = foreign.map(codePoint).join(" ");
    written += (points && `\\protect${FOREIGN}{${foreign.join("")}}{${points}}`) + own;
    foreign = [];
  }
  return written;
}

/** With `breakable`, a line may end within a long word. */
export function tex(text: string, breakable = false): string {
  const cut = (word: string) => (breakable ? (word.match(PIECE) ?? []).join("\n") : word);
  const pieces = plain(text).replace(LONG_WORD, cut).split("\n");
  return pieces.map((one) => one.split(LIGATURE).map(unbroken).join("{}")).join("\\allowbreak{}");
}

/** Roughly the characters that pdflatex prints, to tell how much room they take. */
export const printed = (text: string): string[] =>
  [...plain(text)].flatMap((one) => (native(one) ? [one] : [...`${codePoint(one)} `]));
