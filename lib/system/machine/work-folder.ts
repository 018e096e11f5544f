// Many programs treat everything below a folder whose name begins with a dot as hidden. Express, for one, refuses to
// send a file from there. So project code never runs below such a folder, although the data folder is usually one.

import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import { realPathOf } from './real-path.ts';

/** What holds a project's files: runs' worktrees, those of `zeus check`, a worker's copies, and apps with no folder given. */
export const WORK_AREAS = ['worktrees', 'checks', 'mirrors', 'projects'] as const;

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** The data folder itself or, if that is hidden, a folder beside it and so on its disk: `~/zeus-work` for `~/.zeus`. */
export function workFolder(home: string): string {
  const path = realPathOf(home) ?? home;
  const hiddenFrom = path.indexOf('/.');
  const parent = path.slice(0, hiddenFrom) || '/';
  if (hiddenFrom < 0 || !isWritable(parent)) return path;
  const names = path.slice(hiddenFrom).split(/\/\.*/).filter(Boolean);
  return join(parent, [...names, 'work'].join('-'));
}

export const workArea = (home: string, area: (typeof WORK_AREAS)[number]) => join(workFolder(home), area);
