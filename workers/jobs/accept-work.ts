import { listSpecs } from '../../lib/browser/specs/playwright.ts';
import { scenarioOf, testsOf } from '../../lib/browser/specs/scenarios.ts';
import { setUpWorkbench } from '../../lib/browser/specs/workbench.ts';
import { tryGit } from '../../lib/git/git.ts';
import type { Work } from '../../lib/git/saved-work.ts';
import type { Worktree } from '../../lib/git/worktree-list.ts';
import { type JobContext, withScratch } from '../../lib/jobs/job-context.ts';
import { changesCode, noChange } from '../../lib/jobs/no-change.ts';
import { uncoveredFeatures } from '../../lib/kinds/build/coverage.ts';
import { plannerProblems } from '../../lib/kinds/milestone/jobs/planner-problems.ts';
import { parsePlan, planDoubts } from '../../lib/plans/plan.ts';
import { readPlanFiles, readScenarios } from '../../lib/plans/plan-files.ts';
import type { TurnResult } from '../../lib/rules/jobs.ts';
import { SPECS } from '../../lib/rules/paths.ts';
import type { Task } from '../../lib/rules/task.ts';

export type Objections = Pick<TurnResult, 'failure' | 'complaint'>;

/** The agent is asked to mend both. If it does not, a problem fails the attempt, and a doubt is only reported. */
interface Flaws {
  problems: string[];
  doubts?: string[];
}

export function objectionsTo({ problems, doubts = [] }: Flaws): Objections {
  const [first] = problems;
  const text = [...problems, ...doubts].join('\n');
  return {
    failure: first ? { kind: 'invalid', summary: first.split('\n')[0] ?? '', detail: problems.join('\n') } : null,
    complaint: text ? { text } : undefined,
  };
}

const discarded = ({ dropped }: Work) =>
  dropped.length > 0 ? [`These changes were discarded: ${dropped.slice(0, 20).join(', ')}`] : [];

/** Whether the files that an agent left are what its role was to produce. What it said is not looked at. */
export async function inspectWork(
  context: JobContext,
  task: Task,
  work: Work,
  worktree: Worktree,
): Promise<Objections> {
  if (task.purpose === 'unblock') return { failure: null };
  if (task.purpose === 'merge') return objectionsTo({ problems: await conflictMarkers(context.pool.repo, work) });
  if (task.role === 'planner') return inspectPlan(context, work);
  if (task.mayBeEmpty || changesCode(context.pool, work.changed))
    return task.role === 'tester' ? objectionsTo(await specFlaws(context, task, work, worktree)) : { failure: null };
  const isMisplaced = task.role === 'tester' && !task.scenarios && work.dropped.length > 0;
  const text = [`There is no spec in ${SPECS}/.`, ...discarded(work)].join('\n');
  return { failure: noChange(work.dropped), complaint: isMisplaced ? { text } : undefined };
}

async function inspectPlan(context: JobContext, work: Work): Promise<Objections> {
  const flaws = context.run.milestone
    ? { problems: await plannerProblems(context, work.commit) }
    : await planFlaws(context, work);
  if (flaws.problems.length === 0 && work.changed.length === 0)
    flaws.problems.push('The planner left the plan as it was.');
  if (flaws.problems.length > 0) flaws.problems.push(...discarded(work));
  const objections = objectionsTo(flaws);
  // A planner that wrote nothing has nothing to correct.
  return work.changed.length + work.dropped.length > 0 ? objections : { failure: objections.failure };
}

/** A plan with a gap is better than none. The gap then rules out SUCCESS. */
async function planFlaws({ run, pool }: JobContext, { commit, changed }: Work): Promise<Flaws> {
  const files = await readPlanFiles(pool, commit);
  const { plan, problems } = parsePlan(files);
  const uncovered = run.phase === 'planning' ? uncoveredFeatures(run, plan) : [];
  const lost = (run.followUp?.scenarios ?? []).filter(({ id }) => !plan.scenarios.some((kept) => kept.id === id));
  return {
    problems: [...problems, ...lost.map(({ id }) => `The earlier scenario ${id} is gone. A follow-up keeps them all.`)],
    doubts: [
      ...(problems.length === 0 ? planDoubts(files, changed) : []),
      ...uncovered.map((feature) => `No scenario has the line "Feature: ${feature}".`),
    ],
  };
}

async function conflictMarkers(repo: string, { base, commit }: Work): Promise<string[]> {
  const { stdout } = await tryGit(repo, ['diff', '--name-only', '-G^(<{7}|>{7}) ', base, commit]);
  return stdout ? [`Conflict markers are left in ${stdout.split('\n').join(', ')}.`] : [];
}

/** Some tests are better than none. A scenario without one counts as not passed. */
async function specFlaws(context: JobContext, task: Task, work: Work, { path }: Worktree): Promise<Flaws> {
  const { run, signal } = context;
  const scenarios = await readScenarios(context.pool, work.commit);
  const { tests, errors } = await withScratch(context, async (workbench) => {
    await setUpWorkbench(context.pool, work.commit, workbench);
    return listSpecs({ cwd: path, workbench, signal, timeoutMs: run.settings.limits.checkMs });
  });
  if (errors.length > 0) return { problems: errors.map((error) => `The specs in ${SPECS}/ do not load: ${error}`) };
  if (scenarios.length === 0) return { problems: ['There are no QA scenarios.'] };
  const untested = scenarios.filter((scenario) => testsOf(scenario, tests).length === 0);
  const gaps = untested.length > 0 ? [`No test's title starts with ${untested.map(({ id }) => id).join(', ')}.`] : [];
  if (untested.length === scenarios.length) return { problems: gaps };
  if (task.scenarios) return { problems: [] };
  const strays = tests
    .filter((test) => work.changed.includes(test.file) && !scenarios.some(({ id }) => id === scenarioOf(test)))
    .map(({ titles }) => `The test "${titles.at(-1)}" names no scenario, so its result would not count.`);
  return { problems: [], doubts: [...gaps, ...strays] };
}
