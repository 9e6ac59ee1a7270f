// Reads cases from stdin and prints what the page's charts make of each, so that
// tests/charts/test_chart_twins.py can hold it to Python's results.
import { readFileSync } from "node:fs";
import { shortNames } from "../src/ui/names";

const TWINS = {
  names: ({ names, most }) => shortNames(names, most),
};

const { twin, cases } = JSON.parse(readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(cases.map(TWINS[twin])));
