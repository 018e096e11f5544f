// What follows each kind of turn in which the reviewer or the architect gives a verdict.

import { say, word } from '../../messages/index.ts';
import { lines } from '../../messages/message.ts';
import { reviewAfter } from '../claims.ts';
import { afterReview, listFindings, settleReproduced } from '../findings.ts';
import type { Judgement, TurnResult } from '../jobs.ts';
import type { Draft } from '../kind-rules.ts';
import { rowOf } from '../roles.ts';
import type { Failure } from '../state/attempt.ts';
import type { Task } from '../state/task.ts';
import { roleOf } from '../task.ts';
import { deliver, endTask, holdTask, queueAttempt, queueTurn } from '../tasks.ts';
import { givesVerdict, specAs, variantOf } from '../variants.ts';
import { giveVerdict } from '../verification.ts';
import { recover } from './failures.ts';
import { mayReplan } from './inquiry.ts';
import { askAboutFailure, askAboutRejection } from './questions.ts';
import { approve, findingJudged, takeFindings } from './reviews.ts';
import { changeJudged } from './test-changes.ts';

export function announce(draft: Draft, task: Task, judgement: Judgement | null): void {
  const event = { type: 'verdict', task: task.key, role: roleOf(task) } as const;
  if (!judgement) draft.events.push({ ...event, verdict: 'NONE', notes: '' });
  else if ('verdict' in judgement)
    draft.events.push({ ...event, verdict: judgement.verdict, notes: judgement.notes, fault: judgement.fault });
  else {
    const { findings } = judgement;
    const verdict = findings.some(({ severity }) => severity !== 'minor') ? 'NEEDS_REVISION' : 'APPROVED';
    draft.events.push({
      ...event,
      verdict,
      notes: listFindings(findings),
    });
  }
}

export function reviewed(draft: Draft, task: Task, { judgement, failure, proof }: TurnResult): void {
  announce(draft, task, judgement);
  if (judgement && 'findings' in judgement) task.evidence.review = reviewAfter(task, judgement);
  task.evidence.proof = proof ?? task.evidence.proof;
  if (variantOf(task).afterReview === 'rank') {
    task.attempt.findings = judgement && 'findings' in judgement ? judgement.findings : null;
    return approve(draft, task);
  }
  if (!judgement) return noVerdict(draft, task, failure);
  task.counters.missingVerdicts = 0;
  if ('findings' in judgement) return takeFindings(draft, task, judgement.findings);
  if (judgement.verdict === 'APPROVED') return approve(draft, task);
  const revision: Failure = {
    kind: 'revision',
    summary: say.task.revisionWanted,
    detail: judgement.notes,
  };
  if (judgement.verdict === 'NEEDS_REVISION') return recover(draft, task, revision, 'review');
  task.turn.purpose = 'work';
  askAboutRejection(draft, task, judgement.notes);
}

/** A missing or malformed verdict is never an approval. The review is repeated, not the work. */
function noVerdict(draft: Draft, task: Task, failure: Failure | null): void {
  if (++task.counters.missingVerdicts <= draft.run.settings.limits.retries) return queueTurn(draft, task, {});
  const summary = say.task.noVerdict({ role: word(roleOf(task)) });
  if (givesVerdict(task)) return giveVerdict(draft, task);
  askAboutFailure(draft, task, 'task_failed', {
    summary,
    detail: lines(failure?.summary, failure?.detail),
  });
}

/** An inspection is a task of its own, with no work to send back. What becomes of its findings is for its kind of run. */
export function inspected(draft: Draft, task: Task, { judgement }: TurnResult): void {
  announce(draft, task, judgement);
  if (judgement && 'findings' in judgement) {
    task.attempt.findings = afterReview(task.attempt, judgement.findings);
    deliver(draft, task, '');
  } else if (++task.counters.missingVerdicts <= draft.run.settings.limits.retries) queueTurn(draft, task, {});
  else endTask(draft, task, 'failed', say.task.noVerdict({ role: word(roleOf(task)) }));
}

/** A question is a task of its own too. */
export function answered(draft: Draft, task: Task, { delivered, failure }: TurnResult): void {
  if (delivered !== undefined) deliver(draft, task, delivered);
  else if (++task.counters.missingVerdicts <= draft.run.settings.limits.retries) queueTurn(draft, task, {});
  else endTask(draft, task, 'failed', failure?.summary ?? say.task.noVerdict({ role: word(roleOf(task)) }));
}

/** A repair that was meant for the app becomes the tester's, for the scenarios that the architect names. */
function testIsWrong(draft: Draft, task: Task, notes: string, named: string[]): void {
  task.testGuard.ruling = { notes, of: null };
  settleReproduced(task.attempt, 'dismissed');
  const role = rowOf(task).becomes;
  if (!role) return queueAttempt(draft, task, 'fix_test');
  const repair = specAs(task, 'repair');
  const meant = repair?.scenarios.filter((id) => named.includes(id));
  if (repair && meant?.length) repair.scenarios = meant;
  task.role = role;
  task.title = say.task.correctTest({ scenarios: repair?.scenarios.join(', ') ?? '' });
  queueAttempt(draft, task);
}

/** The architect's answer to a failed or changed test (B), a repeated finding (C) or a blocked task. */
export function consulted(draft: Draft, task: Task, { judgement }: TurnResult): void {
  announce(draft, task, judgement);
  const { verdict, notes = '', fault, scenarios = [] } = judgement && 'verdict' in judgement ? judgement : {};
  const {
    turn: { purpose },
  } = task;
  task.turn.purpose = 'work';
  // A note that the user gave for a repair is still unread when the architect has judged its failures.
  const unread = task.attempt.number === 0 && task.notes.next;
  task.notes.next = [unread, notes && `The architect says:\n\n${notes}`].filter(Boolean).join('\n\n');
  if (purpose === 'judge_change') return changeJudged(draft, task, verdict === 'APPROVED', notes);
  if (purpose === 'judge_test' && fault !== 'test' && task.attempt.number === 0) return queueTurn(draft, task, {});
  if (purpose === 'judge_test')
    return fault === 'test' ? testIsWrong(draft, task, notes, scenarios) : queueAttempt(draft, task);
  if (purpose === 'judge_finding') return findingJudged(draft, task, verdict, notes);

  if (verdict === 'REJECTED') return askAboutRejection(draft, task, notes);
  if (verdict === 'NEEDS_REVISION' && mayReplan(draft, task)) {
    return holdTask(draft, task, {
      kind: 'plan',
      conditions: `It is blocked: ${task.attempt.blocker}\n\n${task.notes.next}`,
    });
  }
  if (verdict === 'APPROVED') queueTurn(draft, task, { cue: 'continue' });
  else holdTask(draft, task, { kind: 'blocked' });
}
