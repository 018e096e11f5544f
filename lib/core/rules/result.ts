import { say } from '../messages/index.ts';
import type { Message } from '../messages/message.ts';
import { checkShortfalls } from './checks.ts';
import { aboutUnproved, claimsOf, unprovedClaims } from './claims.ts';
import { headlineOf, isClosed, openFindings } from './findings.ts';
import { assessmentOf, type RunWithRules } from './kind-rules.ts';
import { landingOf } from './outcome.ts';
import { playedBy, shortfallsOn } from './pages.ts';
import { wantsPull } from './phases/publishing.ts';
import { plannedTasks } from './run.ts';
import type { Run } from './state/run.ts';
import type { Result, Verdict } from './state/statuses.ts';
import type { ScenarioResult } from './state/tests.ts';
import { givesVerdict } from './variants.ts';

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

/** The tasks whose code is on the branch, as their own or as what they have judged. */
export function standingWork(subject: RunWithRules) {
  const { undoneCommits = [] } = assessmentOf(subject);
  return subject.run.tasks.filter((task) => {
    const landing = landingOf(task);
    if (givesVerdict(task)) return !task.superseded;
    return landing && !landing.rolledBack && !undoneCommits.includes(landing.commit);
  });
}

/** Whether the branch has anything that the user asked for. */
export const hasWorkToApply = (subject: RunWithRules) =>
  plannedTasks(subject.run).some((task) => task.status === 'completed' && !givesVerdict(task)) ||
  (assessmentOf(subject).hasOwnWork ?? false);

/** Of a run that was taken up from its folder, git is the only record. */
function stillOpen(subject: RunWithRules, omitsKnown: boolean) {
  const { run } = subject;
  const known = standingWork(subject).flatMap((task) =>
    openFindings(task.attempt).map((one) => ({ key: task.key, headline: headlineOf(one) })),
  );
  const recorded = Object.entries(run.landedBefore).flatMap(([key, { openFinding: headline }]) =>
    headline && !run.tasks.some((task) => task.key === key && task.attempt.findings) ? [{ key, headline }] : [],
  );
  return omitsKnown ? recorded : [...known, ...recorded];
}

/** Browser tests prove an app that Zeus builds. A run that an earlier release ended with SUCCESS keeps it. */
function unproved(subject: RunWithRules, omitsKnown: boolean): Message[] {
  const { run } = subject;
  if (run.tests.by !== 'checks' || run.result === 'SUCCESS') return [];
  const known = standingWork(subject).flatMap((task) =>
    unprovedClaims(task).map((claim) => aboutUnproved(task, claim)),
  );
  const recorded = Object.entries(run.landedBefore).flatMap(([task, { unproved: claim }]) =>
    claim && !run.tasks.some(({ key, evidence }) => key === task && evidence.proof)
      ? say.proof.landedUnproved({ task, claim })
      : [],
  );
  return omitsKnown ? recorded : [...known, ...recorded];
}

/** These are named beside the result, since no measurement stands behind them. */
export const judgedClaimsOf = (subject: RunWithRules) =>
  standingWork(subject).flatMap((task) =>
    claimsOf(task).flatMap(({ quote, isJudgement }) =>
      isJudgement ? say.proof.judged({ claim: quote ?? task.title }) : [],
    ),
  );

/** These are named beside the result, since the code is as the reviewer found it. */
export const closedFindingsOf = (subject: RunWithRules) =>
  standingWork(subject).flatMap(({ key, attempt: { findings } }) =>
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

/** Everything that stands between the run and SUCCESS. `omitsKnown`: but for its tasks' own claims and findings. */
export function shortfallsOf(subject: RunWithRules, omitsKnown = false): Message[] {
  const { run } = subject;
  const { isAccepted, hasNothingToTest, shortfalls = [], verdict: own } = assessmentOf(subject);
  if (own) return [...own.shortfalls, ...(run.notPushed ? [run.notPushed.cause] : [])];
  const tasks = decisiveTasks(run);
  const { verdict, by, passed, total, failedBefore = 0, reason, scenarios } = run.tests;
  const failed = total - passed - failedBefore;
  return [
    ...(tasks.length === 0 && isAccepted === undefined ? [say.run.noTask] : []),
    ...tasks
      .filter((task) => task.status !== 'completed')
      .map((task) => say.run.notLanded({ task: task.key, reason: task.reason ?? '' })),
    ...stillOpen(subject, omitsKnown).map(({ key, headline }) => say.run.findingOpen({ task: key, headline })),
    ...checkShortfalls(run),
    ...shortfallsOn(standingWork(subject).flatMap(playedBy)),
    ...(verdict === 'SKIPPED' ? [] : unproved(subject, omitsKnown)),
    ...(verdict === 'SKIPPED' && !hasNothingToTest ? [say.run.testsSkipped({ reason: reason ?? '' })] : []),
    ...(verdict === 'CONDITIONAL' || verdict === 'FAIL'
      ? [by === 'checks' ? say.run.checksFailed({ failed, total }) : say.run.testsFailed({ failed, total })]
      : []),
    ...scenarios.flatMap((one) => (one.status === 'passed' ? [] : aboutScenario(one))),
    ...shortfalls,
    ...run.caveats,
    ...(run.notPushed ? [run.notPushed.cause] : []),
    ...(run.stopped && wantsPull(run) && !run.pushed && !run.notPushed ? [say.pull.stoppedFirst({ run: run.id })] : []),
  ];
}

export function resultOf(subject: RunWithRules): Result {
  const { verdict } = assessmentOf(subject);
  if (verdict) return verdict.result === 'SUCCESS' && subject.run.notPushed ? 'PARTIAL' : verdict.result;
  const tasks = decisiveTasks(subject.run);
  // The user may like things as they were found.
  const neededNothing = tasks.length === 0 && assessmentOf(subject).isAccepted;
  if (!neededNothing && !tasks.some((task) => task.status === 'completed')) return 'FAILED';
  return shortfallsOf(subject).length === 0 ? 'SUCCESS' : 'PARTIAL';
}
