/** Results that are kept: for as long as what they were made from, or up to a number. */

export function once<Owner extends object, T>(make: (owner: Owner) => T): (owner: Owner) => T {
  const last = lastBy<Owner, T>();
  return (owner) => last(owner, "", () => make(owner));
}

/** For each owner and `topic`, the last result of `make`, while it is asked for by the same key. */
export function lastBy<Owner extends object, T>() {
  const known = new WeakMap<Owner, Record<string, [string, T]>>();
  return (owner: Owner, key: string, make: () => T, topic = ""): T => {
    const last = known.get(owner) ?? {};
    known.set(owner, last);
    if (last[topic]?.[0] !== key) last[topic] = [key, make()];
    return last[topic][1];
  };
}

/** The same for shares that differ only by rounding. */
export const keyOf = (shares: number[]): string => shares.map((s) => s.toPrecision(14)).join();

const MOST_PER_SHELF = 256;

/** A cache of bounded size, with a shelf for each kind of thing that it holds. */
export function memory<T>(): (kind: unknown, key: string, make: () => T) => T {
  const shelves = new Map<unknown, Map<string, T>>();
  return (kind, key, make) => {
    const shelf = shelves.get(kind) ?? new Map<string, T>();
    const known = shelf.get(key);
    if (known !== undefined) return known;
    if (shelf.size >= MOST_PER_SHELF) shelf.clear();
    const made = make();
    shelves.set(kind, shelf.set(key, made));
    return made;
  };
}
