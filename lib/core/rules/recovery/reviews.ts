// Recovery C: what follows a reviewer's findings, and the architect's word on those that come twice.

import { say } from '../../messages/index.ts';
import { afterReview, headlineOf, isCritical, listFindings, openFindings, settleFindings } from '../findings.ts';
import type { Ruled } from '../jobs.ts';
import type { Draft } from '../kind-rules.ts';
import { hasJudge } from '../run.ts';
import type { Failure, Finding } from '../state/attempt.ts';
import type { Task } from '../state/task.ts';
import { moveTask, queueAttempt, queueTurn } from '../tasks.ts';
import { hasAttemptsLeft } from './defaults.ts';
import { recordFailure, recover } from './failures.ts';
import { askAboutFailure, askAboutRejection, askAboutSecurity } from './questions.ts';

export function approve(draft: Draft, task: Task): void {
  task.counters.strikes.review = 0;
  moveTask(draft, task, 'in_progress', 'land');
}

export function foundIn(draft: Draft, task: Task, reported: Finding[]): void {
  const hasArchitect = hasJudge(draft.run, task, 'judge_finding');
  task.attempt.findings = afterReview(task.attempt, reported);
  const open = openFindings(task.attempt);
  // A major finding that has been through all of this lands, and stays open.
  const isSpent = ({ standing }: Finding) => standing === (hasArchitect ? 'upheld' : 'repeated');
  const unmended = open.filter((finding) => isCritical(finding) || !isSpent(finding));
  const lead = unmended.find(({ firstIssue }) => firstIssue) ?? unmended[0];
  if (!lead) return approve(draft, task);
  const failure: Failure = {
    kind: 'finding',
    summary: say.task.reviewerFound({ headline: headlineOf(lead) }),
    detail: listFindings(open),
    gist: lead.firstIssue ?? lead.issue,
  };
  const isUnsafe = open.some((finding) => isCritical(finding) && finding.security);
  const isDisputed = hasArchitect && open.some(({ standing }) => standing === 'repeated');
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
