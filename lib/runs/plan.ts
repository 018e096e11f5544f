import type { PlanJson } from '../api/plan.ts';
import { folderMissing, isFolderMissing } from '../engine/missing-folder.ts';
import { findCommit } from '../git/git.ts';
import { projectOf } from '../git/project.ts';
import { kindOf } from '../kinds/index.ts';
import { tasksHeedWords } from '../rules/settings.ts';
import type { Run } from '../rules/state/run.ts';

/** A run's plan as its branch has it. */
export async function planOf(run: Run): Promise<PlanJson> {
  if (isFolderMissing(run)) throw folderMissing(run);
  const commit = await findCommit(projectOf(run).repo, `refs/heads/${run.branch}`);
  const own = commit && (await kindOf(run).views.plan?.(run, commit));
  return { commit, editable: false, takesText: tasksHeedWords(run.settings), scenarios: [], files: [], ...own };
}
