/** The rows behind the star chart, as `charts/_star.py` makes them. */
import { textWidth } from "../label/text";
import { shortNames } from "../ui/names";

const RINGS = [0.25, 0.5, 0.75, 1];
/** With more properties than this, their names run along the spokes. */
export const UPRIGHT = 12;

export type Point = { x: number; y: number };

function radial(length: number, spoke: number, count: number): Point {
  const angle = (2 * Math.PI * spoke) / count;
  return { x: length * Math.sin(angle), y: length * Math.cos(angle) };
}

const barHeight = (spoke: number) => 0.8 - spoke;

/** A polygon from -1 to 1; under three properties, a bar for each. A `tip` stands for an index. */
export function shapeRows(method: string, place: number, labels: string[], indices: number[]) {
  return indices.flatMap((index, spoke) => {
    const known = Number.isNaN(index) ? null : index;
    const tip = { method, place, property: labels[spoke], index: known, tip: true };
    if (indices.length >= 3)
      return { ...tip, ...radial(index || 0, spoke, indices.length), line: 0, order: spoke };
    const bar = { ...tip, y: barHeight(spoke) - 0.15 - 0.09 * (place % 8), line: spoke };
    return [
      { ...bar, x: -1, order: 0, tip: false },
      { ...bar, x: 2 * (index || 0) - 1, order: 1 },
    ];
  });
}

export function guideRows(count: number) {
  const spokes = [...Array(count).keys()];
  const rows =
    count < 3
      ? [0, ...RINGS].flatMap((ring, line) => [-1, 1].map((y) => ({ x: 2 * ring - 1, y, line })))
      : [
          ...RINGS.flatMap((ring) =>
            spokes.map((spoke) => ({ ...radial(ring, spoke, count), line: -ring })),
          ),
          ...[0, 1].flatMap((end) => spokes.map((line) => ({ ...radial(end, line, count), line }))),
        ];
  return rows.map((row, order) => ({ ...row, order }));
}

const fits = (text: string, size: number, limit: number) => textWidth(text, false, size) <= limit;

/** Two lines, as even as the spaces allow, where one is too wide. */
function wrapped(text: string, limit: number): string[] {
  const breaks = [...text.matchAll(/[ _…](?=.)/g)].map(({ index }) => index + 1);
  if (!breaks.length || fits(text, 10, limit)) return [text];
  const [at] = breaks.sort((a, b) => Math.abs(2 * a - text.length) - Math.abs(2 * b - text.length));
  return [text.slice(0, at).trim(), text.slice(at)];
}

function spokeOf(spoke: number, count: number, radius: number, half: Point) {
  if (count < 3)
    return { x: -0.97, y: barHeight(spoke), align: "left", angle: 0, limit: 2 * radius, size: 11 };
  const { x, y } = radial(1 + (count > UPRIGHT ? 4 : 8) / radius, spoke, count);
  if (count > UPRIGHT) {
    const angle = ((spoke * 360) / count + (x < -0.01 ? 90 : 270)) % 360;
    const limit = Math.min(half.x / Math.abs(x), half.y / Math.abs(y)) - radius;
    return { x, y, align: x < -0.01 ? "right" : "left", angle, limit, size: 8 };
  }
  const align = x > 0.01 ? "left" : x < -0.01 ? "right" : "center";
  const limit = align === "center" ? Math.max(1.5 * radius, 84) : half.x - Math.abs(x) * radius;
  return { x, y, align, angle: 0, limit, size: 10 };
}

/**
 * The names at the spokes' ends, fitted to the page's room, which Python's chart need not do.
 * `radius` and `half`, from the centre to the edge of the room, are in pixels.
 */
export function spokeRows(labels: string[], radius: number, half: Point) {
  const count = labels.length;
  const spokes = labels.map((_, spoke) => spokeOf(spoke, count, radius, half));
  // Round a small star the names keep to one line, and stand further up and down to clear each other.
  const apart = 11 / (1 - Math.cos((2 * Math.PI) / count));
  const upright = count >= 3 && count <= UPRIGHT;
  const stretch = upright ? Math.max(Math.min(apart, half.y - 8) / (radius + 8), 1) : 1;
  const linesOf = (text: string, limit: number) =>
    upright && stretch === 1 ? wrapped(text, limit) : [text];
  const within = (limit: number) => (text: string) =>
    linesOf(text, limit).every((line) => fits(line, spokes[0].size, limit));
  const short = shortNames(labels, within(Math.min(...spokes.map(({ limit }) => limit))));
  return spokes.map(({ limit, ...spoke }, i) => {
    const lines = linesOf(within(limit)(labels[i]) ? labels[i] : short[i], limit);
    // Further lines hang below the first.
    const raised = lines.length > 1 && spoke.y > -0.9 ? (spoke.y > 0.9 ? 11 : 6) / radius : 0;
    return { ...spoke, text: lines.join("\n"), y: spoke.y * stretch + raised };
  });
}
