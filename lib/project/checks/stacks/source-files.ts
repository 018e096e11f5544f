// A project's own files, without its dependencies, its build folders and what is hidden. Every job looks at them.

import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { textIn } from './stack.ts';

const NOT_SOURCE = ['node_modules', 'venv', 'vendor', 'target', 'build', 'dist'];
/** Enough to find an entry point, and a bound on the time that a huge repository takes. */
const MAX_SEARCHED = 500;

const shallowestFirst = (paths: string[]) =>
  paths
    .map((path) => ({ path, depth: path.split('/').length }))
    .sort((a, b) => a.depth - b.depth || a.path.localeCompare(b.path))
    .map(({ path }) => path);

/** Keep slashes out of a pattern's braces: with one there, every folder is read. */
export async function filesIn(dir: string, ...patterns: string[]): Promise<string[]> {
  const ignore = NOT_SOURCE.map((name) => `**/${name}/**`);
  return shallowestFirst(await glob(patterns, { cwd: dir, ignore, followSymbolicLinks: false }));
}

/** In the folder itself, and up to two levels below it. */
export const nearTheTop = (name: string) => [name, `*/${name}`, `*/*/${name}`];

/** At any depth. A glob takes several times as long for that. A folder that can't be read is passed over. */
export async function filesEndingIn(dir: string, ending: string): Promise<string[]> {
  const found: string[] = [];
  async function search(prefix: string): Promise<void> {
    const entries = await readdir(join(dir, prefix), { withFileTypes: true }).catch(() => []);
    const own = entries.filter(({ name }) => !name.startsWith('.') && !NOT_SOURCE.includes(name));
    for (const entry of own) if (entry.isFile() && entry.name.endsWith(ending)) found.push(prefix + entry.name);
    await Promise.all(own.filter((entry) => entry.isDirectory()).map(({ name }) => search(`${prefix}${name}/`)));
  }
  await search('');
  return shallowestFirst(found);
}

export async function* sourcesOf(dir: string, paths: string[]) {
  for (const path of paths.slice(0, MAX_SEARCHED)) yield { path, text: await textIn(dir, path) };
}
