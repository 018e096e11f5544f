// An attempt's record: begun with its author's first turn, and closed when the next one begins.

import type { Draft } from './kind-rules.ts';
import type { AgentName } from './settings.ts';
import type { Attempt, AttemptRecord } from './state/attempt.ts';
import type { Task } from './state/task.ts';
import { NO_USAGE } from './usage.ts';

const OPEN = { endedAt: null, outcome: null, cause: null, commit: null } as const;

/** What a task has before its first attempt. A judge's turn may come before that, and so may inherited work. */
export const NO_ATTEMPT: Attempt = Object.freeze({
  ...OPEN,
  number: 0,
  agent: null,
  conversation: null,
  startedAt: null,
  usage: null,
  findings: null,
  session: null,
  hasWork: false,
  setAside: null,
  diff: '',
  said: '',
  blocker: null,
});

/** A later end replaces an earlier one: work that has failed can still land, as when a finding is overruled. */
export function endAttempt(
  { now }: Draft,
  task: Task,
  end: Pick<Attempt, 'outcome'> & Partial<Pick<Attempt, 'cause' | 'commit'>>,
): void {
  Object.assign(task.attempt, { cause: null, endedAt: now }, end);
}

function recordOf(attempt: Attempt): AttemptRecord {
  const { session, hasWork, setAside, diff, isChanged, said, blocker, passed, message, ...record } = attempt;
  return structuredClone(record);
}

/** The new attempt goes on from the work, the conversation and the findings of the one before. */
export function beginAttempt(draft: Draft, task: Task, agent: AgentName): void {
  const { run, now, artifacts } = draft;
  const { attempt } = task;
  if (attempt.number > 0) {
    if (!attempt.outcome) endAttempt(draft, task, { outcome: 'stopped' });
    const name = `attempt-${run.tasks.indexOf(task) + 1}-${attempt.number}.diff`;
    if (attempt.diff) artifacts.push({ name, text: attempt.diff });
    task.earlier.push({ ...recordOf(attempt), diffArtifact: attempt.diff ? name : undefined });
  }
  const conversation = attempt.session?.agent === agent ? attempt.session.id : null;
  task.attempt = {
    ...attempt,
    ...OPEN,
    number: attempt.number + 1,
    agent,
    conversation,
    model: undefined,
    startedAt: now,
    usage: NO_USAGE,
    checked: undefined,
  };
  task.turn.beginsAttempt = false;
  // A person has accepted a failure of the work as it was.
  task.testGuard.waived = undefined;
}
