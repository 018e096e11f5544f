// Entries that do the same on all of their tests may still differ. A tester reads them, and writes tests for that.

import { say } from '../../messages/index.ts';
import { addJob } from '../draft.ts';
import type { TurnResult } from '../jobs.ts';
import type { Draft } from '../kind-rules.ts';
import { taskOf } from '../run.ts';
import type { Contest, Grid } from '../state/contest.ts';
import { hasEnded } from '../state/statuses.ts';
import type { Task } from '../state/task.ts';
import { addTask, endTask, holdTask } from '../tasks.ts';
import { termsOf } from './entries.ts';
import { tiedForFirst } from './ranking.ts';

/** Takes the next step towards the tie-break's tests. Returns whether there is none left to wait for. */
export function isTieBreakIn(draft: Draft, task: Task, contest: Contest, ready: Task[]): boolean {
  const { run } = draft;
  const { grid, tieBreak, entries } = contest;
  if (tieBreak) {
    const isIn = tieBreak.isCrossed || hasEnded(taskOf(run, tieBreak.task));
    if (!isIn) addJob(draft, 'cross', task.key);
    return isIn;
  }
  const canRunTests = Boolean(grid?.tests.length) || run.project.checks.length > 0;
  const among = grid && canRunTests ? tiedForFirst(grid, ready) : [];
  if (among.length < 2) return true;
  const { key } = addTask(draft, {
    ...termsOf(task),
    key: `${entries[0]}-tie`,
    spec: { type: 'tie_break', of: task.key, spentMs: 0 },
  });
  contest.tieBreak = { task: key, among };
  return false;
}

/** Its tests need not pass on the branch, which has none of the solutions, so they go through no checks. */
export function tieBreakWritten(draft: Draft, task: Task, { failure, blocker }: TurnResult): void {
  const cause = failure?.kind === 'no_change' ? say.contest.noDifference : (failure?.summary ?? blocker);
  if (cause) endTask(draft, task, 'skipped', cause);
  else holdTask(draft, task, { kind: 'contest' });
}

export function crossed({ contest }: Task, grid: Grid): void {
  if (!contest) return;
  contest.grid = grid;
  if (contest.tieBreak) contest.tieBreak.isCrossed = true;
}
