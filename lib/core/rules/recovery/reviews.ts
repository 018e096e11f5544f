// Recovery C: what follows a reviewer's findings, and the architect's word on those that come twice.

import { say } from '../../messages/index.ts';
import { paragraphs } from '../../messages/message.ts';
import { afterReview, headlineOf, isCritical, listFindings, openFindings, settleFindings } from '../findings.ts';
import type { JobResults, Reproduced, Ruled } from '../jobs.ts';
import type { Draft } from '../kind-rules.ts';
import { hasJudge } from '../run.ts';
import type { Failure, Finding } from '../state/attempt.ts';
import type { Task } from '../state/task.ts';
import { moveTask, queueAttempt, queueTurn } from '../tasks.ts';
import { isNamed } from '../test-names.ts';
import { givesVerdict } from '../variants.ts';
import { giveVerdict } from '../verification.ts';
import { hasAttemptsLeft } from './defaults.ts';
import { recordFailure, recover } from './failures.ts';
import { askForProofOrLand, takeProofGap } from './proof.ts';
import { askAboutFailure, askAboutRejection, askAboutSecurity } from './questions.ts';
import { noteFailedSnapshot } from './test-changes.ts';

export function approve(draft: Draft, task: Task): void {
  task.counters.strikes.review = 0;
  askForProofOrLand(draft, task);
}

/** The reviewer's tests are tried before its findings are acted on, since they may confirm those or add to them. */
export function takeFindings(draft: Draft, task: Task, findings: Finding[]): void {
  const { offered } = task.evidence;
  if (!offered) return foundIn(draft, task, findings);
  offered.findings = findings;
  moveTask(draft, task, 'in_progress', 'check');
}

const isShownBy = (finding: Finding, test: string) => finding.test !== undefined && isNamed(test, finding.test);

/** A failing test is a finding of its own, unless the reviewer has made one that names it. */
function withReproduced(reported: Finding[], failures: Reproduced[]): Finding[] {
  const found = failures.map(({ file, test, output, passedBefore }): Finding => {
    const own = reported.find((one) => isShownBy(one, test));
    const results = passedBefore
      ? 'passes without this work and fails with it'
      : 'fails with this work, as it does without it';
    const shown = `The reviewer's test "${test}" in ${file} ${results}.\n${output}`;
    return {
      ...{ security: false, file, line: null, fix: '', ...own, test, testFile: file },
      severity: own?.severity === 'critical' ? 'critical' : 'major',
      issue: own ? `${own.issue}\n${shown}` : shown,
      reproduced: passedBefore ? 'regression' : 'unfinished',
    };
  });
  return [...found, ...reported.filter((one) => !failures.some(({ test }) => isShownBy(one, test)))];
}

/** A test that fails binds the author like any that its work has failed: only the architect can rule it wrong. */
export function testsTried(
  draft: Draft,
  task: Task,
  { failures, added, diff, proof, snapshot }: JobResults['try_tests'],
): void {
  const { evidence, attempt } = task;
  const reported = evidence.offered?.findings ?? [];
  evidence.offered = undefined;
  if (diff !== undefined) {
    Object.assign(attempt, { diff, passed: undefined });
    evidence.addedTests = [...new Set([...(evidence.addedTests ?? []), ...added])];
  }
  evidence.proof = proof ?? evidence.proof;
  noteFailedSnapshot(task, snapshot);
  foundIn(draft, task, withReproduced(reported, failures));
}

function foundIn(draft: Draft, task: Task, reported: Finding[]): void {
  const hasArchitect = hasJudge(draft.run, task, 'judge_finding');
  task.attempt.findings = afterReview(task.attempt, reported);
  if (givesVerdict(task)) return giveVerdict(draft, task);
  const open = openFindings(task.attempt);
  // A major finding that has been through all of this lands, and stays open.
  const isSpent = ({ standing }: Finding) => standing === (hasArchitect ? 'upheld' : 'repeated');
  const unmended = open.filter((finding) => isCritical(finding) || !isSpent(finding));
  const lead = unmended.find(({ firstIssue }) => firstIssue) ?? unmended[0];
  if (!lead) return approve(draft, task);
  const failure: Failure = {
    kind: 'finding',
    summary: say.task.reviewerFound({ headline: headlineOf(lead) }),
    detail: paragraphs(listFindings(open), takeProofGap(draft, task)),
    gist: lead.firstIssue ?? lead.issue,
  };
  const isUnsafe = open.some((finding) => isCritical(finding) && finding.security);
  const isDisputed = hasArchitect && open.some(({ standing }) => standing === 'repeated');
  // The first failing test costs no retry, so that an author who disputes it is still heard.
  if (!isUnsafe && lead.reproduced && !task.evidence.wasShownFailure && hasAttemptsLeft(draft.run, task)) {
    task.evidence.wasShownFailure = true;
    recordFailure(draft, task, failure);
    return queueAttempt(draft, task);
  }
  if (!isUnsafe && !isDisputed) return recover(draft, task, failure, 'review');
  recordFailure(draft, task, failure);
  if (isUnsafe) return askAboutSecurity(draft, task, failure);
  task.counters.strikes.review += 1;
  queueTurn(draft, task, { purpose: 'judge_finding' });
}

/** Without a verdict the findings stand. */
export function findingJudged(draft: Draft, task: Task, verdict: Ruled | undefined, notes: string): void {
  if (verdict === 'APPROVED') {
    settleFindings(task.attempt, 'dismissed');
    task.notes.next = '';
    return approve(draft, task);
  }
  for (const finding of openFindings(task.attempt)) if (finding.standing === 'repeated') finding.standing = 'upheld';
  if (verdict === 'REJECTED') return askAboutRejection(draft, task, notes);
  const last = task.failures.at(-1);
  if (last && !hasAttemptsLeft(draft.run, task)) return askAboutFailure(draft, task, 'task_failed', last);
  queueAttempt(draft, task);
}
