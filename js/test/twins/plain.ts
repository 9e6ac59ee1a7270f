import { frontOf } from "../../src/analysis/pareto";
import { significant } from "../../src/core/format";
import type { Store } from "../../src/store/store";

export default (store: Store, numbers: number[]) => {
  const [{ rows, columns }] = store.shown.value;
  const [x, y] = columns.map(
    ({ sign, values }) =>
      (row: number) =>
        sign * values[row],
  );
  return {
    front: frontOf([...rows.keys()], x, y),
    texts: numbers.map((value) => [2, 3].map((digits) => significant(value, digits))),
  };
};
