import { say } from '../messages/index.ts';
import type { Message } from '../messages/message.ts';
import { checkShortfalls } from './checks.ts';
import type { Governed } from './course.ts';
import { headlineOf, isClosed, openFindings } from './findings.ts';
import { wantsPull } from './phases/publishing.ts';
import { plannedTasks, type Result, type Verdict } from './run.ts';
import type { Run } from './state/run.ts';
import type { ScenarioResult } from './state/tests.ts';

export function verdictOf(passed: number, total: number, conditionalPercent: number): Verdict {
  if (total === 0) return 'SKIPPED';
  if (passed === total) return 'PASS';
  return passed * 100 >= total * conditionalPercent ? 'CONDITIONAL' : 'FAIL';
}

export function whyNotPassed({ status, weakness }: ScenarioResult): Message {
  if (status === 'weak') return say.run.testProvesNothing({ cause: weakness ?? '' });
  if (status === 'skipped') return say.run.testSkipped;
  return status === 'missing' ? say.run.noTest : say.run.testFailed;
}

export function aboutScenario(result: ScenarioResult): Message {
  const [scenario, why] = [`${result.id} ${result.title}`.trim(), whyNotPassed(result)];
  return say.run.aboutScenario({ scenario, why });
}

/** The tasks whose code is on the branch. */
export function standingWork({ run, course }: Governed) {
  const undone = course.undoneCommits?.(run) ?? [];
  return run.tasks.filter(({ commit, rolledBack }) => commit && !rolledBack && !undone.includes(commit));
}

/** Whether the branch has anything that the user asked for. */
export const hasWorkToApply = ({ run, course }: Governed) =>
  plannedTasks(run).some(({ status }) => status === 'completed') || (course.hasOwnWork?.(run) ?? false);

/** Of a run that was taken up from its folder, git is the only record. */
function stillOpen(governed: Governed) {
  const { run } = governed;
  const known = standingWork(governed).flatMap((task) =>
    openFindings(task.attempt).map((one) => ({ key: task.key, headline: headlineOf(one) })),
  );
  const recorded = Object.entries(run.landedBefore).flatMap(([key, { openFinding: headline }]) =>
    headline && !run.tasks.some((task) => task.key === key && task.attempt.findings) ? [{ key, headline }] : [],
  );
  return [...known, ...recorded];
}

/** These are named beside the result, since the code is as the reviewer found it. */
export const closedFindingsOf = (governed: Governed) =>
  standingWork(governed).flatMap(({ key, attempt: { findings } }) =>
    (findings ?? []).filter(isClosed).map((finding) => {
      const headline = headlineOf(finding);
      return finding.standing === 'overruled'
        ? say.run.findingOverruled({ task: key, headline })
        : say.run.findingDismissed({ task: key, headline });
    }),
  );

/** Those on which the result turns. */
export const decisiveTasks = (run: Run) =>
  plannedTasks(run).filter(({ status, isOptional }) => status === 'completed' || !isOptional);

/** Everything that stands between the run and SUCCESS. */
export function shortfallsOf(governed: Governed): Message[] {
  const { run, course } = governed;
  const tasks = decisiveTasks(run);
  const { verdict, by, passed, total, reason, scenarios } = run.tests;
  const failed = total - passed;
  return [
    ...(tasks.length === 0 && !course.isAccepted ? [say.run.noTask] : []),
    ...tasks
      .filter((task) => task.status !== 'completed')
      .map((task) => say.run.notLanded({ task: task.key, reason: task.reason ?? '' })),
    ...stillOpen(governed).map(({ key, headline }) => say.run.findingOpen({ task: key, headline })),
    ...checkShortfalls(run),
    ...(verdict === 'SKIPPED' && !course.hasNothingToTest?.(run)
      ? [say.run.testsSkipped({ reason: reason ?? '' })]
      : []),
    ...(verdict === 'CONDITIONAL' || verdict === 'FAIL'
      ? [by === 'checks' ? say.run.checksFailed({ failed, total }) : say.run.testsFailed({ failed, total })]
      : []),
    ...scenarios.flatMap((one) => (one.status === 'passed' ? [] : aboutScenario(one))),
    ...(course.shortfalls?.(run) ?? []),
    ...run.caveats,
    ...(run.notPushed ? [run.notPushed.cause] : []),
    ...(run.stopped && wantsPull(run) && !run.pushed && !run.notPushed ? [say.pull.stoppedFirst({ run: run.id })] : []),
  ];
}

export function resultOf(governed: Governed): Result {
  const { run, course } = governed;
  const tasks = decisiveTasks(run);
  // The user may like things as they were found.
  const neededNothing = tasks.length === 0 && course.isAccepted?.(run);
  if (!neededNothing && !tasks.some((task) => task.status === 'completed')) return 'FAILED';
  return shortfallsOf(governed).length === 0 ? 'SUCCESS' : 'PARTIAL';
}
