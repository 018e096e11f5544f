// The skeleton must serve the app before anything builds on it, and no later task may undo that.

import { frontPageFault } from '../../../apps/front-page.ts';
import { type Installed, type Start, withStarter, withStarterAt } from '../../../apps/with-app.ts';
import { tipOf } from '../../../git/git.ts';
import { appContext, type JobContext } from '../../../jobs/context.ts';
import { againIfSlept } from '../../../machine/awake.ts';
import type { NoStart } from '../../../rules/jobs.ts';
import { rowOf } from '../../../rules/roles.ts';
import { plannedTasks } from '../../../rules/run.ts';
import type { ProjectFacts } from '../../../rules/state/project.ts';
import type { Task } from '../../../rules/state/task.ts';
import type { Gated } from '../../kind.ts';
import { buildSays } from '../messages/index.ts';
import { skeletonOf } from '../skeleton.ts';
import { briefOf, buildOf } from '../state.ts';

const LOG_QUOTED = 4000;

/** Of a worktree that is in use, or of a commit. */
function whyNotServed(context: JobContext, subject: Installed | string): Promise<NoStart | null> {
  const { run } = context;
  const app = { ...appContext(context), onServer() {} };
  const within = <R>(work: (start: Start) => Promise<R>) =>
    typeof subject === 'string' ? withStarterAt(app, subject, work) : withStarter(app, subject, work);
  const tryOnce = () =>
    within((start) =>
      start<NoStart | null>(
        async ({ url, output }) => {
          const cause = await frontPageFault(url, briefOf(run)?.hasPages ?? false, run.settings.limits.appStartMs);
          return cause ? { cause, output: output(LOG_QUOTED) } : null;
        },
        (noStart) => noStart,
      ),
    );
  return againIfSlept(tryOnce, (noStart) => noStart !== null);
}

/** A follow-up, or a run that is taken up from its folder, has an app before its first task. */
export async function withServing(context: JobContext, project: ProjectFacts): Promise<ProjectFacts> {
  const { run, pool } = context;
  if (!project.start || !buildOf(run).plan?.scenarios.length) return project;
  return { ...project, serves: (await whyNotServed(context, await tipOf(pool.repo, run.branch))) === null };
}

/**
 * A plan without a brief may come from an agent that was written before skeletons had to serve. Its skeleton is told
 * once, and then lands as it is.
 */
export async function startGate(
  context: JobContext,
  tasks: Task[],
  installed: Installed,
  facts: ProjectFacts,
): Promise<Gated> {
  const { run } = context;
  const { plan } = buildOf(run);
  const passed = (serves?: boolean) => ({ failure: null, project: { ...facts, serves } });
  // The test run that follows a repair starts the app.
  if (!plan?.scenarios.length || !tasks.some((task) => rowOf(task).followsPlan)) return passed(run.project.serves);
  const skeleton = tasks.find(({ key }) => key === skeletonOf(plan));
  const isOwed = run.project.serves || (skeleton && plan.brief);
  const isBuiltOn = plannedTasks(run).some((task) => !task.commit && !tasks.includes(task));
  if (!isOwed && !(facts.start && isBuiltOn)) return passed();

  const noStart = await whyNotServed(context, installed);
  if (!noStart) return passed(true);
  const command = facts.start ?? 'start';
  const isExcused = noStart.isOfMachine || tasks.some(({ exam }) => exam.waived?.includes(command));
  if (isExcused || !(isOwed || (skeleton && !skeleton.exam.isWarned))) return passed(false);
  const summary = (run.project.serves ? buildSays.noLongerServes : buildSays.skeletonDoesNotServe)({
    cause: noStart.cause,
  });
  return { failure: { kind: 'build', summary, detail: noStart.output, checks: [command] }, isWarning: !isOwed };
}
