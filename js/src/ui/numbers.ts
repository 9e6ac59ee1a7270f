/** Numbers as people type them. A number field would drop the comma of 12,5 and read 125. */

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const COMMA_GROUPS = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const POINT_GROUPS = /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/;

/** Without this, 75.1 % would not be exactly 0.751. */
export const tidy = (value: number): number => Number(value.toPrecision(15));

function withPoint(text: string): string {
  if (PLAIN.test(text)) return text;
  if (COMMA_GROUPS.test(text)) return text.replaceAll(",", "");
  return (POINT_GROUPS.test(text) ? text.replaceAll(".", "") : text).replace(",", ".");
}

/** The number, null for an empty field, or else what to tell the user. `unit` may follow it. */
export function numberIn(typed: string, unit = ""): number | null | string {
  const bare = unit && typed.trim().endsWith(unit) ? typed.trim().slice(0, -unit.length) : typed;
  const text = bare
    .trim()
    .replace("−", "-")
    .replace(/(\d)\s(?=\d{3}(\D|$))/g, "$1");
  if (!typed.trim()) return null;
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    return `Is that ${text.replace(",", "")} or ${Number(text.replace(",", "."))}? Type it without the comma.`;
  }
  const plain = withPoint(text);
  return PLAIN.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : "Type a number.";
}
