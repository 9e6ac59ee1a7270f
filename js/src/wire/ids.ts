/**
 * How the page knows columns: "p3" is the catalog's fourth property, "g0" its first group or that
 * group's score, and "a:depth" the attribute depth. "score" and "method" are themselves.
 */
import type { Catalog } from "./types";

export const placeOf = (id: string): number => Number(id.slice(1));
export const propertyOf = ({ properties }: Catalog, id: string) => properties[placeOf(id)];
export const groupOf = ({ groups }: Catalog, id: string) => groups[placeOf(id)];
export const isAttribute = (id: string): boolean => id.startsWith("a:");
