// What a person is asked about a task, and what each answer does.
import { stopEarly } from '../control.ts';
import { answerTo, ask, type Question, STOP } from '../decisions.ts';
import type { Draft } from '../draft.ts';
import { settleFindings } from '../findings.ts';
import { makesPlan, rowOf } from '../roles.ts';
import { AGENT_NAMES } from '../settings.ts';
import type { Failure } from '../state/attempt.ts';
import type { Decision, Option } from '../state/decision.ts';
import type { Task } from '../state/task.ts';
import { endTask, holdTask, moveTask, queueAttempt, queueTurn, startAfresh } from '../tasks.ts';
import { afterFailures, bySkipping, GIVING_UP, hasAttemptsLeft, lastResort } from './defaults.ts';
import { isHeldByReview, mayLandAsItIs, mayReplan } from './inquiry.ts';
import { sendBack } from './send-back.ts';

type Cause = Pick<Failure, 'summary' | 'detail'>;

const SKIP = { key: 'skip', label: 'Skip the task' };
const OVERRULE = { key: 'overrule', label: 'Go on with it as it is' };
const AUTOPILOT = { key: 'autopilot', label: 'Autopilot: plan the rest again and split it among specialists' };

/** Work that only a review holds back can land: with its findings overruled or, if none is critical, left open. */
function waysToLand(task: Task): Option[] {
  if (!isHeldByReview(task) || task.turn.purpose !== 'work') return [];
  return [...(mayLandAsItIs(task) ? [{ key: 'land', label: 'Land it, and leave the findings open' }] : []), OVERRULE];
}

function askAbout(
  draft: Draft,
  task: Task,
  cause: Cause,
  question: Pick<Question, 'kind' | 'question' | 'options' | 'fallback'>,
): void {
  const key = `task:${draft.run.decisions.length}`;
  const tried = task.failures.map(({ summary }, index) => `${index + 1}. ${summary}`).join('\n');
  const evidence = [
    { label: 'error', text: `${cause.summary}\n\n${cause.detail}`.trim() },
    { label: 'diff', text: task.attempt.diff },
    { label: 'tried', text: tried },
  ];
  task.reason = cause.summary;
  ask(draft, { ...question, key, task: task.key, evidence: evidence.filter(({ text }) => text) });
  holdTask(draft, task, { kind: 'decision', key });
}

/** Without a question, since the run's own comes next. */
function endStep(draft: Draft, task: Task, { summary }: Cause): void {
  if (waysToLand(task).some(({ key }) => key === 'land')) moveTask(draft, task, 'in_progress', 'land');
  else endTask(draft, task, 'failed', summary);
}

export function askAboutFailure(
  draft: Draft,
  task: Task,
  kind: 'task_failed' | 'stuck' | 'blocked',
  cause: Cause,
): void {
  const { run } = draft;
  if (rowOf(task).onLastFailure === 'end') return endStep(draft, task, cause);
  const isUnreviewed = task.turn.purpose === 'review';
  const others = isUnreviewed ? [] : run.agents.available.filter((agent) => agent !== task.turn.agent);
  const changedNothing =
    kind === 'task_failed' && rowOf(task).onNoChange === 'offer' && task.failures.at(-1)?.kind === 'no_change';
  const fallback = isUnreviewed || kind !== 'task_failed' ? GIVING_UP : afterFailures(draft, task);
  askAbout(draft, task, cause, {
    kind,
    question: `Task ${task.key} ${kind === 'task_failed' ? 'keeps failing' : `is ${kind}`}. What now?`,
    options: [
      { key: 'retry', label: 'Retry, with the note' },
      ...others.map((agent) => ({ key: `agent:${agent}`, label: `Retry with ${agent}` })),
      ...(changedNothing ? [{ key: 'accept', label: 'Accept it as already done' }] : []),
      ...(kind === 'task_failed' ? waysToLand(task) : []),
      ...(fallback.option === 'autopilot' ? [AUTOPILOT] : []),
      SKIP,
      STOP,
    ],
    fallback,
  });
}

/** Recovery G. */
export function askAboutLoop(draft: Draft, task: Task, failure: Failure, times: number): void {
  task.counters.loopFrom = task.failures.length;
  askAbout(
    draft,
    task,
    { ...failure, summary: `It failed ${times} times for the same reason: ${failure.summary}` },
    {
      kind: 'loop',
      question: `Task ${task.key} failed ${times} times for the same reason. What now?`,
      options: [
        { key: 'resume', label: 'Resume, with the note' },
        ...(mayReplan(draft, task) ? [AUTOPILOT] : []),
        ...waysToLand(task),
        SKIP,
        STOP,
      ],
      fallback: lastResort(draft, task),
    },
  );
}

/** Recovery D, when the architect rejects a plan or a task. */
export function askAboutRejection(draft: Draft, task: Task, notes: string): void {
  const possible = makesPlan(task) || mayReplan(draft, task);
  const first = ++task.counters.rejections === 1;
  task.notes.next = `The architect rejected this:\n\n${notes}`;
  askAbout(
    draft,
    task,
    { summary: 'The architect rejected it.', detail: notes },
    {
      kind: 'rejected',
      question: `The architect rejected ${makesPlan(task) ? 'the plan' : `task ${task.key}`}. What now?`,
      options: [
        ...(possible ? [{ key: 'replan', label: "Plan again, with the architect's alternatives and the note" }] : []),
        makesPlan(task) ? OVERRULE : { key: 'retry', label: 'Retry, with the note' },
        SKIP,
        STOP,
      ],
      fallback:
        possible && first && hasAttemptsLeft(draft.run, task)
          ? {
              option: 'replan',
              reason: 'The architect has said what would work instead.',
              undo: 'The rejected work is kept on a ref under refs/zeus/.',
            }
          : bySkipping('Planning again has been tried.'),
    },
  );
}

export function askAboutSecurity(draft: Draft, task: Task, failure: Failure): void {
  askAbout(draft, task, failure, {
    kind: 'security',
    question: `The reviewer found a critical security problem in task ${task.key}. What now?`,
    options: [{ key: 'fix', label: 'Have it fixed' }, OVERRULE, SKIP, STOP],
    fallback: null,
  });
}

/** Carries out the answers that waiting tasks have been given. */
export function carryOutAnswers(draft: Draft): void {
  for (const task of draft.run.tasks) {
    const answer = task.wait?.kind === 'decision' && answerTo(draft, task.wait.key);
    if (answer) carryOut(draft, task, answer);
  }
}

function carryOut(draft: Draft, task: Task, { option, note, by }: NonNullable<Decision['answer']>): void {
  const cause = task.reason ?? '';
  if (option === 'skip') return endTask(draft, task, 'failed', cause);
  if (option === 'stop') {
    endTask(draft, task, 'failed', cause);
    return stopEarly(draft);
  }
  task.reason = null;
  // Only a person's word renews the task's allowances, so each further failure is weighed again.
  if (option === 'retry' && by === 'auto') return sendBack(draft, task);
  task.notes.next = [task.notes.next, note && `The user says:\n\n${note}`].filter(Boolean).join('\n\n');
  Object.assign(task.counters, {
    strikes: { work: 0, review: 0, land: 0 },
    escalations: 0,
    unblocks: 0,
    missingVerdicts: 0,
    tries: {},
  });
  task.agent = AGENT_NAMES.find((agent) => option === `agent:${agent}`) ?? task.agent;

  if (option === 'overrule') settleFindings(task.attempt, 'overruled');
  if (option === 'overrule' || option === 'land') return moveTask(draft, task, 'in_progress', 'land');
  if (option === 'accept') {
    task.mayBeEmpty = 'accepted';
    return moveTask(draft, task, 'in_progress', 'land');
  }
  if (option === 'replan' || option === 'autopilot') {
    if (!makesPlan(task)) {
      return holdTask(draft, task, {
        kind: 'plan',
        conditions: [cause, task.failures.at(-1)?.detail, task.notes.next].filter(Boolean).join('\n\n'),
      });
    }
    startAfresh(draft, task, 'rejected');
  }
  if (task.turn.purpose === 'review') queueTurn(draft, task, {});
  else queueAttempt(draft, task);
}
