import { listSpecs } from '../../lib/browser/specs/playwright.ts';
import { testsOf } from '../../lib/browser/specs/scenarios.ts';
import { setUpWorkbench } from '../../lib/browser/specs/workbench.ts';
import { SPECS } from '../../lib/documents/paths.ts';
import { parsePlan } from '../../lib/documents/plan.ts';
import type { Failure, Task } from '../../lib/rules/task.ts';
import { uncoveredFeatures } from '../../lib/workflows/build/coverage.ts';
import { changesCode, noChange } from '../../lib/workflows/no-change.ts';
import { tryGit } from '../../lib/workspace/git.ts';
import { readPlanFiles, readScenarios } from '../../lib/workspace/plan-files.ts';
import type { Work } from '../../lib/workspace/saved-work.ts';
import type { Worktree } from '../../lib/workspace/worktree-list.ts';
import { type JobContext, withScratch } from '../job-context.ts';
import { plannerProblems } from './milestone/planner-problems.ts';

const invalid = (problems: string[]): Failure | null =>
  problems.length === 0
    ? null
    : { kind: 'invalid', summary: problems[0]?.split('\n')[0] ?? '', detail: problems.join('\n') };

/** Whether the files that an agent left are what its role was to produce. What it said is not looked at. */
export async function workFailure(
  context: JobContext,
  task: Task,
  work: Work,
  worktree: Worktree,
): Promise<Failure | null> {
  if (task.purpose === 'unblock') return null;
  if (task.purpose === 'merge') return invalid(await conflictMarkers(context.pool.repo, work));
  if (task.role === 'planner') {
    const problems = context.run.milestone
      ? await plannerProblems(context, work.commit)
      : await planProblems(context, task, work);
    return invalid(
      problems.length === 0 && work.changed.length === 0 ? ['The planner left the plan as it was.'] : problems,
    );
  }
  if (!task.mayBeEmpty && !changesCode(context.pool, work.changed)) return noChange(work.dropped);
  return task.role === 'tester' ? invalid(await specProblems(context, task, work, worktree)) : null;
}

const isLastChance = ({ run }: JobContext, { counters }: Task) => counters.strikes.work >= run.settings.limits.retries;

/** On the last attempt a plan with a gap is better than none. The gap then rules out SUCCESS. */
async function planProblems(context: JobContext, task: Task, { commit }: Work): Promise<string[]> {
  const { run, pool } = context;
  const { plan, problems } = parsePlan(await readPlanFiles(pool, commit));
  const uncovered = isLastChance(context, task) || run.phase !== 'planning' ? [] : uncoveredFeatures(run, plan);
  const lost = (run.followUp?.scenarios ?? []).filter(({ id }) => !plan.scenarios.some((kept) => kept.id === id));
  return [
    ...problems,
    ...lost.map(({ id }) => `The earlier scenario ${id} is gone. A follow-up keeps them all.`),
    ...uncovered.map((feature) => `No scenario has the line "Feature: ${feature}".`),
  ];
}

async function conflictMarkers(repo: string, { base, commit }: Work): Promise<string[]> {
  const { stdout } = await tryGit(repo, ['diff', '--name-only', '-G^(<{7}|>{7}) ', base, commit]);
  return stdout ? [`Conflict markers are left in ${stdout.split('\n').join(', ')}.`] : [];
}

async function specProblems(context: JobContext, task: Task, work: Work, { path }: Worktree): Promise<string[]> {
  const { run, signal } = context;
  const scenarios = await readScenarios(context.pool, work.commit);
  const { tests, errors } = await withScratch(context, async (workbench) => {
    await setUpWorkbench(context.pool, work.commit, workbench);
    return listSpecs({ cwd: path, workbench, signal, timeoutMs: run.settings.limits.checkMs });
  });
  if (errors.length > 0) return errors.map((error) => `The specs in ${SPECS}/ do not load: ${error}`);
  if (scenarios.length === 0) return ['There are no QA scenarios.'];
  const untested = scenarios.filter((scenario) => testsOf(scenario, tests).length === 0);
  // On the last attempt some tests are better than none. A scenario without one counts as not passed.
  const mayLeaveSome = isLastChance(context, task) || task.scenarios;
  if (untested.length === 0 || (mayLeaveSome && untested.length < scenarios.length)) return [];
  return [`No test's title starts with ${untested.map(({ id }) => id).join(', ')}.`];
}
