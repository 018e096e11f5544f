import { createHash } from 'node:crypto';

export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? Number.NaN;

export const median = (values: number[]) => percentile(values, 0.5);

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** The median, then the least and the most. */
export const spread = (values: number[], digits = 2) =>
  `${median(values).toFixed(digits)} (${Math.min(...values).toFixed(digits)} to ${Math.max(...values).toFixed(digits)})`;

/** One after another. */
export async function repeat<T>(count: number, work: (index: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  while (results.length < count) results.push(await work(results.length));
  return results;
}

export async function msOf(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Numbers between 0 and 1 that a seed always repeats. */
export function seeded(seed: number): () => number {
  let thrown = 0;
  return () => (createHash('sha256').update(`${seed}/${thrown++}`).digest().readUInt32BE() + 0.5) / 2 ** 32;
}
