// What every kind of run makes of the project's own checks.

import { say } from '../../messages/index.ts';
import type { Message } from '../../messages/message.ts';
import { standingOf, workingChecks } from '../checks.ts';
import { beginPhase, endPhase, recordError } from '../draft.ts';
import type { Draft } from '../kind-rules.ts';
import { verdictOf } from '../result.ts';
import type { ProjectFacts } from '../state/project.ts';
import { dropTestResults } from './report.ts';

/** The checks as they stood before the first task. */
export function takeBaseline(draft: Draft, project: ProjectFacts): void {
  draft.run.project = project;
  for (const { command } of project.checks.filter(({ ok }) => !ok))
    recordError(draft, 'STEP_SKIP', say.run.brokenBefore({ command }));
}

/** An old failure is no task's, so its check does not lower the verdict as long as it shows no new one. */
export function scoreChecks(draft: Draft): void {
  const standings = workingChecks(draft.run).map((check) => standingOf(draft.run, check));
  const count = (wanted: string) => standings.filter((standing) => standing === wanted).length;
  draft.run.tests.by = 'checks';
  score(draft, count('passed'), standings.length, count('old'));
}

export function score({ run, events }: Draft, passed: number, total: number, failedBefore = 0): void {
  const verdict = verdictOf(passed + failedBefore, total, run.settings.limits.conditionalPercent);
  Object.assign(run.tests, { passed, total, failedBefore, verdict, reason: null });
  events.push({ type: 'tests', by: run.tests.by, passed, total, healerLoops: run.tests.healerLoops });
}

/** The testing phase of a run without browser tests: the last landing's checks stand in for them. */
export function judgeByChecks(draft: Draft, whyNone: Message): void {
  const { run } = draft;
  run.tests.by = 'checks';
  // In the user's own repository, the user has chosen what counts as a check.
  const hasProof = workingChecks(run).some(({ provesLittle }) => !provesLittle || draft.rules.folder !== 'created');
  if (!hasProof) return skipTests(draft, whyNone);
  scoreChecks(draft);
  endPhase(draft, 'completed');
  beginPhase(draft, 'report');
}

export function skipTests(draft: Draft, reason: Message): void {
  dropTestResults(draft, reason);
  recordError(draft, 'PHASE_SKIP', say.run.testsSkipped({ reason }));
  endPhase(draft, 'skipped');
  beginPhase(draft, 'report');
}
