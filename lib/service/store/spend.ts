import { DateTime, IANAZone } from 'luxon';
import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { asIssue } from '../../core/messages/issues.ts';
import type { RunEvent } from '../../core/rules/events.ts';
import { settingsSchema } from '../../core/rules/settings.ts';
import type { Run, Today } from '../../core/rules/state/run.ts';
import { addUsage, NO_USAGE } from '../../core/rules/usage.ts';
import type { Database, Transaction } from './database.ts';
import { readSetting } from './settings.ts';

const { budget } = settingsSchema.shape;

export const timeZoneSchema = z
  .string()
  .max(100)
  .refine((name) => IANAZone.isValidZone(name), asIssue(say.server.badTimeZone));

/** What the user has saved about money. */
export const spendingSchema = z.strictObject({
  budget: budget.describe('For each unit that a new run names no budget in.'),
  dailyCap: budget.unwrap().omit({ minutes: true }).default({}).describe('Over all runs.'),
  timeZone: timeZoneSchema.optional().describe("In which a day begins. Left out, the server's."),
});
export type Spending = z.infer<typeof spendingSchema>;

export const savedSpending = async (tx: Transaction) => spendingSchema.parse((await readSetting(tx, 'spending')) ?? {});

export function dayOf({ clock }: Database, { timeZone }: Spending) {
  const start = DateTime.fromMillis(clock.now(), { zone: timeZone ?? 'system', locale: 'en' }).startOf('day');
  return {
    day: start.toISODate() ?? '',
    endsAt: start.plus({ days: 1 }).toMillis(),
    timeZone: start.zoneName ?? 'UTC',
  };
}

export async function readToday(db: Database, tx: Transaction, spending: Spending): Promise<Today | undefined> {
  const { dailyCap: cap } = spending;
  if (!cap.usd && !cap.tokens) return undefined;
  const { day, endsAt } = dayOf(db, spending);
  const { _sum } = await tx.spend.aggregate({ where: { day }, _sum: { costUsd: true, tokens: true } });
  return { day, endsAt, cap, spent: { usd: _sum.costUsd ?? 0, tokens: _sum.tokens ?? 0 } };
}

/** Adds what the run's tasks have used between two of its states. */
export async function recordSpend(
  db: Database,
  tx: Transaction,
  spending: Spending,
  before: Run,
  run: Run,
  events: RunEvent[],
): Promise<void> {
  if (!events.some(({ type }) => type === 'turn' || type === 'usage')) return;
  const earlier = new Map(before.tasks.map(({ key, usage }) => [key, usage]));
  const { day } = dayOf(db, spending);
  for (const {
    key,
    usage,
    turn: { agent },
  } of run.tasks) {
    const turns = events.filter((event) => event.type === 'turn' && event.task === key).length;
    const { inputTokens, outputTokens, costUsd } = addUsage(usage, earlier.get(key) ?? NO_USAGE, -1);
    const tokens = inputTokens + outputTokens;
    if (!agent || agent === 'starter' || !(turns || tokens || costUsd)) continue;
    await tx.$executeRaw`
      INSERT INTO zeus_spend AS s VALUES (${day}, ${run.id}, ${agent}, ${run.dir}, ${turns}::int, ${tokens}::float8, ${costUsd || null}::float8)
      ON CONFLICT (day, run_id, agent) DO UPDATE SET turns = s.turns + excluded.turns, tokens = s.tokens + excluded.tokens,
        cost_usd = coalesce(s.cost_usd + excluded.cost_usd, s.cost_usd, excluded.cost_usd)`;
  }
}

export const moveSpend = ({ prisma }: Database, runId: string, dir: string) =>
  prisma.spend.updateMany({ where: { runId }, data: { dir } });

export interface SpendRow {
  name: string;
  turns: number;
  tokens: number;
  costUsd: number | null;
  /** The turns in runs where their agent reported no cost. */
  unpriced: number;
}

/** Over all time: the latest days first, or the dearest repositories or agents. */
export async function spendBy(
  { pool }: Database,
  by: 'day' | 'dir' | 'agent' | null,
  most: number,
): Promise<SpendRow[]> {
  const { rows } = await pool.query<SpendRow>(
    `SELECT ${by ?? "''::text"} AS name, sum(turns)::int AS turns, sum(tokens) AS tokens, sum(cost_usd) AS "costUsd",
      coalesce(sum(turns) FILTER (WHERE cost_usd IS NULL), 0)::int AS unpriced
    FROM zeus_spend GROUP BY 1 ORDER BY ${by === 'day' ? '1 DESC' : '4 DESC NULLS LAST, 3 DESC, 1'} LIMIT $1`,
    [most],
  );
  return rows;
}
