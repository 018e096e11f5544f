import { mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { removeTree } from './remove-tree.ts';

/** A socket's path may have about 100 bytes, which the user's own temp folder can use up. */
export const SHORT_TEMP = '/tmp';

/** A folder by its real path, which is gone afterwards. */
export async function withTempFolder<T>(
  name: string,
  use: (folder: string) => Promise<T>,
  parent = tmpdir(),
): Promise<T> {
  const folder = await realpath(await mkdtemp(join(parent, `zeus-${name}-`)));
  try {
    return await use(folder);
  } finally {
    await removeTree(folder);
  }
}
