import { say } from '../messages/index.ts';
import { budgetLeft } from './budget.ts';
import { countEntryTime, nextCutOff } from './contests/entries.ts';
import { needsPolling, PollingAdapter } from './continuation/adapters.ts';
import { recordError } from './draft.ts';
import { checkLimit } from './environment.ts';
import type { Draft } from './kind-rules.ts';
import { gathersUntil } from './merge-queue.ts';
import { isHalted } from './schedule.ts';
import type { Run } from './state/run.ts';
import { hasEnded } from './state/statuses.ts';
import { endTask } from './tasks.ts';

/**
 * Moves the run's clocks on. Waits count towards no limit, nor does time before Zeus last woke or started, which was
 * `awakeMs` ago. A working run is woken every poll, so a longer gap too means that no Zeus was running.
 */
export function countTime({ run, now }: Draft, awakeMs: number): void {
  const isWorking = !run.waitsFor && run.jobs.some((job) => job.status === 'running');
  const passed = Math.max(0, now - run.clock.at);
  const counted = Math.min(passed, awakeMs, isWorking ? 2 * run.settings.limits.pollMs + 5000 : Infinity);
  run.clock.at = now;
  countEntryTime(run, counted);
  if (isWorking) run.clock.workedMs += counted;
  if (isWorking) run.clock.progressAt += passed - counted;
  for (const { counters } of run.tasks.filter(needsPolling))
    if (counters.lastActivityAt !== null) counters.lastActivityAt += passed - counted;
}

/** A check that is given longer than usual is no stall. */
const stallLimit = (run: Run) => run.settings.limits.stallMs + checkLimit(run) - run.settings.limits.checkMs;

/** When the implementation phase counts as stalled. Never while nothing runs: waiting is not stalling. */
function stallsAt(run: Run): number {
  const working = run.phase === 'implementation' && run.jobs.some((job) => job.task && job.status === 'running');
  return working ? run.clock.progressAt + stallLimit(run) : Infinity;
}

export function tick(draft: Draft): void {
  const { run, now } = draft;
  if (run.status !== 'running') return;
  if (now < stallsAt(run)) return PollingAdapter.sweep(draft);
  const seconds = Math.round(stallLimit(run) / 1000);
  const minutes = Math.round(seconds / 60);
  const duration = seconds < 120 ? say.amount.seconds({ seconds }) : say.amount.minutes({ minutes });
  const reason = say.run.stalled({ duration });
  recordError(draft, 'PHASE_SKIP', reason);
  for (const task of run.tasks)
    if (!hasEnded(task)) endTask(draft, task, task.attempt.number > 0 ? 'failed' : 'skipped', reason);
}

/** The next moment at which time alone changes something, or null if none will come. */
export function nextWake(draft: Draft): number | null {
  const { run, now } = draft;
  if (isHalted(run) && run.jobs.length === 0) return null;
  const working = run.jobs.some((job) => job.status === 'running');
  const timeLeft = budgetLeft(run).minutes * 60_000;
  const moments = [
    stallsAt(run),
    gathersUntil(draft) ?? Infinity,
    ...run.jobs.map(({ status, stopsAt }) => (status === 'running' && stopsAt) || Infinity),
    now + nextCutOff(run),
    draft.rules.background?.wakeAt(draft) ?? Infinity,
    ...run.tasks.map(({ wait, takeover }) => (!takeover && wait && 'until' in wait && wait.until) || Infinity),
    working && timeLeft > 0 ? now + Math.ceil(timeLeft) : Infinity,
  ];
  if (working || run.tasks.some(needsPolling)) {
    // On the interval's own beat, so that a busy run's other signals can't keep putting the sweep off.
    const { pollMs } = run.settings.limits;
    moments.push(
      run.clock.wakeAt !== null && run.clock.wakeAt > now ? Math.min(run.clock.wakeAt, now + pollMs) : now + pollMs,
    );
  }
  const soonest = Math.min(...moments);
  return soonest === Infinity ? null : soonest;
}
