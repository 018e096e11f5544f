import type { JobResults } from '../../../lib/core/rules/jobs.ts';
import { awaitsReview } from '../../../lib/core/rules/task-results.ts';
import { readChange } from '../../../lib/project/checks/proof/change.ts';
import { timesOf } from '../../../lib/project/checks/proof/quickest.ts';
import type { Workbench } from '../../../lib/project/checks/proof/trials.ts';
import { risksOf } from '../../../lib/project/checks/risks/risks.ts';
import type { Outcome } from '../../../lib/project/checks/run-check.ts';
import { filesOfChecks } from '../../../lib/project/checks/test-guard/changes.ts';
import { importFailure } from '../../../lib/project/checks/unresolved-imports.ts';
import { comparedWith } from '../../../lib/shared/jobs/check-work.ts';
import type { JobContext } from '../../../lib/shared/jobs/context.ts';
import { checkContext, ownTask } from '../../../lib/shared/jobs/context.ts';
import type { Measure } from '../../../lib/shared/jobs/measures.ts';
import type { TaskWork } from './prove-work.ts';
import { keepChecked, measureWork } from './prove-work.ts';
import { showPages } from './show-pages.ts';

/** Reads the change, and proves it unless a review follows. */
export async function examine(
  context: JobContext,
  work: TaskWork,
  bench: Workbench & { measure: Measure; results: Outcome[] },
): Promise<Pick<JobResults['check'], 'failure' | 'evidence'>> {
  const [{ repo, subfolder }, task] = [context.pool, ownTask(context)];
  const checkFiles = filesOfChecks(subfolder, bench.commands);
  const change = await readChange(repo, comparedWith(task.evidence, work.base), work.commit, checkFiles);
  const failure = await importFailure(bench.worktree.path, bench.cwd, change, checkContext(context));
  if (failure) return { failure };
  const times = timesOf(bench.results);
  const artifact = change.code.length > 0 ? await keepChecked(context, work, bench.measure, times) : undefined;
  const checked = { artifact, checkFiles, pages: await showPages(context, work) };
  if (awaitsReview(context, task))
    return { failure, evidence: { checked, risks: await risksOf(repo, work.base, work.commit, change) } };
  const proofAfter = await measureWork(context, work, checked, bench);
  return { failure, evidence: { checked, proof: await proofAfter(task.evidence.review) } };
}
