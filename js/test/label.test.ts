// tests/label/ holds this renderer to Python's, and measures its text in a browser.
import { expect, test } from "vitest";
import { codeOf, destination } from "../src/label/link";
import { fill } from "../src/label/template";
import { fitText } from "../src/label/text";

test("a slot's text is not filled in again", () => {
  expect(fill("{a} {b}", { a: "{b} $&", b: 1 / 3 })).toBe("{b} $& 0.333");
});

test("text shrinks, then wraps, then is cut short", () => {
  const fits = [
    [20, 1],
    [10, 2],
  ];
  const fitted = (text: string) => fitText([text], { say: [], height: 24, fits }, 60);
  expect(fitted("one")).toMatchObject({ lines: ["one"], size: 20 });
  expect(fitted("one two")).toMatchObject({ lines: ["one two"], size: 10 });
  expect(fitted("one two three").lines).toEqual(["one two", "three"]);
  expect(fitted("one two three four five").lines[1]).toMatch(/^three.*…$/);
});

test("only http and https links count, and their host is the real one", () => {
  expect(destination("https://a.example@b.example/c/")).toEqual(["b.example", "/c"]);
  for (const url of [null, "", "javascript:alert(1)", "ftp://a.example", "https://a b"]) {
    expect(destination(url)).toBeNull();
  }
});

test("a QR code is encoded once", () => {
  expect(codeOf("https://example.org")).toBe(codeOf("https://example.org"));
});
