// Reads snapshots from stdin and prints what the browser would work out for each, so that
// tests/widgets/test_twins.py can hold it to Python's results.
import { readFileSync } from "node:fs";
import { across } from "../src/analysis/across";
import { isNoisy, noise, scoreRange } from "../src/analysis/noise";
import { dominator } from "../src/analysis/pareto";
import { rankIntervals, winShares } from "../src/analysis/robustness";
import { finish } from "../src/analysis/sampling";
import { reigns } from "../src/analysis/tipping";
import { upset } from "../src/analysis/upset";
import { groupsOf } from "../src/core/comparison";
import { Outcome } from "../src/core/outcome";
import { Store } from "../src/store/store";

const bytes = (base64: string) =>
  new DataView(Uint8Array.from(Buffer.from(base64, "base64")).buffer);

function scored(outcome: Outcome) {
  const { comparison, standing } = outcome;
  return Array.from(comparison.rows, (position, row) => ({
    position,
    score: outcome.score().values[row],
    grade: outcome.score().grade(row),
    rank: standing.rank[row],
    indices: Object.fromEntries(
      comparison.columns.map((c) => [c.property.name.text, c.index[row]]),
    ),
    grades: Object.fromEntries(
      comparison.columns.map((c) => [c.property.name.text, outcome.index(c).grade(row)]),
    ),
    groups: Object.fromEntries(
      groupsOf(comparison).map((g) => [
        g,
        [outcome.score(`g${g}`).values[row], outcome.score(`g${g}`).grade(row)],
      ]),
    ),
  }));
}

function analysed(outcome: Outcome, groups: number) {
  const { comparison } = outcome;
  const rows = [...comparison.rows.keys()];
  const drawn = [false, true].map((near) => ({ outcome, groups, near }));
  const changed = finish(upset(outcome));
  return {
    wins: drawn.map((drawing) => [...finish(winShares(drawing))]),
    ranks: finish(rankIntervals(drawn[0], rows)),
    front: rows.map((row) => dominator(outcome, row) < 0),
    ranges: rows.map((row) => scoreRange(outcome, row)),
    reigns: finish(reigns(outcome, "g0")).map(({ from, row }) => [from, comparison.method(row)]),
    noise: isNoisy(outcome) ? Object.fromEntries(finish(noise(outcome)).intervals) : null,
    without: changed && comparison.method(changed.without),
  };
}

const answers = JSON.parse(readFileSync(0, "utf8")).map((stored) => {
  const snapshot = { ...stored, blocks: bytes(stored.blocks), selection: bytes(stored.selection) };
  const store = new Store(snapshot, { specs: {}, colours: {} });
  const outcomes = [...store.comparisons.value.values()].map(
    (own) => new Outcome(own, store.rules.value),
  );
  if (!stored.analyse) return outcomes.flatMap(scored);
  const standings = finish(across(outcomes)).map(({ entries: _, ...standing }) => standing);
  return { ...analysed(outcomes[0], stored.catalog.groups.length), standings };
});
process.stdout.write(JSON.stringify(answers));
