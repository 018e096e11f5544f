import { NO_PROGRESS } from './continuation/self-driving.ts';
import { withdrawDecisions } from './decisions.ts';
import { type Draft, recordError, stopJob } from './draft.ts';
import { isFor } from './jobs.ts';
import { isPlanned } from './run.ts';
import type { TaskStatus } from './statuses.ts';
import { type Counters, PURPOSES, type Stage, type Task, type Wait } from './task.ts';
import { NO_USAGE } from './usage.ts';

const newCounters = (now: number): Counters => ({
  turns: 0,
  strikes: { work: 0, review: 0, land: 0 },
  loopFrom: 0,
  progress: { ...NO_PROGRESS },
  tries: {},
  escalations: 0,
  unblocks: 0,
  reassignments: 0,
  merges: 0,
  missingVerdicts: 0,
  rejections: 0,
  errors: 0,
  createdAt: now,
  lastActivityAt: null,
  lastContinuedAt: null,
});

export function addTask(draft: Draft, given: Pick<Task, 'key' | 'title' | 'role'> & Partial<Task>): Task {
  const task: Task = {
    files: [],
    dependsOn: [],
    specialty: 'general-purpose',
    tier: 'standard',
    verify: null,
    steps: [],
    digest: '',
    brief: '',
    layer: 1,
    part: null,
    status: 'pending',
    stage: 'attempt',
    stagedAt: draft.now,
    wait: null,
    attempts: 0,
    counters: newCounters(draft.now),
    failures: [],
    usage: NO_USAGE,
    purpose: 'work',
    cue: 'new',
    beginsAttempt: true,
    note: '',
    agent: null,
    lastAgent: null,
    session: null,
    hasWork: false,
    setAside: null,
    diff: '',
    said: '',
    blocker: null,
    findings: null,
    mayBeEmpty: null,
    commit: null,
    redoOf: null,
    superseded: false,
    reason: null,
    startedAt: null,
    endedAt: null,
    ...structuredClone(given),
  };
  draft.run.tasks.push(task);
  const landed = Object.hasOwn(draft.run.landedBefore, task.key) && draft.run.landedBefore[task.key];
  if (landed) {
    task.attempts = landed.attempts;
    completeTask(draft, task, landed.commit);
  }
  return task;
}

export function moveTask(
  draft: Draft,
  task: Task,
  status: TaskStatus,
  stage: Stage = task.stage,
  wait: Wait | null = null,
): void {
  Object.assign(task, { status, stage, wait, stagedAt: draft.now });
  const { key, role, attempts, reason, startedAt, endedAt } = task;
  const durationMs = startedAt !== null && endedAt !== null ? endedAt - startedAt : null;
  draft.events.push({ type: 'task', task: key, role, status, stage, attempts, durationMs, reason, wait });
}

/** Puts the task in line for an agent's turn. What is not given stays as it was for the last turn. */
export function queueTurn(
  draft: Draft,
  task: Task,
  next: Partial<Pick<Task, 'purpose' | 'cue' | 'beginsAttempt'>>,
): void {
  const isAnother = next.beginsAttempt || (next.purpose ?? task.purpose) !== task.purpose;
  Object.assign(task, next, isAnother && { complaints: undefined, guest: undefined });
  moveTask(draft, task, 'pending', PURPOSES[task.purpose].stage);
}

export function queueAttempt(draft: Draft, task: Task, purpose: 'work' | 'fix_test' = 'work'): void {
  queueTurn(draft, task, { purpose, cue: 'new', beginsAttempt: true });
}

/** A waiting task holds no slot. */
export function holdTask(draft: Draft, task: Task, wait: Wait): void {
  moveTask(draft, task, wait.kind === 'decision' ? 'pending_approval' : 'blocked', task.stage, wait);
}

/** The next turn starts from the branch's tip. The work so far goes to a ref of its own, and the agent is shown it. */
export function startAfresh({ run }: Draft, task: Task, why: string): void {
  Object.assign(task, { setAside: `${why}-${run.jobCount}`, session: null, exams: undefined });
  // Findings in code that has landed hold until a review finds them mended.
  if (!task.commit && !task.redoOf) task.findings = null;
  task.counters.progress = { ...NO_PROGRESS };
}

/** The only way to `completed`: it takes the commit that is on the run's branch. */
export function completeTask(draft: Draft, task: Task, commit: string): void {
  Object.assign(task, {
    commit,
    hasWork: false,
    reason: null,
    endedAt: draft.now,
    diff: '',
    said: '',
    session: null,
    exams: undefined,
    passed: undefined,
    checked: undefined,
  });
  moveTask(draft, task, 'completed', 'land');
}

export function endTask(
  draft: Draft,
  task: Task,
  status: 'failed' | 'skipped' | 'abandoned' | 'cancelled',
  reason: string,
): void {
  Object.assign(task, { reason, endedAt: draft.now });
  for (const job of draft.run.jobs) if (isFor(job, task.key)) stopJob(draft, job);
  withdrawDecisions(draft, (decision) => decision.task === task.key);
  moveTask(draft, task, status);
  if (isPlanned(task) && status !== 'cancelled') {
    recordError(draft, 'STEP_SKIP', `Task ${task.key} ${status === 'failed' ? status : `was ${status}`}: ${reason}`);
  }
}

/** Gives a task a new start with full allowances, as after a person's word or a revised plan. */
export function reopenTask(draft: Draft, task: Task): void {
  Object.assign(task, { reason: null, endedAt: null, redoOf: task.commit ?? task.redoOf, commit: null, blocker: null });
  task.counters = { ...newCounters(draft.now), loopFrom: task.failures.length, attemptsBefore: task.attempts };
  queueAttempt(draft, task);
}
