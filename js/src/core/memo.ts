/** Results that are kept for as long as what they were made from. */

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
