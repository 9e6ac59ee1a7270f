/** The settings of the selected rows, in a sentence. */
import { rowsWhere, taken } from "../core/comparison";
import { percentInText, thousands } from "../core/format";
import { extent } from "../core/indices";
import { joined } from "../leaderboard/order";
import { plain, type Quantity } from "../scatter/quantity";
import { LOGGED } from "./choice";
import type { Plot } from "./plot";

const HOW = "Drag along an axis to select the rows that pass there. Several ranges narrow it.";

function commonest(categories: string[], values: Float64Array): string {
  const uses = new Uint32Array(categories.length);
  for (const code of values) if (!Number.isNaN(code)) uses[code]++;
  const most = uses.reduce((a, b) => Math.max(a, b));
  const share = most < values.length ? ` (${percentInText(most / values.length)})` : "";
  return categories[uses.indexOf(most)] + share;
}

function phrase({ label: whole, categories }: Quantity, values: Float64Array): string {
  const label = whole.replace(LOGGED, "");
  const [low, high] = extent(values);
  if (low > high) return `no ${label}`;
  if (categories.length) return `${label} ${commonest(categories, values)}`;
  return `${label} ${[...new Set([plain(low, 3), plain(high, 3)])].join(" to ")}`;
}

export function summaryOf({ store, rulers, brushes }: Plot): string {
  const count = store.selected.value.length;
  const quantities = rulers.value.map(({ quantity }) => quantity);
  if (quantities.some(({ waiting }) => waiting))
    return "Waiting for the kernel to send attributes…";
  if (quantities.length < 2) return "Choose two axes or more.";
  if (!count) return brushes.value.size ? "No row passes through all the ranges." : HOW;
  const marks = joined([...store.marks.value.values()], Uint8Array);
  const entries = rowsWhere(marks);
  const phrases = quantities
    .filter(({ higher }) => higher === null)
    .map((own) => phrase(own, taken(joined(own.values, Float64Array), entries)));
  const selected = `${thousands(count)} of ${thousands(marks.length)} selected`;
  return phrases.length ? `${selected}: ${phrases.join("; ")}.` : `${selected}.`;
}
