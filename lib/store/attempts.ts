// What became of each agent's attempts in a repository.

import type { RecordJson } from '../api/agents.ts';
import { isPlanned } from '../rules/run.ts';
import { modelOf } from '../rules/settings.ts';
import type { Run } from '../rules/state/run.ts';
import type { Database, Transaction } from './database.ts';

/** Writes the attempts that have ended, or ended otherwise, between two states of a run. */
export async function recordAttempts(tx: Transaction, before: Run, run: Run): Promise<void> {
  const { repository, id: runId, settings } = run;
  if (!repository) return;
  const known = new Map(before.tasks.map(({ key, attempt }) => [key, attempt]));
  for (const task of run.tasks.filter(isPlanned)) {
    const was = known.get(task.key);
    const attempt = [task.attempt, ...task.earlier].find(({ number }) => number === was?.number);
    if (!attempt?.outcome || attempt.outcome === was?.outcome || !attempt.agent || attempt.agent === 'starter')
      continue;
    const { number, agent, outcome, startedAt, endedAt, usage, model = modelOf(settings, task.role, agent) } = attempt;
    const data = {
      repository,
      agent,
      model,
      outcome,
      costUsd: usage?.costUsd,
      ms: (endedAt ?? 0) - (startedAt ?? endedAt ?? 0),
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
       SELECT agent, model, count(*)::int AS attempts,
         count(*) FILTER (WHERE number = 1 AND outcome <> 'stopped')::int AS "firstAttempts",
         count(*) FILTER (WHERE number = 1 AND outcome = 'landed')::int AS "firstLanded",
         count(*) FILTER (WHERE outcome = 'landed')::int AS landed, sum(cost_usd) AS "costUsd", sum(ms) AS ms
       FROM zeus_attempts WHERE repository = $1 GROUP BY agent, model) sums
     ORDER BY agent, attempts DESC, model`,
    [repository],
  );
  return rows;
}
