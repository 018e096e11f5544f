/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(things: T[], keyOf: (thing: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const thing of things) {
    const key = keyOf(thing);
    groups.get(key)?.push(thing) ?? groups.set(key, [thing]);
  }
  return groups;
}
