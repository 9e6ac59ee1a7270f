import { afterEach, expect, test, vi } from "vitest";
import { significant } from "../src/core/format";
import { Rated } from "../src/core/ranking";
import { positionOf, weightAt } from "../src/store/weighting";
import { Outbox } from "../src/wire/outbox";

afterEach(() => vi.useRealTimers());

test("a three-second drag sends a few messages, and the last is the final value", () => {
  vi.useFakeTimers();
  const outbox = new Outbox();
  const send = vi.fn();
  outbox.send = send;
  outbox.name = (patch) => ({ patch });
  for (let step = 1; step <= 180; step++) {
    outbox.add({ weights: { g0: step } });
    vi.advanceTimersByTime(16);
  }
  vi.runAllTimers();
  expect(send.mock.calls.length).toBeLessThanOrEqual(7);
  expect(send.mock.lastCall?.[0].patch).toEqual({ weights: { g0: 180 } });
});

test("a change stays laid over the kernel's state until the kernel confirms it", () => {
  const outbox = new Outbox();
  const send = vi.fn();
  outbox.send = send;
  outbox.name = (patch) => ({ patch });
  const pending = () => outbox.sent.value.map(({ own }) => own);
  for (const x of ["p0", "p1"]) {
    outbox.add({ x });
    outbox.flush();
  }
  const { page } = send.mock.calls[0][0];
  outbox.confirm({ [page]: 1, another: 9 });
  expect(pending()).toEqual([{ x: "p1" }]);
  outbox.confirm({ [page]: 2 });
  expect(pending()).toEqual([]);
});

test("every slider position survives the trip to a weight and back", () => {
  for (let position = 0; position <= 100; position++) {
    expect(Math.round(positionOf(weightAt(position)))).toBe(position);
  }
  expect([0, 50, 75].map((position) => weightAt(position))).toEqual([0, 1, 3]);
});

test("the order is by twelve decimals, with ties in row order and missing values left out", () => {
  const values = Float64Array.of(0.5, NaN, 1, 0.5 + 1e-12, 0, 0.5 + 1e-14);
  expect([...new Rated(values).order]).toEqual([2, 3, 0, 5, 4]);
  expect([...new Rated(values).everyRow]).toEqual([2, 3, 0, 5, 4, 1]);
});

test("numbers have three significant digits and a true minus sign", () => {
  expect([63.24, 0.004123, 25600.4, -1.2e9].map((v) => significant(v))).toEqual([
    "63.2",
    "0.00412",
    "25,600",
    "−1.20e9",
  ]);
});
