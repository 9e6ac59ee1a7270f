import { expect, test } from "vitest";
import { leadersIn } from "../src/analysis/robustness";
import { finish, uniform } from "../src/analysis/sampling";
import { between, listed } from "../src/answer/words";
import { Column, type Comparison } from "../src/core/comparison";
import { Outcome } from "../src/core/outcome";
import { normalised, scoresOf } from "../src/core/weighing";
import { numberIn } from "../src/ui/numbers";
import { AGGREGATES, type Property } from "../src/wire/types";

test("a typed number is read with either decimal sign, and never guessed", () => {
  const typed = [
    "12,5",
    "12.5",
    "0,125",
    "1,234.5",
    "1.234,5",
    "1,000,000",
    "25 000",
    "−3",
    "1e-3",
    "30 ms",
  ];
  expect(typed.map((text) => numberIn(text, "ms"))).toEqual([
    12.5, 12.5, 0.125, 1234.5, 1234.5, 1e6, 25000, -3, 0.001, 30,
  ]);
  expect(numberIn(" ")).toBeNull();
  expect(numberIn("1,250")).toBe("Is that 1250 or 1.25? Type it without the comma.");
  for (const text of ["abc", "1,2,3", "30 s", "0x10", "1e999", "1 2", "ms"]) {
    expect(numberIn(text, "ms")).toBe("Type a number.");
  }
});

test("lists and ranges read as a person would write them", () => {
  expect([["a"], ["a", "b"], [..."abcd"], [..."abcde"]].map((names) => listed(names))).toEqual([
    "a",
    "a and b",
    "a, b, c and d",
    "a, b, c and 2 more",
  ]);
  expect(listed(["a", "b", "c"], 3, 4)).toBe("a, b, c and 1 more");
  const spans = [between(0, 0.68), between(0.3, 0.6), between(0.82, 1), between(0.501, 0.502)];
  expect(spans.join("; ")).toBe("up to 68 %; 30 to 60 %; 82 % or more; about 50 %");
});

test.each(AGGREGATES)("skipping the rows that cannot win changes no leader: %s", (aggregate) => {
  const size = 3000;
  const columns = [0, 1, 2, 3].map((j) => {
    const draw = (row: number) => uniform(4 * row + j);
    const values = Float64Array.from({ length: size }, (_, row) =>
      draw(row + size) < 0.05 ? NaN : 1 + Math.floor(draw(row) * (j ? 500 : 4)),
    );
    const property = { group: j >> 1, higher: j < 2, scale: "ratio", best: null, worst: null };
    return new Column(`p${j}`, property as Property, { factor: 1, unit: "" }, values, null);
  });
  for (const missing of ["zero", "skip"] as const) {
    const rules = {
      weights: { g0: 1, g1: 1 },
      limits: { p1: [null, 450] },
      cuts: {},
      aggregate,
      missing,
    };
    const outcome = new Outcome({ size, columns } as Comparison, rules as Outcome["rules"]);
    const leaders = finish(leadersIn(outcome));
    for (let sample = 0; sample < 20; sample++) {
      const shares = normalised(
        columns.map((_, j) => (j === sample % 5 ? 0 : uniform(-1 - 4 * sample - j))),
      );
      const scores = scoresOf(outcome.indices, shares, outcome.rules).map((score, row) =>
        outcome.eligible[row] ? score || 0 : -1,
      );
      const top = Math.max(...scores);
      expect(leaders(shares, outcome.rules).sort((a, b) => a - b)).toEqual(
        [...scores.keys()].filter((row) => scores[row] === top),
      );
    }
  }
});
