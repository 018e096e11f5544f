import { say } from '../messages/index.ts';
import { noteChosenEntry } from './contests/swap.ts';
import { cancel, halt, moved, pause, resume, windDown } from './control.ts';
import { capLiftsAt } from './daily-cap.ts';
import { answer, openDecisions, withdrawDecisions } from './decisions.ts';
import { type Advanced, beginPhase, noteApplied, Refusal, recordError, setRunStatus } from './draft.ts';
import { hasConsent, noteGrant } from './environment.ts';
import { claimJob, endJob, noteProgress } from './job-signals.ts';
import { type Draft, type KindRules, phasesOf } from './kind-rules.ts';
import { sendNote } from './notes.ts';
import { notePushed } from './phases/publishing.ts';
import { liftPause } from './providers.ts';
import { queueFoundLandings, reconcile } from './reconcile.ts';
import { carryOutAnswers } from './recovery/questions.ts';
import { resultOf } from './result.ts';
import { noteEdits } from './saved-edits.ts';
import { isAtRest, scheduleTasks } from './schedule.ts';
import { noteChildSpending } from './shared-budget.ts';
import type { Signal } from './signals.ts';
import type { Pushed, Run } from './state/run.ts';
import { moveTakeovers, takeOver } from './takeover.ts';
import { retryTask, skipTask } from './task-control.ts';
import { countTime, nextWake, tick } from './timers.ts';
import { awaitsTurn } from './waiting-turn.ts';

/**
 * The engine: from a run, something that happened and the time, to the run's next state and its events.
 * New work appears as queued jobs in that state. It edits the run, so the caller gives it a copy.
 * Throws a `Refusal` when the signal does not apply.
 */
export function advance(run: Run, signal: Signal, now: number, rules: KindRules, awakeMs = Infinity): Advanced {
  const draft: Draft = { run, rules, now, events: [], artifacts: [] };
  countTime(draft, awakeMs);
  take(draft, signal);
  moveTakeovers(draft);
  proceed(draft);
  if (run.status === 'cancelled') windDown(draft);
  run.clock.wakeAt = isActive(run) ? (nextWake(draft) ?? capLiftsAt(run)) : null;
  return { run, events: draft.events, artifacts: draft.artifacts };
}

function take(draft: Draft, signal: Signal): void {
  switch (signal.type) {
    case 'start':
      return start(draft);
    case 'tick':
      return tick(draft);
    case 'retry':
      return retryTask(draft, signal.task, signal.name);
    case 'skip':
      return skipTask(draft, signal.task);
    case 'note':
      return sendNote(draft, signal.task, signal.text);
    case 'takeover':
      return takeOver(draft, signal.task);
    case 'pushed':
      return pushedLater(draft, signal);
    case 'pause':
      return pause(draft);
    case 'resume':
      return resume(draft);
    case 'halt':
      return halt(draft, signal.cause);
    case 'allowed':
      return noteGrant(draft, signal.grant, signal.isAllowed);
    case 'moved':
      return moved(draft, signal.dir);
    case 'branch_restored':
      return recordError(
        draft,
        'RECOVERABLE',
        say.run.branchRestored({ branch: draft.run.branch, commit: signal.commit.slice(0, 8) }),
      );
    case 'edits_saved':
      return noteEdits(draft, signal.edits);
    case 'reconcile':
      return reconcile(draft, signal);
    case 'cancel':
      return cancel(draft);
    case 'answer':
      return answer(draft, signal);
    case 'answered_elsewhere':
      return withdrawDecisions(draft, ({ relays }) => relays === signal.decision);
    case 'lift_pause':
      return liftPause(draft, signal.agent);
    case 'applied':
      return noteApplied(draft, signal);
    case 'entry_chosen':
      return noteChosenEntry(draft, signal);
    case 'child_spent':
      return noteChildSpending(draft, signal);
    case 'job.claim':
      return claimJob(draft, signal);
    case 'job.progress':
      return noteProgress(draft, signal);
    case 'job.end':
      return endJob(draft, signal);
    case 'kind':
      return passToKind(draft, signal.name, signal.payload);
    default:
      return signal satisfies never;
  }
}

function start(draft: Draft): void {
  const { run, rules, events } = draft;
  beginPhase(draft, phasesOf(rules)[0]?.[0] ?? run.phase);
  if (run.adopted) events.push({ type: 'adopted', phase: run.adopted.phase });
}

/** A run that was PARTIAL only for want of its push no longer is. */
function pushedLater(draft: Draft, pushed: Pushed): void {
  const { run } = draft;
  notePushed(draft, pushed);
  if (run.result !== 'PARTIAL' || resultOf(draft) === run.result) return;
  run.result = resultOf(draft);
  draft.events.push({ type: 'run', status: run.status, result: run.result });
}

function passToKind(draft: Draft, name: string, payload: unknown): void {
  const handle = draft.rules.signals?.[name];
  if (!handle) throw new Refusal(say.run.noSuchSignal({ kind: draft.run.kind }), 'invalid');
  handle(draft, payload);
}

const isActive = ({ status }: Run) => status === 'queued' || status === 'running' || status === 'waiting';

/** Lets the kind's rules and the scheduler take turns until neither has anything to add. */
function proceed(draft: Draft): void {
  const { run, rules } = draft;
  const position = () =>
    [run.phase, run.step, run.tasks.length, draft.events.length, !run.stopped, run.allowance.granted.times].join();
  for (let last = ''; isActive(run) && last !== position() && !awaitsTurn(draft) && hasConsent(draft); ) {
    last = position();
    carryOutAnswers(draft);
    queueFoundLandings(draft);
    rules.background?.next(draft);
    if (isAtRest(run)) rules.phases[run.phase]?.next(draft);
    if (isActive(run)) scheduleTasks(draft);
  }
  // A task whose question is answered waits for nobody, although it can't go on yet.
  if (run.status === 'paused') carryOutAnswers(draft);
  if (!isActive(run)) return;
  const needsPerson = run.jobs.length === 0 && openDecisions(run).length > 0 && nextWake(draft) === null;
  if (needsPerson) setRunStatus(draft, 'waiting');
  else if (run.status === 'waiting') setRunStatus(draft, 'running');
}
