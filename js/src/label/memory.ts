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
