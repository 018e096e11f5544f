import { diffLines } from 'diff';

/** More edits than this take too long to follow. */
const MOST_EDITS = 2000;

/** Finds a line of a text again in a later version. Null for one that has been changed since. */
export function lineFinder(then: string, now: string): (line: number) => number | null {
  if (then === now) return (line) => line;
  const moved = new Map<number, number>();
  let [from, to] = [1, 1];
  for (const { added, removed, count } of diffLines(`${then}\n`, `${now}\n`, { maxEditLength: MOST_EDITS }) ?? []) {
    for (let index = 0; index < count && !added && !removed; index += 1) moved.set(from + index, to + index);
    if (!added) from += count;
    if (!removed) to += count;
  }
  return (line) => moved.get(line) ?? null;
}
