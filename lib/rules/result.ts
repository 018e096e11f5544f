import { undoneCommits } from '../kinds/design/state.ts';
import { hasApprovedDrafts } from '../kinds/milestone/state.ts';
import { headlineOf, isClosed, openFindings } from './findings.ts';
import { plannedTasks, type Result, type Run, type ScenarioResult, type Verdict } from './run.ts';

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

/** The tasks whose code is on the branch. A design run can go back to before a step. */
export function standingWork({ tasks, design }: Run) {
  const undone = design ? undoneCommits(design) : [];
  return tasks.filter(({ commit, rolledBack }) => commit && !rolledBack && !undone.includes(commit));
}

/** Whether the branch has anything that the user asked for. */
export const hasWorkToApply = (run: Run) =>
  plannedTasks(run).some(({ status }) => status === 'completed') || hasApprovedDrafts(run.milestone);

/** Of a run that was taken up from its folder, git is the only record. */
function stillOpen(run: Run) {
  const known = standingWork(run).flatMap((task) =>
    openFindings(task).map((one) => ({ key: task.key, headline: headlineOf(one) })),
  );
  const recorded = Object.entries(run.landedBefore).flatMap(([key, { openFinding: headline }]) =>
    headline && !run.tasks.some((task) => task.key === key && task.findings) ? [{ key, headline }] : [],
  );
  return [...known, ...recorded];
}

/** These are named beside the result, since the code is as the reviewer found it. */
export const closedFindingsOf = (run: Run) =>
  standingWork(run).flatMap(({ key, findings }) =>
    (findings ?? []).filter(isClosed).map((finding) => {
      const who = finding.standing === 'overruled' ? 'You overruled' : 'The architect dismissed';
      return `${who} a finding in task ${key}: ${headlineOf(finding)}`;
    }),
  );

/** Everything that stands between the run and SUCCESS. */
export function shortfallsOf(run: Run): string[] {
  const tasks = plannedTasks(run);
  const { verdict, by, passed, total, reason, scenarios } = run.tests;
  return [
    ...(tasks.length === 0 && !run.design ? ['No task was carried out.'] : []),
    ...tasks
      .filter((task) => task.status !== 'completed')
      .map((task) => `Task ${task.key} did not land. ${task.reason ?? ''}`.trim()),
    ...stillOpen(run).map(({ key, headline }) => `A finding in task ${key} is still open: ${headline}`),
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

export function resultOf(run: Run): Result {
  const tasks = plannedTasks(run);
  // A page may match its design as it is found.
  const neededNothing = tasks.length === 0 && run.design?.isAccepted;
  if (!neededNothing && !tasks.some((task) => task.status === 'completed')) return 'FAILED';
  return shortfallsOf(run).length === 0 ? 'SUCCESS' : 'PARTIAL';
}
