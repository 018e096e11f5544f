// A worker's own repository for a run whose folder is on another machine.

import { existsSync } from 'node:fs';
import { mkdir, readdir, realpath, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { orMissing } from '../../core/messages/problem.ts';
import type { SavedEdits } from '../../core/rules/jobs.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { removeServiceData } from '../../project/checks/environment/services/start.ts';
import { saveEdits } from '../../system/git/edits.ts';
import { git } from '../../system/git/git.ts';
import { excludeOwnFiles } from '../../system/git/repository.ts';
import { registered } from '../../system/git/worktree-list.ts';
import { type Pool, poolOf } from '../../system/git/worktrees.ts';
import { withFileLock } from '../../system/machine/file-lock.ts';
import { inside } from '../../system/machine/inside.ts';
import { flush } from '../../system/machine/power.ts';
import { removeTree } from '../../system/machine/remove-tree.ts';
import { workArea } from '../../system/machine/work-folder.ts';

/** This folder holds the run's worktrees on this machine too. */
const mirrorFolder = (home: string, id: string) => join(workArea(home, 'mirrors'), id);
const repositoryOf = (home: string, id: string) => join(mirrorFolder(home, id), 'repository');
const editsFolder = (home: string, id: string) => join(home, 'edits', id);

const readyMark = (repo: string) => join(repo, '.git/zeus-ready');

export const mirrorPool = (home: string, run: Run): Pool => ({
  ...poolOf(mirrorFolder(home, run.id), run),
  lastingFolder: editsFolder(home, run.id),
});

/** The run as a job on this machine sees it: with the mirror for its folder, and this machine's own browser. */
export function mirrored(home: string, run: Run): Run {
  const dir = join(repositoryOf(home, run.id), run.subfolder ?? '');
  return { ...run, dir, settings: { ...run.settings, chromium: undefined } };
}

/** Its only files are the documents that agents are shown, by their paths from the project's folder. */
export function openMirror(repo: string, subfolder: string, documents: Record<string, string>): Promise<void> {
  return withFileLock(`${repo}.lock`, async () => {
    const ready = readyMark(repo);
    if (!existsSync(ready)) {
      await removeTree(repo);
      await mkdir(join(repo, subfolder), { recursive: true, mode: 0o700 });
      await git(await realpath(repo), ['init', '--quiet', '--template=', '--initial-branch=none']);
      await excludeOwnFiles(repo);
      await flush(...['HEAD', 'config', 'info/exclude'].map((name) => join(repo, '.git', name)));
      await writeFile(ready, '');
    }
    for (const [name, text] of Object.entries(documents)) {
      const path = await inside(repo, subfolder, name);
      await mkdir(dirname(path), { recursive: true });
      await writeFileAtomic(path, text, { fsync: false });
    }
  });
}

export const mirroredRuns = async (home: string) => (await readdir(workArea(home, 'mirrors')).catch(orMissing)) ?? [];

/** Edits by hand in its worktrees are copied out first, and told to `onEdits`. */
export async function removeMirror(home: string, id: string, onEdits: (edits: SavedEdits) => Promise<unknown>) {
  const keeper = { repo: repositoryOf(home, id), lastingFolder: editsFolder(home, id) };
  const worktrees = existsSync(readyMark(keeper.repo)) ? await registered(keeper.repo) : [];
  for (const worktree of worktrees) for (const edits of await saveEdits(keeper, worktree)) await onEdits(edits);
  await removeServiceData(id);
  await removeTree(mirrorFolder(home, id));
}
