// Files that git does not track and a project can't run without, such as `.env`.

import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { parseEnv } from 'node:util';
import { orMissing } from '../../core/messages/problem.ts';
import { inside } from '../machine/inside.ts';
import { addSecretsIn } from '../machine/secrets.ts';
import { gitPaths, tryGit } from './git.ts';
import { fromTop, type Project } from './project.ts';
import { KEPT_FOLDERS, type Worktree } from './worktree-list.ts';

const COPIED_NOTE = 'zeus-copied';

export const INCLUDE_FILE = '.worktreeinclude';

/** A pattern of git's that matches this path alone. */
export const literally = (path: string) => path.replace(/[*?[\\]/g, '\\$&');

/**
 * What `.worktreeinclude` at the top of the repository lists and git ignores, as patterns from `dir`. Installs are left
 * out, since Zeus makes its own.
 */
export async function includedFiles(dir: string, top = dir): Promise<string[]> {
  if (!existsSync(join(top, '.git'))) return top === dirname(top) ? [] : includedFiles(dir, dirname(top));
  if (!existsSync(join(top, INCLUDE_FILE))) return [];
  const installs = KEPT_FOLDERS.map((name) => `:(glob,exclude)**/${name}/**`);
  const listed = await gitPaths(top, [
    'ls-files',
    '--others',
    '--ignored',
    '-z',
    `--exclude-from=${INCLUDE_FILE}`,
    '--',
    ...installs,
  ]);
  const { stdout } = await tryGit(top, ['check-ignore', '-z', '--stdin'], { input: listed.join('\0') });
  return stdout.split('\0').flatMap((path) => (path ? literally(relative(dir, join(top, path))) : []));
}

/** The untracked files that the patterns match, from the top of the repository. A folder stands for its files. */
export async function privateFiles(project: Project, patterns: string[]): Promise<string[]> {
  const literal = { ...project, subfolder: literally(project.subfolder) };
  const specs = patterns.map((pattern) => fromTop(literal, pattern)).filter((path) => !path.startsWith('../'));
  if (specs.length === 0) return [];
  const wanted = [...specs.map((spec) => `:(glob)${spec}`), ':(glob,exclude)**/node_modules/**'];
  const found = await gitPaths(project.repo, ['ls-files', '--others', '-z', '--', ...wanted]);
  return found.filter((path) => !path.endsWith('/'));
}

export async function copyPrivateFiles(project: Project, patterns: string[], { path, admin }: Worktree): Promise<void> {
  if (patterns.length === 0) return;
  const files = await privateFiles(project, patterns);
  await writeFile(join(admin, COPIED_NOTE), files.join('\0'));
  for (const file of files) {
    await mkdir(await inside(path, dirname(file)), { recursive: true });
    await rm(join(path, file), { force: true });
    await copyFile(join(project.repo, file), join(path, file)).catch(orMissing);
    if (/(^|[/.])env($|\.)/.test(file))
      addSecretsIn(parseEnv((await readFile(join(path, file), 'utf8').catch(orMissing)) ?? '') as NodeJS.Dict<string>);
  }
}

/** These are never committed, even if an agent takes them out of `.gitignore`. */
export const copiedInto = async ({ admin }: Worktree) =>
  new Set((await readFile(join(admin, COPIED_NOTE), 'utf8').catch(orMissing))?.split('\0'));
