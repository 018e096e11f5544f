import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PROJECT_VIEWS } from '../documents/paths.ts';
import { orMissing } from '../problem.ts';
import { commitTree, findCommit, git, gitFolder } from './git.ts';

/** Kept out of git through `info/exclude`, which no agent's `.gitignore` can undo by leaving a line out. */
const EXCLUDED = [...PROJECT_VIEWS.map((name) => `/docs/zeus/**/${name}*`), '/.zeus/', 'node_modules/', '.DS_Store'];

export const isRepository = (dir: string) => existsSync(join(dir, '.git'));

/** Makes the folder a repository with a first commit and the run's branch. Safe to repeat. */
export async function ensureRepository(dir: string, branch: string): Promise<void> {
  await mkdir(dir, { recursive: true });
  if (!isRepository(dir) || !(await findCommit(dir, 'HEAD'))) await git(dir, ['-c', 'init.defaultBranch=main', 'init']);
  const info = join(await gitFolder(dir), 'info');
  await mkdir(info, { recursive: true });
  const listed = ((await readFile(join(info, 'exclude'), 'utf8').catch(orMissing)) ?? '').split('\n');
  const missing = EXCLUDED.filter((pattern) => !listed.includes(pattern));
  if (missing.length > 0) await appendFile(join(info, 'exclude'), `\n${missing.join('\n')}\n`);

  if (!(await findCommit(dir, 'HEAD'))) {
    // Only the folder of a resumed run can have files at this point, and they are that run's work.
    await git(dir, ['add', '--all']);
    await git(dir, [
      'update-ref',
      'HEAD',
      await commitTree(dir, await git(dir, ['write-tree']), [], 'Start the project'),
    ]);
  }
  if (!(await findCommit(dir, `refs/heads/${branch}`))) await git(dir, ['branch', '--no-track', branch, 'HEAD']);
}

export async function freeBranchName(dir: string, name: string): Promise<string> {
  for (let number = 1; ; number += 1) {
    const branch = number === 1 ? `zeus/${name}` : `zeus/${name}-${number}`;
    if (!isRepository(dir) || !(await findCommit(dir, `refs/heads/${branch}`))) return branch;
  }
}
