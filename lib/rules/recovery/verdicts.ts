// What follows each kind of turn in which the reviewer or the architect gives a verdict.

import type { Draft } from '../draft.ts';
import type { Judgement, TurnResult } from '../jobs.ts';
import { type Failure, type Finding, roleOf, type Task } from '../task.ts';
import { holdTask, moveTask, queueAttempt, queueTurn } from '../tasks.ts';
import { changeJudged } from './exam.ts';
import { recordFailure, recover } from './failures.ts';
import { askAboutFailure, askAboutRejection, askAboutSecurity, mayReplan } from './questions.ts';

export function describeFinding({ file, line, issue, fix }: Finding): string {
  const place = file ? `${file}${line ? `:${line}` : ''}: ` : '';
  return `${place}${issue}${fix ? `\nProposed fix: ${fix}` : ''}`;
}

function announce(draft: Draft, task: Task, judgement: Judgement | null): void {
  const event = { type: 'verdict', task: task.key, role: roleOf(task) } as const;
  if (!judgement) draft.events.push({ ...event, verdict: 'NONE', notes: '' });
  else if ('verdict' in judgement) draft.events.push({ ...event, verdict: judgement.verdict, notes: judgement.notes });
  else {
    const { findings } = judgement;
    const verdict = findings.some(({ severity }) => severity === 'critical') ? 'NEEDS_REVISION' : 'APPROVED';
    draft.events.push({
      ...event,
      verdict,
      notes: findings.map((one) => `[${one.severity}] ${describeFinding(one)}`).join('\n\n'),
    });
  }
}

function approve(draft: Draft, task: Task): void {
  task.counters.strikes.review = 0;
  moveTask(draft, task, 'in_progress', 'land');
}

export function reviewed(draft: Draft, task: Task, { judgement, failure }: TurnResult): void {
  announce(draft, task, judgement);
  if (!judgement) return noVerdict(draft, task, failure);
  task.counters.missingVerdicts = 0;
  if ('findings' in judgement) return foundIn(draft, task, judgement.findings);
  if (judgement.verdict === 'APPROVED') return approve(draft, task);
  const revision: Failure = {
    kind: 'revision',
    summary: 'The architect wants the plan revised.',
    detail: judgement.notes,
  };
  if (judgement.verdict === 'NEEDS_REVISION') return recover(draft, task, revision, 'review');
  task.purpose = 'work';
  askAboutRejection(draft, task, judgement.notes);
}

/** A missing or malformed verdict is never an approval. The review is repeated, not the work. */
function noVerdict(draft: Draft, task: Task, failure: Failure | null): void {
  if (++task.counters.missingVerdicts <= draft.run.settings.limits.retries) return queueTurn(draft, task, {});
  const summary = `The ${roleOf(task)} gave no valid verdict, so the work is not approved.`;
  askAboutFailure(draft, task, 'task_failed', {
    summary,
    detail: [failure?.summary, failure?.detail].filter(Boolean).join('\n'),
  });
}

/** Recovery C. Lesser findings go into the report. */
function foundIn(draft: Draft, task: Task, findings: Finding[]): void {
  task.findings = findings;
  const critical = findings.filter(({ severity }) => severity === 'critical');
  const [first] = critical;
  if (!first) return approve(draft, task);
  const failure: Failure = {
    kind: 'finding',
    summary: `The reviewer found: ${first.issue.split('\n')[0]?.slice(0, 300)}`,
    detail: critical.map(describeFinding).join('\n\n'),
    gist: repeatedIssue(task, critical) ?? first.issue,
  };
  if (!critical.some(({ security }) => security)) return recover(draft, task, failure, 'review');
  recordFailure(draft, task, failure);
  askAboutSecurity(draft, task, failure);
}

/** A finding that was made before counts as the same one, whatever is reported beside it. */
function repeatedIssue(task: Task, critical: Finding[]): string | undefined {
  const last = task.failures.findLast(({ kind }) => kind === 'finding');
  return critical.some(({ issue }) => last?.detail.includes(issue)) ? last?.gist : undefined;
}

/** A repair that was meant for the app becomes the tester's, for the scenarios that the architect names. */
function testIsWrong(draft: Draft, task: Task, notes: string, named: string[]): void {
  task.ruling = { notes, of: null };
  if (task.role !== 'healer') return queueAttempt(draft, task, 'fix_test');
  const meant = task.scenarios?.filter((id) => named.includes(id));
  const scenarios = meant?.length ? meant : task.scenarios;
  Object.assign(task, { role: 'tester', scenarios, title: `Correct the test of ${scenarios?.join(', ')}` });
  queueAttempt(draft, task);
}

/** The architect's answer to a failed or changed test (B), a repeated finding (C) or a blocked task. */
export function consulted(draft: Draft, task: Task, { judgement }: TurnResult): void {
  announce(draft, task, judgement);
  const { verdict, notes = '', fault, scenarios = [] } = judgement && 'verdict' in judgement ? judgement : {};
  const { purpose } = task;
  task.purpose = 'work';
  // A note that the user gave for a repair is still unread when the architect has judged its failures.
  const unread = task.attempts === 0 && task.note;
  task.note = [unread, notes && `The architect says:\n\n${notes}`].filter(Boolean).join('\n\n');
  if (purpose === 'judge_change') return changeJudged(draft, task, fault === 'test' && verdict !== 'REJECTED', notes);
  if (purpose === 'judge_test' && fault !== 'test' && task.attempts === 0) return queueTurn(draft, task, {});
  if (purpose === 'judge_test')
    return fault === 'test' ? testIsWrong(draft, task, notes, scenarios) : queueAttempt(draft, task);
  if (verdict === 'REJECTED') return askAboutRejection(draft, task, notes);
  if (purpose === 'judge_finding') return verdict === 'APPROVED' ? approve(draft, task) : queueAttempt(draft, task);

  if (verdict === 'NEEDS_REVISION' && mayReplan(draft, task)) {
    return holdTask(draft, task, { kind: 'plan', conditions: `It is blocked: ${task.blocker}\n\n${task.note}` });
  }
  if (verdict === 'APPROVED') queueTurn(draft, task, { cue: 'continue' });
  else holdTask(draft, task, { kind: 'blocked' });
}
