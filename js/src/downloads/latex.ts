/** Boards as LaTeX floats that fit the page. The twin of `export/_latex.py`. */

import signs from "../../../strep_widgets/export/tex.json";
import { sum } from "../core/weighing";
import { cutShort } from "../label/rule-words";
import { printable } from "../label/text";
import type { Store } from "../store/store";
import { type Board, boardOf, type Cell, type Field } from "./board";
import { inTableOrder } from "./csv";

const [WIDTH, PAGE_LINES, GAP, NAME_WIDTH, TITLE_WIDTH] = [345, 52, 7, 150, 60];
const [CAPTION_LETTERS, MOST_LETTERS, LONGEST_NOTE, MOST_WAITING_FLOATS] = [60, 300, 900, 12];
const LETTER_WIDTHS = new Map(
  Object.entries({
    "MW—…": 9,
    "mw%@&#+=<>−±": 7.2,
    bdhnpu: 4.75,
    "0123456789ago": 4.25,
    cez: 3.8,
    "()rst_": 3.4,
    " -fj": 2.85,
    ".,:[]il": 2.4,
  }).flatMap(([letters, width]) => [...letters].map((letter) => [letter, width] as const)),
);
/** Where Python's textwrap may end a line: at a space, or after a hyphen within a word. */
const BREAK = /( +)|(?<=[\p{L}_]-?[\p{L}_]-)(?=[\p{L}_]-?[\p{L}_])/u;
const FOREIGN = "\\strepText";
const DEFINITION =
  "% Text that pdflatex has no font for is printed as code points. XeLaTeX and LuaLaTeX get the\n" +
  `% text itself; so does pdflatex with CJKutf8, after \\newcommand${FOREIGN}[2]{#1}.\n` +
  `\\providecommand${FOREIGN}[2]{\\ifdefined\\Umathchar #1\\else #2\\fi}\n`;
const [WRITTEN, ACCENTS] = [signs.written, signs.accents].map(
  (own) => new Map(Object.entries(own)),
);
const LONG_WORD = /[^ ]{16,}/gu;
const PIECE = /[^-_/=.]{1,15}[-_/=.]?|./gu;
const LIGATURE = /(?<=-)(?=-)|(?<=')(?=')|(?<=,)(?=,)/;

interface Box {
  source: string;
  width: number;
  lines: number;
}

interface Column {
  align: string;
  title: Box;
  cells: Box[];
  width: number;
}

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
function tex(text: string, breakable = false): string {
  const cut = (word: string) => (breakable ? (word.match(PIECE) ?? []).join("\n") : word);
  const pieces = plain(text).replace(LONG_WORD, cut).split("\n");
  return pieces.map((one) => one.split(LIGATURE).map(unbroken).join("{}")).join("\\allowbreak{}");
}

/** Roughly the characters that pdflatex prints, to tell how much room they take. */
const printed = (text: string): string[] =>
  [...plain(text)].flatMap((one) => (native(one) ? [one] : [...`${codePoint(one)} `]));

const widthOf = (text: string) =>
  sum(printed(text).map((c) => LETTER_WIDTHS.get(c) ?? (/\p{Lu}/u.test(c) ? 6.8 : 4.5)));
const boxOf = (text: string): Box => ({ source: tex(text), width: widthOf(text), lines: 1 });

function shortened(text: string): string {
  let most = MOST_LETTERS;
  while (printed(cutShort(text, most)).length > MOST_LETTERS) most = Math.floor((most * 9) / 10);
  return cutShort(text, most);
}

function paragraph(whole: string, width: number, side: string, anchor: string): Box {
  const text = shortened(whole);
  const source = `\\parbox[${anchor}]{${width}pt}{\\ragged${side}\\strut ${tex(text, true)}\\strut}`;
  return { source, width, lines: Math.ceil((1.4 * widthOf(text)) / width) };
}

function cellOf({ text, mark }: Cell): Box {
  const line = boxOf(text);
  if (mark === "best")
    return { ...line, source: `\\textbf{${line.source}}`, width: 1.16 * line.width };
  if (mark === "level") return { ...line, source: `\\underline{${line.source}}` };
  const box = line.width > NAME_WIDTH ? paragraph(text, NAME_WIDTH, "right", "t") : line;
  const source = `$\\triangleright$~\\textit{${box.source}}`;
  return mark === "own" ? { ...box, source, width: 1.1 * box.width + 8 } : box;
}

function titleOf(text: string): Box {
  const pieces = text
    .replace(/ (?=[↑↓]$)/, "\xa0")
    .split(BREAK)
    .filter(Boolean);
  const lines = [""];
  for (const piece of pieces) {
    const longer = lines[lines.length - 1] + piece;
    const fits = [...longer].length <= ([...text].length > 11 ? 11 : 8);
    if (fits || piece[0] === " " || longer === piece) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  const width = Math.max(...lines.map(widthOf));
  if (lines.length > 4 || width > TITLE_WIDTH) return paragraph(text, 100, "left", "b");
  if (lines.length === 1) return boxOf(text);
  const stack = lines.map((line) => tex(line)).join("\\\\{}");
  const source = `\\begin{tabular}[b]{@{}r@{}}${stack}\\end{tabular}`;
  return { source, width, lines: lines.length };
}

function columnOf(field: Field, words: string): Column {
  const [title, cells] = [titleOf(field.title), field.cells.map(cellOf)];
  const width = cells.reduce((most, cell) => Math.max(most, cell.width), title.width) + GAP;
  return { align: field.numeric ? "r" : words, title, cells, width };
}

/** Runs of items whose sizes fit the room; one that is too big runs alone. */
function packed<T>(items: T[], sizeOf: (item: T) => number, room: number): T[][] {
  const runs: T[][] = [[]];
  let used = 0;
  for (const item of items) {
    if (runs[runs.length - 1].length && used + sizeOf(item) > room) {
      runs.push([]);
      used = 0;
    }
    runs[runs.length - 1].push(item);
    used += sizeOf(item);
  }
  return runs;
}

function panelsOf(columns: Column[], room: number): Column[][] {
  const panels = packed(columns, ({ width }) => width, room);
  const [before = [], last] = [panels.at(-2), panels[panels.length - 1]];
  const moved = before.length > 2 && before[before.length - 1];
  if (moved && last.length === 1 && moved.width + last[0].width <= room) {
    last.unshift(...before.splice(-1));
  }
  return panels;
}

/** A leading [ or * would be taken as an argument of the rule or line break before it. */
const line = (boxes: Box[]) =>
  `${boxes.map(({ source }) => source).join(" & ")} \\\\`.replace(/^(?=[[*])/, "{}");

/** Each piece that fits a page, and its height. */
function tabulars(board: Board, room: number): [string, number][] {
  const keys = board.keys.map((field) => columnOf(field, "l"));
  const others = board.fields.map((field) => columnOf(field, "c"));
  const heights = keys[keys.length - 1].cells.map(({ lines }) => lines);
  const panels = panelsOf(others, WIDTH + GAP - sum(keys.map(({ width }) => width)));
  const head = Math.max(...[...keys, ...others].map(({ title }) => title.lines)) + 3;
  const each = room / (panels.length <= 2 ? panels.length : 1) - head;
  return packed([...heights.keys()], (row) => heights[row], each).flatMap((rows) =>
    panels.map((panel): [string, number] => {
      const columns = [...keys, ...panel];
      const lines = [
        `\\begin{tabular}{@{}${columns.map(({ align }) => align).join("")}@{}}`,
        "\\toprule",
        line(columns.map(({ title }) => title)),
        "\\midrule",
        ...rows.map((row) => line(columns.map(({ cells }) => cells[row]))),
        "\\bottomrule",
        "\\end{tabular}",
      ];
      return [lines.join("\n"), head + sum(rows.map((row) => heights[row]))];
    }),
  );
}

function floatsOf(board: Board): string[] {
  const setting = board.setting && `${shortened(board.setting)}. `;
  const caption = setting + cutShort(board.note, LONGEST_NOTE);
  const room = PAGE_LINES - 1.3 * Math.ceil(printed(caption).length / CAPTION_LETTERS);
  return packed(tabulars(board, room), ([, height]) => height, room).map((pieces, i) =>
    [
      `\\begin{table}[htbp]${i ? "\\addtocounter{table}{-1}" : ""}`,
      `\\caption[${i ? "" : "Scores"}]{${tex(i ? `${setting}Continued.` : caption, true)}}`,
      `\\smallskip\\centering\\footnotesize\\setlength{\\tabcolsep}{${GAP / 2}pt}`,
      pieces.map(([source]) => source).join("\n\\par\\medskip\n"),
      "\\end{table}\n",
    ].join("\n"),
  );
}

export function latexFile(store: Store): string {
  const text = inTableOrder(store.outcomes.value)
    .flatMap((outcome) => floatsOf(boardOf(store, outcome)))
    .map((one, i) => (i && i % MOST_WAITING_FLOATS === 0 ? `\\clearpage\n${one}` : one))
    .join("");
  return `% Needs \\usepackage{booktabs}.\n${text.includes(FOREIGN) ? DEFINITION : ""}${text}`;
}
