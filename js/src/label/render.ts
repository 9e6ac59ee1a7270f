/** Facts to SVG, by the template. The twin of `label/render.py`. */

import { memory } from "../core/memo";
import { style } from "../style";
import { type Row, rowsOf, titleOf } from "./content";
import type { LabelFacts } from "./facts";
import { type Box, fill, type Part, type Slots, template } from "./template";
import { escaped, fitText, printable, textWidth } from "./text";

/** Markup, and how much height it takes or where it ends. */
type Drawn = [string, number];

interface Text {
  markup: string;
  width: number;
  height: number;
}

// A hover or a slider's move changes little of a label, so what was drawn before is kept.
const rememberedPart = memory<Drawn>();
const rememberedText = memory<Text>();

const COLOURS = { paper: "white", dark: style.unrated.ink, grey: style.unrated.fill };
const { markup } = template;
const LOOKS = Object.entries(markup.looks);

/** `metadata` is markup that goes after the title. */
export function labelSvg(facts: LabelFacts, metadata = ""): string {
  let [body, height] = drawRow([["header", { method: facts.method }]], 0);
  const head = height;
  for (const row of rowsOf(facts)) {
    const [drawn, end] = drawRow(row, height);
    body += drawn;
    height = end;
  }
  return fill(template.frame.join(""), {
    ...COLOURS,
    width: template.width,
    height,
    corner: template.corner,
    head,
    sides: height - head - template.corner,
    font: style.font,
    title: escaped(printable(titleOf(facts))),
    metadata,
    body,
  });
}

/** The parts side by side from `y` down, and where they end. */
function drawRow(row: Row, y: number): Drawn {
  const width = (template.width - 2 * template.margin) / row.length;
  let drawn = "";
  let end = y;
  row.forEach(([name, slots], column) => {
    const [body, height] = rememberedPart(name, [width, ...Object.values(slots)].join("\0"), () =>
      drawPart(template.parts[name], slots, width),
    );
    if (body) drawn += fill(markup.part, { x: template.margin + column * width, y, body });
    end = Math.max(end, y + height);
  });
  return [drawn, end];
}

function drawPart(part: Part, slots: Slots, width: number): Drawn {
  let texts = "";
  let y = part.top ?? 0;
  for (const line of part.lines ?? []) {
    const boxes: Text[] = [];
    for (const box of line.toReversed()) {
      const taken = box.beside === undefined ? 0 : Math.max(boxes[0].width, box.beside);
      boxes.unshift(textOf(box, slots, width - taken, y));
    }
    texts += boxes.map((box) => box.markup).join("");
    y += Math.max(...boxes.map((box) => box.height));
  }
  y += part.bottom ?? 0;
  const sized = { width, height: y, ...COLOURS };
  const shapes = (part.shapes ?? []).map((shape) => fill(shape, slots, sized)).join("");
  return [shapes + texts, part.overlay ? 0 : y];
}

function textOf(box: Box, slots: Slots, width: number, top: number): Text {
  if ((box.if && !slots[box.if]) || (box.unless && slots[box.unless])) {
    return { markup: "", width: 0, height: box.height };
  }
  const wordings = box.say.map((wording) => fill(wording, slots));
  const colour = fill(box.fill ?? "", slots, COLOURS);
  return rememberedText(box, [...wordings, colour, width, top].join("\0"), () =>
    drawText(box, wordings, colour, width, top),
  );
}

function drawText(box: Box, wordings: string[], colour: string, width: number, top: number): Text {
  const left = box.left ?? 0;
  const right = width - (box.right ?? 0);
  const { lines, size } = fitText(wordings, box, right - left);
  const step = size * template.leading;
  let slack = box.height - step * lines.length;
  // Start where one line would, but keep clear of what is above and below.
  if (slack < 0) slack = Math.min(box.height - step, template.padding);
  const first = top + slack / 2 + step / 2 + size * template.baseline;
  const own = { fill: colour, spacing: box.spacing ?? 0 };
  const looks = LOOKS.map(([key, look]) => (key in box ? fill(look, own) : "")).join("");
  const x = box.end ? right : left;
  const drawn = lines.map((line, i) =>
    fill(markup.text, { x, y: first + i * step, size, looks, text: escaped(line) }),
  );
  const widest = Math.max(0, ...lines.map((line) => textWidth(line, box.bold ?? false, size)));
  return { markup: drawn.join(""), width: widest, height: slack + step * lines.length };
}
