import { resolve } from 'node:path';
import { readDescription } from '../../description.ts';
import { type RunOptions, startAndFollow } from '../../start.ts';

export async function run(given: string | undefined, options: RunOptions & { followUp?: boolean }): Promise<number> {
  const dir = options.dir ?? (given === undefined || options.followUp ? '.' : undefined);
  const description = given === undefined ? undefined : await readDescription(given);
  return startAndFollow({ description, dir: dir && resolve(dir), followUp: options.followUp }, options);
}
