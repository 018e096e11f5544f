import { addJob, type Draft, recordError } from './draft.ts';
import { chainLengths } from './graph.ts';
import { hasEnded, type Task } from './run.ts';
import { endTask, moveTask } from './tasks.ts';

/** Gives every task that can move its next job. */
export function scheduleTasks(draft: Draft): void {
  const byKey = new Map(draft.run.tasks.map((task) => [task.key, task]));
  skipOrphans(draft, byKey);
  const busy = new Set(draft.run.jobs.map((job) => job.task));
  const free = draft.run.tasks.filter((task) => !hasEnded(task) && !busy.has(task.key));
  const at = (stage: Task['stage']) => free.filter((task) => task.status === 'in_progress' && task.stage === stage);
  for (const task of at('check')) addJob(draft, 'check', task.key);
  landNext(draft, at('land'));
  startAttempts(
    draft,
    free.filter(
      (task) => task.status === 'pending' && task.dependsOn.every((key) => byKey.get(key)?.status === 'completed'),
    ),
  );
}

function skipOrphans(draft: Draft, byKey: Map<string, Task>): void {
  for (const task of draft.run.tasks.toSorted((a, b) => a.layer - b.layer)) {
    if (hasEnded(task)) continue;
    const lost = task.dependsOn.find((key) => {
      const dependency = byKey.get(key);
      return dependency && hasEnded(dependency) && dependency.status !== 'completed';
    });
    if (lost) endTask(draft, task, 'skipped', `It depends on ${lost}, which did not land.`);
  }
}

/** The merge queue: one landing at a time, in the order of arrival. */
function landNext(draft: Draft, queue: Task[]): void {
  const [first] = queue.toSorted((a, b) => a.stagedAt - b.stagedAt);
  if (first && !draft.run.jobs.some((job) => job.kind === 'land')) addJob(draft, 'land', first.key);
}

/** Longest chain first: the task that most others wait for sets the run's length. */
function startAttempts(draft: Draft, ready: Task[]): void {
  const { run, now } = draft;
  const slots = run.settings.concurrency - run.jobs.filter((job) => job.task !== null && job.kind !== 'land').length;
  if (slots <= 0 || ready.length === 0) return;
  const chains = chainLengths(run.tasks);
  const urgent = ready.toSorted((a, b) => (chains.get(b.key) ?? 0) - (chains.get(a.key) ?? 0));
  for (const task of urgent.slice(0, slots)) {
    task.attempts += 1;
    task.startedAt ??= now;
    moveTask(draft, task, 'in_progress', 'attempt');
    addJob(draft, 'attempt', task.key);
  }
}

/** When the implementation phase counts as stalled, or null while nothing runs: waiting is not stalling. */
export function stallsAt({ run }: Draft): number | null {
  const working = run.phase === 'implementation' && run.jobs.some((job) => job.task && job.status === 'running');
  return working ? run.progressAt + run.settings.limits.stallMs : null;
}

export function endStalledPhase(draft: Draft): void {
  const deadline = stallsAt(draft);
  if (deadline === null || draft.now < deadline) return;
  const seconds = Math.round(draft.run.settings.limits.stallMs / 1000);
  const reason = `No task made progress for ${seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`}.`;
  recordError(draft, 'PHASE_SKIP', reason);
  for (const task of draft.run.tasks) {
    if (!hasEnded(task)) endTask(draft, task, task.attempts > 0 ? 'failed' : 'skipped', reason);
  }
}
