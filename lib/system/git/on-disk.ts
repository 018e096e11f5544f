// The user's checkout as it is on disk. It is read through a copy of their index, so nothing of theirs changes.

import { join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { orMissing, Problem } from '../../core/messages/problem.ts';
import { withTempFolder } from '../machine/temp-folder.ts';
import { uncommittedIn } from './checkout.ts';
import { adminFolder } from './folders.ts';
import { commitTree, findCommit, git, gitPaths, treeOfCommit } from './git.ts';
import { copyIndex } from './index-file.ts';
import { privateFiles } from './private-files.ts';
import type { Project } from './project.ts';
import { excludeOwnFiles } from './repository.ts';
import { screen } from './screen.ts';
import { UNSTAGED } from './stage-work.ts';

/** Where git finds an index other than the user's. */
export type OwnIndex = { GIT_INDEX_FILE: string };

export const withOwnIndex = <T>(repo: string, use: (env: OwnIndex) => Promise<T>) =>
  withTempFolder('index', async (folder) => {
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    await copyIndex(join(await adminFolder(repo), 'index'), env.GIT_INDEX_FILE).catch(orMissing);
    return use(env);
  });

/** Stages all that git does not ignore, apart from files that are secret, too large, or among the patterns in `copy`. */
export async function stageDisk(
  project: Project,
  copy: string[],
  env: OwnIndex,
): Promise<{ tree: string; leftOut: string[] }> {
  const { repo } = project;
  await excludeOwnFiles(repo);
  const [unstaged, copied] = await Promise.all([gitPaths(repo, UNSTAGED, { env }), privateFiles(project, copy)]);
  const touched = [...new Set(unstaged)].filter((path) => !path.endsWith('/') && !copied.includes(path));
  // Source code stays as its author has it, although a line of it may look like a secret.
  const leftOut = (await screen(repo, 'HEAD', touched)).flatMap(({ path, rest }) => (rest ? [] : path));
  const input = touched.flatMap((path) => (leftOut.includes(path) ? [] : `${path}\0`)).join('');
  if (input) await git(repo, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { env, input });
  return { tree: await git(repo, ['write-tree'], { env }), leftOut };
}

/** `head` itself if the tree is that commit's. */
export async function commitOn(repo: string, head: string, tree: string): Promise<string> {
  const isClean = tree === (await treeOfCommit(repo, head));
  return isClean ? head : commitTree(repo, tree, [head], 'Uncommitted files');
}

/** The files on disk as a commit on `head`, which is on no branch. */
export async function commitOfDisk(project: Project, copy: string[] = []) {
  const { repo } = project;
  const head = await findCommit(repo, 'HEAD');
  if (!head) throw new Problem(422, 'no_such_base', say.git.noCommit({ repo }));
  const { tree, leftOut } = await withOwnIndex(repo, (env) => stageDisk(project, copy, env));
  return { head, tree, leftOut, commit: await commitOn(repo, head, tree) };
}

/** Of the whole checkout, apart from Zeus's own files. */
export async function uncommittedPaths(repo: string): Promise<string[]> {
  await excludeOwnFiles(repo);
  return uncommittedIn(repo, '.');
}
