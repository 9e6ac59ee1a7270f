/** Seeded random numbers and intervals. The twin of `analysis/_sampling.py`, with seed 0. */

/** Work that pauses at each `yield`, so that the page stays responsive. */
export type Work<T> = Generator<void, T, void>;

export const SAMPLES = 1000;
const FEWEST_SAMPLES = 100;
export const TAIL = 0.025;

/** As many samples as a budget of cells allows. The page always says how many. */
export const samplesWithin = (budget: number, cells: number): number =>
  Math.min(SAMPLES, Math.max(FEWEST_SAMPLES, Math.floor(budget / cells / 100) * 100));

function mix(seed: number): number {
  let state = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b);
  state = Math.imul(state ^ (state >>> 13), 0xc2b2ae35);
  return (state ^ (state >>> 16)) >>> 0;
}

const OFFSET = mix(1);

export const uniform = (counter: number): number =>
  (mix((Math.imul(counter, 0x9e3779b9) + OFFSET) | 0) + 0.5) / 2 ** 32;

export const normal = (counter: number): number =>
  Math.sqrt(-2 * Math.log(uniform(2 * counter))) * Math.cos(2 * Math.PI * uniform(2 * counter + 1));

/** The central 95 % of the draws. */
export function interval(draws: Float64Array): [number, number] {
  const ordered = draws.slice().sort();
  const tail = Math.floor(draws.length * TAIL);
  return [ordered[tail], ordered[draws.length - 1 - tail]];
}

/** One row's rank among the eligible, without sorting them all. */
export function rankOf(scores: Float64Array, eligible: Uint8Array, row: number): number {
  let rank = 1;
  const own = scores[row];
  for (let i = 0; i < scores.length; i++) if (scores[i] > own) rank += eligible[i];
  return rank;
}

export function finish<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
