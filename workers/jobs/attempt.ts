import type { JobResults } from '../../lib/rules/jobs.ts';
import type { Run, Task } from '../../lib/rules/run.ts';
import { buildPrompt, type Surroundings } from '../../lib/workflows/build/prompt.ts';
import { mayChange } from '../../lib/workflows/build/scope.ts';
import { setUp } from '../../lib/workspace/checks.ts';
import { findCommit, git, tipOf } from '../../lib/workspace/git.ts';
import { codeFiles, readPlanFiles } from '../../lib/workspace/plan-files.ts';
import { workRef } from '../../lib/workspace/refs.ts';
import {
  beginWork,
  finishWork,
  rescueWork,
  restoreWork,
  saveWork,
  setWorkAside,
} from '../../lib/workspace/saved-work.ts';
import type { Worktree } from '../../lib/workspace/worktree-list.ts';
import { withWorktree } from '../../lib/workspace/worktrees.ts';
import { checkContext, type JobContext, ownTask } from '../job-context.ts';
import { judgeWork } from './judge-work.ts';
import { takeTurn } from './turn.ts';

const CHECKPOINT_EVERY_MS = 30_000;
const DIFF_IN_PROMPT = 20_000;

/** Has the agent work on a task in a worktree, starting from the task's earlier work, and saves what it did. */
export async function attempt(context: JobContext): Promise<JobResults['attempt']> {
  const { run, pool, signal } = context;
  const task = ownTask(context);
  const ref = workRef(run, task.key);
  await rescueWork(run.dir, ref, signal);
  const setAside = task.failures.at(-1)?.kind === 'conflict' ? await setConflictAside(run, task, ref) : null;
  const tip = await tipOf(run.dir, run.branch);

  return withWorktree(pool, 'agent', tip, async (worktree) => {
    const resumed = await restoreWork(worktree, ref);
    // A failed install is left for the agent to find, since mending it may be the task.
    if (task.role !== 'planner') await setUp(worktree, checkContext(context));
    const [plan, files] = [await readPlanFiles(run.dir, tip, task.key), await codeFiles(run.dir, tip)];
    const prompt = buildPrompt(run, task, { plan, files, resumed, setAside });

    await beginWork(worktree, ref);
    const stopCheckpoints = startCheckpoints(context, worktree);
    const [turn] = await Promise.allSettled([takeTurn(context, task.role, prompt, worktree.path)]);
    await stopCheckpoints();
    const work = await finishWork(worktree, (path) => mayChange(run, task, path));
    if (turn.status === 'rejected') throw turn.reason;
    if (!work) throw new Error(`The worktree ${worktree.path} disappeared during the attempt.`);

    const hasWork = work.changed.length > 0;
    if (!hasWork) await git(run.dir, ['update-ref', '-d', ref]);
    return { failure: turn.value ?? (await judgeWork(context, task, work, worktree)), hasWork };
  });
}

async function setConflictAside(run: Run, task: Task, ref: string): Promise<Surroundings['setAside']> {
  const aside = `${ref}.conflict-${task.failures.length}`;
  await setWorkAside(run.dir, ref, aside);
  if (!(await findCommit(run.dir, aside))) return null;
  return {
    ref: aside,
    diff: (await git(run.dir, ['diff', '--no-ext-diff', '--no-color', `${aside}^`, aside])).slice(0, DIFF_IN_PROMPT),
  };
}

/** Saves the work now and then while the agent runs. Changed files are what counts as progress. */
function startCheckpoints({ run, report }: JobContext, worktree: Worktree): () => Promise<void> {
  let last: string | undefined;
  let saving = Promise.resolve();
  const checkpoint = async () => {
    // It fails when the agent deletes a file at the wrong moment. The next one will do.
    const work = await saveWork(worktree).catch(() => null);
    if (work && work.commit !== last && work.changed.length > 0) report({ advanced: true });
    last = work?.commit ?? last;
  };
  const timer = setInterval(
    () => {
      saving = saving.then(checkpoint);
    },
    Math.min(CHECKPOINT_EVERY_MS, run.settings.limits.stallMs / 4),
  );
  return () => {
    clearInterval(timer);
    return saving;
  };
}
