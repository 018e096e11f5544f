// What a person is asked about a task, and what each answer does.

import { english, say } from '../../messages/index.ts';
import { lines, paragraphs, sentences } from '../../messages/message.ts';
import { lineUp, mayBeContested } from '../contests/entries.ts';
import { stopEarly } from '../control.ts';
import { ask, type Question, STOP } from '../decisions.ts';
import { settleFindings } from '../findings.ts';
import type { Draft } from '../kind-rules.ts';
import { awaitAnswers, isPlanQuestion } from '../plan-questions.ts';
import { makesPlan, rowOf } from '../roles.ts';
import { AGENT_NAMES, heedsWords } from '../settings.ts';
import type { Failure } from '../state/attempt.ts';
import type { Decision, Option } from '../state/decision.ts';
import type { Task } from '../state/task.ts';
import { endTask, holdTask, moveTask, queueAttempt, queueTurn, startAfresh } from '../tasks.ts';
import { specAs } from '../variants.ts';
import { afterFailures, bySkipping, GIVING_UP, hasAttemptsLeft, lastResort } from './defaults.ts';
import { isHeldByReview, mayLandAsItIs, mayReplan } from './inquiry.ts';
import { sendBack } from './send-back.ts';

type Cause = Pick<Failure, 'summary' | 'detail'>;

const SKIP = { key: 'skip', label: say.task.skip };
const OVERRULE = { key: 'overrule', label: say.task.overrule };
const AUTOPILOT = { key: 'autopilot', label: say.task.autopilot };

/** The checks that are all that holds the work back. */
const failedChecks = ({ failures, attempt }: Task) => (attempt.hasWork && failures.at(-1)?.checks) || [];

/**
 * Work that only a review holds back can land: with its findings overruled or, if none is critical, left open. Work
 * that fails a check can too, but never by default.
 */
function waysToLand(task: Task): Option[] {
  if (failedChecks(task).length > 0) return [{ key: 'land_anyway', label: say.task.landAnyway }];
  if (!isHeldByReview(task) || task.turn.purpose !== 'work') return [];
  return [...(mayLandAsItIs(task) ? [{ key: 'land', label: say.task.land }] : []), OVERRULE];
}

/** For a task that has failed twice. */
function contestFor({ run }: Draft, task: Task): Option[] {
  const isOffered = task.failures.length >= 2 && mayBeContested(task) && heedsWords(run.settings, task.role);
  return isOffered ? [{ key: 'contest', label: say.contest.hold({ count: lineUp(run, task).length }) }] : [];
}

function askAbout(
  draft: Draft,
  task: Task,
  cause: Cause,
  question: Pick<Question, 'kind' | 'question' | 'options' | 'fallback'>,
): void {
  const key = `task:${draft.run.decisions.length}`;
  const tried = lines(...task.failures.map(({ summary }, index) => sentences(`${index + 1}.`, summary)));
  const evidence = [
    { label: 'error', text: paragraphs(cause.summary, cause.detail) },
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

const TROUBLES = {
  task_failed: (task: string) => say.task.askKeepsFailing({ task }),
  stuck: (task: string) => say.task.askStuck({ task }),
  blocked: (task: string) => say.task.askBlocked({ task }),
};

export function askAboutFailure(
  draft: Draft,
  task: Task,
  kind: 'task_failed' | 'stuck' | 'blocked',
  cause: Cause,
): void {
  const { run } = draft;
  if (task.isOptional) return endTask(draft, task, 'failed', cause.summary);
  if (rowOf(task).onLastFailure === 'end') return endStep(draft, task, cause);
  const isUnreviewed = task.turn.purpose === 'review';
  const others = isUnreviewed ? [] : run.agents.available.filter((agent) => agent !== task.turn.agent);
  const changedNothing =
    kind === 'task_failed' && rowOf(task).onNoChange === 'offer' && task.failures.at(-1)?.kind === 'no_change';
  const fallback = isUnreviewed || kind !== 'task_failed' ? GIVING_UP : afterFailures(draft, task);
  askAbout(draft, task, cause, {
    kind,
    question: TROUBLES[kind](task.key),
    options: [
      { key: 'retry', label: say.task.retry },
      ...others.map((agent) => ({ key: `agent:${agent}`, label: say.task.retryWith({ agent }) })),
      ...(changedNothing ? [{ key: 'accept', label: say.task.accept }] : []),
      ...(kind === 'task_failed' ? waysToLand(task) : []),
      ...(fallback.option === 'autopilot' ? [AUTOPILOT] : []),
      SKIP,
      STOP,
      // Last, so that the others keep their numbers.
      ...(kind === 'task_failed' && !isUnreviewed ? contestFor(draft, task) : []),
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
    { ...failure, summary: say.task.repeated({ times, cause: failure.summary }) },
    {
      kind: 'loop',
      question: say.task.askLoop({ task: task.key, times }),
      options: [
        { key: 'resume', label: say.task.resume },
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
    { summary: say.task.rejected, detail: notes },
    {
      kind: 'rejected',
      question: makesPlan(task) ? say.task.askPlanRejected : say.task.askRejected({ task: task.key }),
      options: [
        ...(possible ? [{ key: 'replan', label: say.task.replan }] : []),
        makesPlan(task) ? OVERRULE : { key: 'retry', label: say.task.retry },
        SKIP,
        STOP,
      ],
      fallback:
        possible && first && hasAttemptsLeft(draft.run, task)
          ? {
              option: 'replan',
              reason: say.task.whyReplan,
              undo: say.task.undoReplan,
            }
          : bySkipping(say.task.replanTried),
    },
  );
}

export function askAboutSecurity(draft: Draft, task: Task, failure: Failure): void {
  askAbout(draft, task, failure, {
    kind: 'security',
    question: say.task.askSecurity({ task: task.key }),
    options: [{ key: 'fix', label: say.task.fix }, OVERRULE, SKIP, STOP],
    fallback: null,
  });
}

/** Carries out the answers that waiting tasks have been given. */
export function carryOutAnswers(draft: Draft): void {
  for (const task of draft.run.tasks) {
    const { wait } = task;
    const asked = wait?.kind === 'decision' ? draft.run.decisions.find(({ key }) => key === wait.key) : undefined;
    if (!asked?.answer) continue;
    if (isPlanQuestion(asked)) awaitAnswers(draft, task);
    else carryOut(draft, task, asked.answer);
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

  if (option === 'contest') task.wantsContest = true;
  if (option === 'overrule') settleFindings(task.attempt, 'overruled');
  if (option === 'overrule' || option === 'land') return moveTask(draft, task, 'in_progress', 'land');
  if (option === 'land_anyway') {
    const { waived = [] } = task.testGuard;
    Object.assign(task.testGuard, { waived: [...waived, ...failedChecks(task)], failed: undefined });
    return moveTask(draft, task, 'in_progress', 'check');
  }
  if (option === 'accept') {
    task.spec = { ...specAs(task, 'code'), type: 'code', mayBeEmpty: 'accepted' };
    return moveTask(draft, task, 'in_progress', 'land');
  }
  if (option === 'replan' || option === 'autopilot') {
    if (!makesPlan(task)) {
      return holdTask(draft, task, {
        kind: 'plan',
        conditions: english(paragraphs(cause, task.failures.at(-1)?.detail, task.notes.next)),
      });
    }
    startAfresh(draft, task, 'rejected');
  }
  if (task.turn.purpose === 'review') queueTurn(draft, task, {});
  else queueAttempt(draft, task);
}
