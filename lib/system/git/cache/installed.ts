// What Zeus has installed in a worktree: whether it is still as the install left it, and how it moves to another path.

import { lstat, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { orMissing } from '../../../core/messages/problem.ts';
import { isInside } from '../../machine/inside.ts';
import { removeTree } from '../../machine/remove-tree.ts';
import { system } from '../../processes/system.ts';
import { literally } from '../private-files.ts';
import type { Worktree } from '../worktree-list.ts';

const NOTE = 'zeus-install-';

const BYTECODE = '__pycache__';

/** What tools write among the dependencies as they run. Inside a package, such a name is its own. */
const LEAVINGS = [
  `*/${BYTECODE}`,
  ...['.cache', '.tmp', '.vite', '.vite-temp', '.vitest'].map((name) => `*/node_modules/${name}`),
];

export interface Installed {
  fingerprint: string;
  /** The package manager's own mark. Null when the folders have come from elsewhere, and are not yet taken up. */
  state: string | null;
  /** Whether the project's install scripts must run after every checkout. */
  generates: boolean;
  /** Only such an install is passed on to other worktrees and runs. */
  isOfBase: boolean;
  /** From the top of the worktree. */
  folders: string[];
  /** How many files they hold. */
  count: number;
  expiresAt?: number;
}

export const hasExpired = ({ expiresAt = Infinity }: Installed) => Date.now() > expiresAt;

/** With the files that name the worktree's own path, as a Python environment's scripts do. */
export interface Movable extends Installed {
  place: string;
  naming: string[];
}

export const noteOf = ({ admin }: Worktree, name: string) => join(admin, NOTE + name);

const notedNames = async ({ admin }: Worktree) =>
  (await readdir(admin)).flatMap((name) => (name.startsWith(NOTE) ? name.slice(NOTE.length) : []));

export const readInstalled = async (note: string): Promise<Installed | null> =>
  readFile(note, 'utf8')
    .then(JSON.parse)
    .catch(() => null);

/** Each by its name. */
export async function installsIn(worktree: Worktree): Promise<[string, Installed][]> {
  const all = (await notedNames(worktree)).map(async (name): Promise<[string, Installed][]> => {
    const installed = await readInstalled(noteOf(worktree, name));
    return installed ? [[name, installed]] : [];
  });
  return (await Promise.all(all)).flat();
}

/** The pattern with which `git clean` leaves this folder alone, and no other of its name. */
export const onlyFolder = (folder: string) => `/${literally(folder)}`;

const fromHere = (folders: string[]) => folders.map((folder) => `./${folder}`);

/** The paths of what passes `tests`, or with `leavings` of those. */
async function find(top: string, folders: string[], tests: string[] | 'leavings'): Promise<string[]> {
  if (folders.length === 0) return [];
  const pruned = ['(', ...LEAVINGS.flatMap((path) => ['-o', '-path', path]).slice(1), ')', '-prune'];
  const wanted = tests === 'leavings' ? [] : ['-o', ...tests];
  return (await system(top, ['find', ...fromHere(folders), ...pruned, ...wanted, '-print0'])).split('\0').slice(0, -1);
}

const FILES = ['!', '-type', 'd'];

/** Of the `folders` that an install may make, those that it has made. */
export async function noteInstalled(worktree: Worktree, name: string, installed: Omit<Installed, 'count'>) {
  const isOwn = async (folder: string) =>
    (await isInside(worktree.path, folder)) &&
    (await lstat(join(worktree.path, folder)).catch(orMissing))?.isDirectory();
  const marks = await Promise.all(installed.folders.map(isOwn));
  const folders = installed.folders.filter((_, index) => marks[index]);
  // One that can't be counted, as on a system without `find`, serves its own worktree and is not passed on.
  const files = await find(worktree.path, folders, FILES).catch(() => []);
  const noted = { ...installed, folders, count: files.length };
  await writeFile(noteOf(worktree, name), JSON.stringify(noted));
  return noted;
}

/** By the time of each file's last change, which no program can set back. */
export async function isUntouched(worktree: Worktree, name: string, { folders, count }: Installed): Promise<boolean> {
  const marks = await Promise.all(folders.map((folder) => isInside(worktree.path, folder)));
  if (marks.includes(false)) return false;
  const found = [FILES, [...FILES, '-cnewer', noteOf(worktree, name)]].map((tests) =>
    find(worktree.path, folders, tests),
  );
  const [all, changed] = await Promise.all(found).catch(() => []);
  return all?.length === count && changed?.length === 0;
}

/** The end of its path, in which worktrees differ. It is plain ASCII, and so reads the same in a URL or in JSON. */
export const placeOf = ({ path }: Worktree) => path.split('/').slice(-3).join('/');

/**
 * Only the bytecode that the install itself has compiled is passed on. It saves Python seconds at each start, and Python
 * corrects the path in it.
 */
async function dropLeavings(worktree: Worktree, name: string, { folders }: Installed): Promise<void> {
  const later = ['-path', `*/${BYTECODE}*`, ...FILES, '-cnewer', noteOf(worktree, name)];
  await system(worktree.path, ['find', ...fromHere(folders), ...later, '-delete']);
  for (const leaving of await find(worktree.path, folders, 'leavings'))
    if (!leaving.endsWith(BYTECODE)) await removeTree(join(worktree.path, leaving));
}

/** Null where a link or a binary file names the worktree, and so would lead back to it. */
export async function asMovable(worktree: Worktree, name: string, installed: Installed): Promise<Movable | null> {
  const [{ path: top }, { folders }, place] = [worktree, installed, placeOf(worktree)];
  if (folders.length === 0) return null;
  await dropLeavings(worktree, name, installed);
  const grep = ['grep', '-rlF', '--null', `--exclude-dir=${BYTECODE}`, '-e', place];
  const [links, found] = await Promise.all([
    find(top, folders, ['-type', 'l', '-lname', `*${place}*`]),
    // Finding nothing is its failure too.
    system(top, [...grep, ...fromHere(folders)], (stderr) => !stderr),
  ]);
  const naming = found.split('\0').slice(0, -1);
  for (const file of naming) if ((await readFile(join(top, file))).includes(0)) return null;
  return links.length > 0 ? null : { ...installed, place, naming };
}

/** For folders that have been moved or copied into the worktree. */
export async function settle(
  worktree: Worktree,
  name: string,
  { place, naming, ...installed }: Movable,
): Promise<void> {
  for (const file of naming) {
    const path = join(worktree.path, file);
    await writeFile(path, (await readFile(path, 'latin1')).replaceAll(place, placeOf(worktree)), 'latin1');
  }
  await writeFile(noteOf(worktree, name), JSON.stringify({ ...installed, state: null }));
}
