import { headlineOf, isClosed, openFindings } from './findings.ts';
import { plannedTasks, type Result, type Verdict } from './run.ts';
import type { ScenarioResult } from './state/tests.ts';
import type { Governed } from './workflow.ts';

export function verdictOf(passed: number, total: number, conditionalPercent: number): Verdict {
  if (total === 0) return 'SKIPPED';
  if (passed === total) return 'PASS';
  return passed * 100 >= total * conditionalPercent ? 'CONDITIONAL' : 'FAIL';
}

export function whyNotPassed({ status, weakness }: ScenarioResult): string {
  if (status === 'weak') return `Its test proves nothing. ${weakness}`;
  if (status === 'skipped') return 'Its test was skipped, or is marked as expected to fail.';
  return status === 'missing' ? 'It has no test.' : 'Its test failed.';
}

/** The tasks whose code is on the branch. */
export function standingWork({ run, workflow }: Governed) {
  const undone = workflow.undoneCommits?.(run) ?? [];
  return run.tasks.filter(({ commit, rolledBack }) => commit && !rolledBack && !undone.includes(commit));
}

/** Whether the branch has anything that the user asked for. */
export const hasWorkToApply = ({ run, workflow }: Governed) =>
  plannedTasks(run).some(({ status }) => status === 'completed') || (workflow.hasOwnWork?.(run) ?? false);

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
      const who = finding.standing === 'overruled' ? 'You overruled' : 'The architect dismissed';
      return `${who} a finding in task ${key}: ${headlineOf(finding)}`;
    }),
  );

/** Everything that stands between the run and SUCCESS. */
export function shortfallsOf(governed: Governed): string[] {
  const { run, workflow } = governed;
  const tasks = plannedTasks(run);
  const { verdict, by, passed, total, reason, scenarios } = run.tests;
  return [
    ...(tasks.length === 0 && !workflow.isAccepted ? ['No task was carried out.'] : []),
    ...tasks
      .filter((task) => task.status !== 'completed')
      .map((task) => `Task ${task.key} did not land. ${task.reason ?? ''}`.trim()),
    ...stillOpen(governed).map(({ key, headline }) => `A finding in task ${key} is still open: ${headline}`),
    ...run.project.checks.filter((check) => !check.ok).map((check) => `The check "${check.command}" fails.`),
    ...(verdict === 'SKIPPED' ? [`Tests skipped. ${reason ?? ''}`.trim()] : []),
    ...(verdict === 'CONDITIONAL' || verdict === 'FAIL'
      ? [`${total - passed} of ${total} ${by === 'checks' ? 'checks' : 'tests'} did not pass.`]
      : []),
    ...scenarios.flatMap((one) =>
      one.status === 'passed' ? [] : `${`${one.id} ${one.title}`.trim()}: ${whyNotPassed(one)}`,
    ),
    ...run.caveats,
  ];
}

export function resultOf(governed: Governed): Result {
  const { run, workflow } = governed;
  const tasks = plannedTasks(run);
  // The user may like things as they were found.
  const neededNothing = tasks.length === 0 && workflow.isAccepted?.(run);
  if (!neededNothing && !tasks.some((task) => task.status === 'completed')) return 'FAILED';
  return shortfallsOf(governed).length === 0 ? 'SUCCESS' : 'PARTIAL';
}
