import { nameAndUnit } from "../../src/core/figure-names";
import { placeNames } from "../../src/scatter/names";
import { shortNames } from "../../src/ui/names";

export default (_store, { shortened = [], placed = [], units = [] }) => [
  ...shortened.map(({ names, most }) => shortNames(names, most)),
  ...placed.map(({ names, points, size }) =>
    placeNames(names, points.flat(), points.slice(6, 12), size),
  ),
  ...units.map(([label, unit]) => nameAndUnit(label, unit)),
];
