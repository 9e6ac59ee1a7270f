/** Results that are kept for as long as what they were made from. */

export function once<Owner extends object, T>(make: (owner: Owner) => T): (owner: Owner) => T {
  const last = lastBy<Owner, T>();
  return (owner) => last(owner, "", () => make(owner));
}

/** For each owner, the last result of `make`, while it is asked for by the same key. */
export function lastBy<Owner extends object, T>(): (owner: Owner, key: string, make: () => T) => T {
  const known = new WeakMap<Owner, [string, T]>();
  return (owner, key, make) => {
    let last = known.get(owner);
    if (last?.[0] !== key) {
      last = [key, make()];
      known.set(owner, last);
    }
    return last[1];
  };
}

/** The same for shares that differ only by rounding. */
export const keyOf = (shares: number[]): string => shares.map((s) => s.toPrecision(14)).join();
