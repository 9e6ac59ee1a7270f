/** The tail probabilities that Python gets from SciPy. */

const STEPS = 5000;

/** Stirling's series, after moving the argument up to where it is exact enough. */
function logGamma(x: number): number {
  if (x < 15) return logGamma(x + 1) - Math.log(x);
  const inverse = 1 / (x * x);
  const series = (1 / 12 - inverse * (1 / 360 - inverse * (1 / 1260 - inverse / 1680))) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}

/** b(0) + a(1) / (b(1) + a(2) / (b(2) + …)), by Lentz's method. */
function continued(a: (k: number) => number, b: (k: number) => number): number {
  let [value, upper, lower] = [b(0), b(0), 0];
  for (let k = 1; k < STEPS; k++) {
    upper = b(k) + a(k) / upper || 1e-300;
    lower = 1 / (b(k) + a(k) * lower || 1e-300);
    value *= upper * lower;
    if (Math.abs(upper * lower - 1) < 1e-15) break;
  }
  return value;
}

/** The regularised incomplete beta function; `rest` is 1 − x, given apart to keep its digits. */
function beta(x: number, rest: number, a: number, b: number): number {
  if (x <= 0) return 0;
  if (x > (a + 1) / (a + b + 2)) return 1 - beta(rest, x, b, a);
  const scale = logGamma(a + b) - logGamma(a) - logGamma(b);
  const term = (k: number) => {
    const m = k >> 1;
    return (x * (k % 2 ? -(a + m) * (a + b + m) : m * (b - m))) / ((a + k - 1) * (a + k));
  };
  return Math.exp(scale + a * Math.log(x) + b * Math.log(rest)) / a / continued(term, () => 1);
}

/** The chance that Student's t is at least this far from 0, on either side. */
export const studentTails = (t: number, freedom: number): number =>
  beta(freedom / (freedom + t * t), (t * t) / (freedom + t * t), freedom / 2, 0.5);

export function chiSquaredTail(statistic: number, freedom: number): number {
  const [x, a] = [statistic / 2, freedom / 2];
  if (x <= 0) return 1;
  const front = Math.exp(a * Math.log(x) - x - logGamma(a));
  const above = (k: number) => k * (a - k);
  if (x > a + 1) return front / continued(above, (k) => x + 2 * k + 1 - a);
  let [total, term] = [1 / a, 1 / a];
  for (let k = 1; k < STEPS && term > 1e-17 * total; k++) {
    term *= x / (a + k);
    total += term;
  }
  return 1 - front * total;
}
