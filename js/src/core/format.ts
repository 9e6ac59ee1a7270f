/** Numbers as text. `significant` is the twin of the one in `core/units.py`. */
import { nameAndUnit } from "./figure-names";

/** A measurement times `factor` is in `unit`. */
export interface Display {
  factor: number;
  unit: string;
}

export const thousands = (digits: string | number): string =>
  String(digits).replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));

/** 63.2, 0.00412, 25,600 or 1.20e9, with a true minus sign. */
export function significant(value: number, digits = 3): string {
  if (Number.isNaN(value)) return "–";
  if (value === 0) return "0";
  const sign = value < 0 ? "−" : "";
  if (!Number.isFinite(value)) return `${sign}∞`;
  const scientific = Math.abs(value).toExponential(digits - 1);
  const [mantissa, exponent] = scientific.split("e");
  const power = Number(exponent);
  if (power <= -5 || power >= 9) return `${sign}${mantissa}e${String(power).replace("-", "−")}`;
  return sign + thousands(Number(scientific).toFixed(Math.max(0, digits - 1 - power)));
}

/** The same without the zeros that end a fraction. */
export const trimmed = (value: number, digits: number): string =>
  significant(value, digits).replace(/(\.\d*?[1-9])0+(?=e|$)|\.0+(?=e|$)/, "$1");

/** A number as someone would have typed it. */
export const exactly = (value: number): string => trimmed(value, 12);

export const measurement = (value: number, { factor, unit }: Display): string =>
  `${significant(value * factor)} ${unit}`.trimEnd();

export function titled(label: string, given: string): string {
  const [name, unit] = nameAndUnit(label, given);
  return unit ? `${name} (${unit})` : name;
}

/** A share as a whole percentage that never rounds to all or nothing. */
export function percent(share: number): string {
  const whole = Math.round(share * 100);
  if (whole === 0 && share > 1e-9) return "<1 %";
  return whole === 100 && share < 1 - 1e-9 ? ">99 %" : `${whole} %`;
}

/** The same for running text, where a line must not break before the sign. */
export const percentInText = (share: number): string => percent(share).replace(" ", "\u00a0");

export const decimals = (value: number, places = 3): string =>
  Number.isNaN(value) ? "–" : value.toFixed(places).replace("-", "−");

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${thousands(count)} ${count === 1 ? noun : plural}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
