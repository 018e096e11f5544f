import { tasksHeedWords } from '../../core/rules/settings.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { kindOf } from '../../kinds/index.ts';
import type { PlanJson } from '../../shared/api/plan.ts';
import { findCommit } from '../../system/git/git.ts';
import { projectOf } from '../../system/git/project.ts';
import { folderMissing, isFolderMissing } from '../engine/missing-folder.ts';

/** A run's plan as its branch has it. */
export async function planOf(run: Run): Promise<PlanJson> {
  if (isFolderMissing(run)) throw folderMissing(run);
  const commit = await findCommit(projectOf(run).repo, `refs/heads/${run.branch}`);
  const own = commit && (await kindOf(run).views.plan?.(run, commit));
  return { commit, editable: false, takesText: tasksHeedWords(run.settings), scenarios: [], files: [], ...own };
}
