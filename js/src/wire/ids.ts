/** The short ids of `widgets/ids.py`: "p3" is the catalog's fourth property, "g0" its first group. */
import type { Catalog } from "./types";

export const placeOf = (id: string): number => Number(id.slice(1));
export const propertyOf = ({ properties }: Catalog, id: string) => properties[placeOf(id)];
export const groupOf = ({ groups }: Catalog, id: string) => groups[placeOf(id)];
