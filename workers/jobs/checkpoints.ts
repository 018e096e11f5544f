import { saveWork, type Work } from '../../lib/git/saved-work.ts';
import type { Worktree } from '../../lib/git/worktree-list.ts';
import { type JobContext, ownTask } from '../../lib/jobs/context.ts';
import { readSection } from '../../lib/plans/plan-files.ts';
import { ticksIn } from '../../lib/plans/ticks.ts';
import type { Step } from '../../lib/rules/continuation/self-driving.ts';
import { sectionOf } from '../../lib/rules/task.ts';

/** The task's steps as its work has them. */
export async function stepsIn(context: JobContext, work: Work): Promise<Step[]> {
  const task = ownTask(context);
  if (task.steps.length === 0) return [];
  return ticksIn(await readSection(context.pool, work.commit, sectionOf(task)), task.steps);
}

/** Saves the work now and then while the agent runs. Changed files are what counts as progress. Returns its stop. */
export function startCheckpoints(context: JobContext, worktree: Worktree, onChange: () => void): () => Promise<void> {
  const { pollMs, stallMs, silenceMs } = context.run.settings.limits;
  let last: string | undefined;
  let saving: Promise<void> | null = null;
  const checkpoint = async () => {
    const work = await saveWork(worktree);
    if (!work || work.commit === last || work.changed.length === 0) return;
    last = work.commit;
    onChange();
    await context.custody.share();
    context.report({ advanced: true, steps: await stepsIn(context, work) });
  };
  const timer = setInterval(
    () => {
      // It fails when the agent deletes a file at the wrong moment. The next one will do.
      saving ??= checkpoint()
        .catch(() => {})
        .finally(() => {
          saving = null;
        });
    },
    Math.min(pollMs, stallMs / 4, silenceMs / 4),
  );
  return async () => {
    clearInterval(timer);
    await saving;
  };
}
