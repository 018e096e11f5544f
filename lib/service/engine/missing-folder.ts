import { existsSync } from 'node:fs';
import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { kindOf } from '../../kinds/index.ts';
import { isRepository, projectOf } from '../../system/git/project.ts';

/** Until then a new project's folder need not be a repository, and no run has a branch. */
export const isPrepared = (run: Run) => run.base !== undefined || run.tasks.length > 0;

export const isFolderMissing = (run: Run) =>
  !existsSync(run.dir) ||
  ((kindOf(run).rules.folder !== 'created' || isPrepared(run)) && !isRepository(projectOf(run).repo));

export const folderMissing = ({ id, dir }: Run) =>
  new Problem(409, 'folder_missing', say.project.folderMissing({ dir, id }));
