import { createHash } from 'node:crypto';

/** The same seed gives the same choices. */
export function dice(seed) {
  let thrown = 0;
  const below = (limit) => createHash('sha256').update(`${seed}/${thrown++}`).digest().readUInt32BE() % limit;
  const shuffled = (items) =>
    items
      .map((item) => [below(2 ** 32), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  return { between: (least, most) => least + below(most - least + 1), shuffled };
}
