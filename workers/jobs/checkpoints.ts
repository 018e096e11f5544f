import { readFile } from 'node:fs/promises';
import type { Step } from '../../lib/core/rules/continuation/self-driving.ts';
import { sectionOf } from '../../lib/core/rules/task.ts';
import { readSection } from '../../lib/project/plans/plan-files.ts';
import { ticksIn } from '../../lib/project/plans/ticks.ts';
import { type JobContext, ownTask } from '../../lib/shared/jobs/context.ts';
import { saveWork, type Work } from '../../lib/system/git/saved-work.ts';
import type { Worktree } from '../../lib/system/git/worktree-list.ts';
import { inside } from '../../lib/system/machine/inside.ts';

/** The task's steps as its work has them, or else the `section` that Zeus has put into the worktree. */
export async function stepsIn(
  context: JobContext,
  worktree: Worktree,
  work: Work,
  section: string | null,
): Promise<Step[]> {
  const task = ownTask(context);
  if (task.steps.length === 0) return [];
  if (!section) return ticksIn(await readSection(context.pool, work.commit, sectionOf(task)), task.steps);
  const text = await inside(worktree.path, section)
    .then((path) => readFile(path, 'utf8'))
    .catch(() => null);
  return text === null ? task.steps : ticksIn(text, task.steps);
}

/** Saves the work now and then while the agent runs. Changed files and ticks are progress. Returns its stop. */
export function startCheckpoints(
  context: JobContext,
  worktree: Worktree,
  stepsOf: (work: Work) => Promise<Step[]>,
  onChange: () => void,
): () => Promise<void> {
  const { pollMs, stallMs, silenceMs } = context.run.settings.limits;
  let last = JSON.stringify([null, ownTask(context).steps]);
  let saving: Promise<void> | null = null;
  const checkpoint = async () => {
    const work = await saveWork(worktree);
    if (!work) return;
    const steps = await stepsOf(work);
    const now = JSON.stringify([work.changed.length > 0 ? work.commit : null, steps]);
    if (now === last) return;
    last = now;
    onChange();
    await context.custody.share();
    context.report({ advanced: true, steps });
  };
  const timer = setInterval(
    () => {
      // A checkpoint fails when the agent deletes a file at the wrong moment. The next one will do.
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
