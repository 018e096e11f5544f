import { commitOf } from '../../core/rules/outcome.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Task } from '../../core/rules/state/task.ts';
import { workOf } from '../../core/rules/task.ts';
import { findCommit } from './git.ts';
import { projectOf } from './project.ts';
import { rangeDiff } from './range-diff.ts';
import { trackingRefsOf, workRef, workRefsOf } from './refs.ts';

/** What a page can show with ease. The largest files, which are mostly generated, are only named. */
const LIMITS = { lines: 10_000, fileLines: 3000, fileLength: 300_000, files: 300 };

export async function taskDiff(run: Run, task: Task): Promise<{ diff: string; omitted: string[] }> {
  const { repo } = projectOf(run);
  const ref = workRef(run, workOf(task));
  const isOnRemote = run.settings.remote && !run.closed;
  const commit = await findCommit(
    repo,
    commitOf(task) ?? (isOnRemote ? ref.replace(workRefsOf(run), `${trackingRefsOf(run)}/work`) : ref),
  );
  if (!commit || !(await findCommit(repo, `${commit}^`))) return { diff: '', omitted: [] };
  const files = await rangeDiff(repo, [`${commit}^`, commit], LIMITS);
  return {
    diff: files.map(({ diff }) => diff ?? '').join(''),
    omitted: files.flatMap(({ path, diff }) => (diff === null ? path : [])),
  };
}
