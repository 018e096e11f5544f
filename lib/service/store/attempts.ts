// What became of each agent's attempts in a repository.

import { isPlanned } from '../../core/rules/run.ts';
import type { AttemptRecord } from '../../core/rules/state/attempt.ts';
import type { Run } from '../../core/rules/state/run.ts';
import type { Task } from '../../core/rules/state/task.ts';
import { modelFor } from '../../core/rules/task.ts';
import { contestantOf } from '../../core/rules/variants.ts';
import type { RecordJson } from '../../shared/api/agents.ts';
import type { Database, Transaction } from './database.ts';

/** An entry has won or lost. The winner's work then lands, or fails, as an attempt of the task itself. */
function outcomeOf(task: Task, { outcome }: AttemptRecord): string | null {
  if (task.spec.type === 'entry' && task.superseded) return task.outcome?.type === 'won' ? 'won' : 'lost';
  return isPlanned(task) ? outcome : null;
}

/** Writes the attempts that have ended, or ended otherwise, between two states of a run. */
export async function recordAttempts(tx: Transaction, before: Run, run: Run): Promise<void> {
  const { repository, id: runId, settings } = run;
  if (!repository) return;
  const known = new Map(before.tasks.map((task) => [task.key, task]));
  for (const task of run.tasks) {
    const was = known.get(task.key);
    const attempt = [task.attempt, ...task.earlier].find(({ number }) => number === was?.attempt.number);
    if (!was || !attempt?.agent || attempt.agent === 'starter') continue;
    const outcome = outcomeOf(task, attempt);
    if (!outcome || outcome === outcomeOf(was, was.attempt)) continue;
    const { number, agent, startedAt, endedAt, usage, model = modelFor(settings, task, task.role, agent) } = attempt;
    const data = {
      repository,
      agent,
      model,
      outcome,
      costUsd: usage?.costUsd,
      ms: contestantOf(task)?.spentMs ?? (endedAt ?? 0) - (startedAt ?? endedAt ?? 0),
    };
    const key = { runId, task: task.key, number };
    await tx.attempt.upsert({
      where: { runId_task_number: key },
      create: { ...key, ...data },
      update: data,
      select: { number: true },
    });
  }
}

/** An attempt that was stopped says nothing of its agent's skill, and still cost money and time. */
export async function recordIn({ pool }: Database, repository: string): Promise<RecordJson['records']> {
  const { rows } = await pool.query(
    `SELECT *, "costUsd" / nullif(landed, 0) AS "costPerLanded", ms / nullif(landed, 0) AS "msPerLanded" FROM (
       SELECT agent, model, count(*) FILTER (WHERE outcome NOT IN ('won', 'lost'))::int AS attempts,
         count(*) FILTER (WHERE outcome IN ('won', 'lost'))::int AS entries,
         count(*) FILTER (WHERE outcome = 'won')::int AS "contestsWon",
         count(*) FILTER (WHERE number = 1 AND outcome IN ('landed', 'failed'))::int AS "firstAttempts",
         count(*) FILTER (WHERE number = 1 AND outcome = 'landed')::int AS "firstLanded",
         count(*) FILTER (WHERE outcome = 'landed')::int AS landed, sum(cost_usd) AS "costUsd", sum(ms) AS ms
       FROM zeus_attempts WHERE repository = $1 GROUP BY agent, model) sums
     ORDER BY agent, attempts DESC, model`,
    [repository],
  );
  return rows;
}
