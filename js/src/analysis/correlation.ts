/** Pearson's r on the rows that have both values. The twin of `analysis/_correlations.py`. */

const FEWEST = 3;

/** `pairs` holds the two properties' values in each of a benchmark's environments. */
export function pearson(pairs: [Float64Array, Float64Array][]): { r: number | null; n: number } {
  let [n, meanX, meanY, xx, yy, xy] = [0, 0, 0, 0, 0, 0];
  for (const [xs, ys] of pairs) {
    for (let row = 0; row < xs.length; row++) {
      if (Number.isNaN(xs[row]) || Number.isNaN(ys[row])) continue;
      const dx = xs[row] - meanX;
      const dy = ys[row] - meanY;
      meanX += dx / ++n;
      meanY += dy / n;
      xx += dx * (xs[row] - meanX);
      yy += dy * (ys[row] - meanY);
      xy += dx * (ys[row] - meanY);
    }
  }
  const r = xy / Math.sqrt(xx) / Math.sqrt(yy);
  return { r: n >= FEWEST && Number.isFinite(r) ? Math.min(Math.max(r, -1), 1) : null, n };
}
