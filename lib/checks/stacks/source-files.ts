// A project's own files, without its dependencies, its build folders and what is hidden. Every job looks at them.

import { glob } from 'tinyglobby';
import { system } from '../../processes/system.ts';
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

/** At any depth. A folder that can't be read is passed over. */
export async function filesEndingIn(dir: string, ending: string): Promise<string[]> {
  const others = ['(', '-name', '.?*', ...NOT_SOURCE.flatMap((name) => ['-o', '-name', name]), ')', '-prune'];
  const wanted = ['-type', 'f', '-name', `*${ending}`, '-print0'];
  const found = await system(dir, ['find', '.', ...others, '-o', ...wanted], (stderr) => stderr.startsWith('find: '));
  return shallowestFirst(found.split('\0').flatMap((path) => path.slice('./'.length) || []));
}

export async function* sourcesOf(dir: string, paths: string[]) {
  for (const path of paths.slice(0, MAX_SEARCHED)) yield { path, text: await textIn(dir, path) };
}
