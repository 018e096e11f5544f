// What a tool such as a type checker has worked out on a base. Each run of it gets a copy, and only a base's is kept.

import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { logger } from '../../machine/logger.ts';
import { plainFile } from '../../machine/plain-file.ts';
import { removeLargeTree } from '../../processes/system.ts';
import { gitPaths } from '../git.ts';
import type { Worktree } from '../worktree-list.ts';
import { copyFolders } from './shared-installs.ts';
import { CACHE_LIMIT, discard, folderOf, noteUse, type Shelf, shelve } from './shelves.ts';

const [FILES, SOURCES] = ['files', 'sources.json'];

/** The digest of each file, by its size, the second of its last change and its path. */
type Sources = Record<string, string>;

async function sourcesIn({ path: top }: Worktree, patterns: string[]): Promise<Sources> {
  const paths = await gitPaths(top, ['ls-files', '-z', '--recurse-submodules', '--', ...patterns]);
  const sources: Sources = {};
  for (const path of paths) {
    const content = plainFile(join(top, path));
    if (!content) continue;
    const second = Math.floor(statSync(join(top, path)).mtimeMs / 1000);
    sources[`${content.length} ${second} ${path}`] = createHash('sha256').update(content).digest('base64');
  }
  return sources;
}

/** A tool does not read a file again that has the size and the second that it knows. Two checkouts can share both. */
const wouldMistake = (known: Sources, sources: Sources) =>
  Object.entries(sources).some(([stamp, digest]) => stamp in known && known[stamp] !== digest);

/**
 * Its folder is beside the worktree, where no linter reads it and no agent can write.
 * `reads` are git's patterns for the files that the tool reads.
 */
export async function openToolCache(shelf: Shelf, worktree: Worktree, name: string, reads: string[]) {
  const sources = await sourcesIn(worktree, reads);
  const [item, own] = [join(folderOf(shelf), `tool-${name}`), await mkdtemp(`${worktree.path}.cache-`)];
  const folder = join(own, FILES);

  async function copyKept(): Promise<void> {
    const known: Sources = JSON.parse(await readFile(join(item, SOURCES), 'utf8'));
    if (!wouldMistake(known, sources)) await copyFolders([FILES], item, own);
  }
  if (await noteUse(item)) await copyKept().catch(() => removeLargeTree(folder));
  await mkdir(folder, { recursive: true });

  /** A run goes on without it. */
  async function keep(): Promise<void> {
    if (CACHE_LIMIT === 0) return;
    await discard(shelf.home, item);
    await shelve(shelf, `tool-${name}`, async (to) => {
      await copyFolders([FILES], own, to);
      await writeFile(join(to, SOURCES), JSON.stringify(sources));
      return true;
    }).catch((error) => logger.debug(error));
  }
  return { folder, keep, close: () => removeLargeTree(own) };
}
