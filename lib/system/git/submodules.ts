// A worktree gets the submodules that the user's checkout has, from the user's own copies and without the network.

import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { Halt, orMissing } from '../../core/messages/problem.ts';
import { inside } from '../machine/inside.ts';
import { removeTree } from '../machine/remove-tree.ts';
import { git, gitPaths, LITERAL, tryGit } from './git.ts';
import { isRepository } from './project.ts';
import type { Worktree } from './worktree-list.ts';

/** Beside the worktree, where no agent can write. */
export const modulesFolder = (worktree: Pick<Worktree, 'path'>) => `${worktree.path}.modules`;

const gitFolderOf = (worktree: Worktree, path: string) => join(modulesFolder(worktree), encodeURIComponent(path));
const listOf = ({ admin }: Worktree) => join(admin, 'zeus-submodules');

/** The commit that a checkout records for each of its submodules. */
async function linksIn(checkout: string): Promise<{ path: string; commit: string }[]> {
  if (!existsSync(join(checkout, '.gitmodules'))) return [];
  const { stdout } = await tryGit(checkout, [
    'config',
    '--file=.gitmodules',
    '-z',
    '--get-regexp',
    String.raw`\.path$`,
  ]);
  const paths = stdout.split('\0').flatMap((entry) => entry.split('\n').slice(1));
  const rows = paths.length > 0 ? await gitPaths(checkout, ['ls-files', '--stage', '-z', '--', ...paths], LITERAL) : [];
  return rows.flatMap((row) => {
    const [, commit, path] = /^160000 (\w+) 0\t(.*)/s.exec(row) ?? [];
    return commit && path ? [{ path, commit }] : [];
  });
}

export const hasSubmodules = async (repo: string) =>
  isRepository(repo) && (await linksIn(repo)).some(({ path }) => isRepository(join(repo, path)));

async function fill(repo: string, worktree: Worktree, within: string): Promise<string[]> {
  const filled: string[] = [];
  for (const link of await linksIn(join(worktree.path, within))) {
    const path = join(within, link.path);
    if (!isRepository(join(repo, path))) continue;
    const [target, folder] = [await inside(worktree.path, path), gitFolderOf(worktree, path)];
    if (!existsSync(join(folder, 'index'))) {
      await Promise.all([removeTree(target), removeTree(folder)]);
      await mkdir(dirname(folder), { recursive: true });
      await git(worktree.path, [
        'clone',
        '--quiet',
        '--shared',
        '--no-checkout',
        `--separate-git-dir=${folder}`,
        '--',
        join(repo, path),
        target,
      ]);
    }
    await removeTree(join(target, '.git'));
    await mkdir(target, { recursive: true });
    await writeFile(join(target, '.git'), `gitdir: ${folder}\n`);
    await removeTree(join(folder, 'index.lock'));
    if (!(await tryGit(target, ['checkout', '--force', '--detach', link.commit])).ok)
      throw new Halt(say.git.submoduleLacks({ path, commit: link.commit.slice(0, 8) }));
    await git(target, ['clean', '-ffdx']);
    filled.push(path, ...(await fill(repo, worktree, path)));
  }
  return filled;
}

export async function fillSubmodules(repo: string, worktree: Worktree): Promise<void> {
  const filled = await fill(repo, worktree, '');
  if (filled.length > 0 || existsSync(listOf(worktree))) await writeFile(listOf(worktree), filled.join('\0'));
}

export const submodulesOf = async (worktree: Worktree) =>
  (await readFile(listOf(worktree), 'utf8').catch(orMissing))?.split('\0').filter(Boolean) ?? [];

/** What has been changed in them. It belongs to other repositories, so no commit of this one can hold it. */
export async function editsInSubmodules(worktree: Worktree): Promise<string[]> {
  const edits: string[] = [];
  for (const path of (await submodulesOf(worktree)).filter((one) => existsSync(join(worktree.path, one)))) {
    const env = { GIT_DIR: gitFolderOf(worktree, path), GIT_WORK_TREE: join(worktree.path, path) };
    const files = await gitPaths(
      env.GIT_WORK_TREE,
      ['ls-files', '-z', '--modified', '--others', '--exclude-standard'],
      { env },
    );
    edits.push(...files.map((file) => join(path, file)));
  }
  return edits;
}
