// Starts the runs that are due. Only the server that has a schedule's folder does that.

import { isSame, say } from '../../core/messages/index.ts';
import { causeOf } from '../../core/messages/problem.ts';
import { CAP_UNITS } from '../../core/rules/daily-cap.ts';
import { runRequestSchema } from '../../kinds/index.ts';
import type { Engine } from '../../service/engine/engine.ts';
import { startRun } from '../../service/runs/start.ts';
import type { Database } from '../../service/store/database.ts';
import { isOutage } from '../../service/store/outage.ts';
import { findRuns } from '../../service/store/read-runs.ts';
import { changeSchedule, type Schedule, savedSchedules } from '../../service/store/schedules.ts';
import { readToday, savedSpending } from '../../service/store/spend.ts';
import { nextAfter } from './cron.ts';

export const FIRE_EVERY_MS = 10_000;

async function isCapReached(db: Database): Promise<boolean> {
  const today = await readToday(db, db.prisma, await savedSpending(db.prisma));
  return CAP_UNITS.some((unit) => today && today.spent[unit] >= (today.cap[unit] ?? Infinity));
}

/** The key names the time for which it is due, so a kill between the start and the record starts no second run. */
async function outcomeOf(engine: Engine, { id, lastRun, request }: Schedule, dueAt: Date): Promise<Partial<Schedule>> {
  const [open] = lastRun ? await findRuns(engine.db, { id: lastRun, closedAt: null }) : [];
  if (open) return { problem: say.schedule.stillOpen({ run: open.run.id }) };
  try {
    const asked = runRequestSchema.parse(JSON.parse(request));
    return { lastRun: (await startRun(engine, asked, `schedule:${id}:${dueAt.getTime()}`)).id, problem: null };
  } catch (error) {
    if (isOutage(error)) throw error;
    return { problem: causeOf(error) };
  }
}

/** However many times one has missed, it fires once, and its next time is counted from now. */
export async function fireSchedules(engine: Engine): Promise<void> {
  const { db, site } = engine;
  for (const schedule of await savedSchedules(db, site)) {
    const { dueAt, problem } = schedule;
    if (!dueAt || dueAt.getTime() > db.clock.now()) continue;
    if (await isCapReached(db)) {
      if (!isSame(problem, say.schedule.capped)) await changeSchedule(db, schedule, { problem: say.schedule.capped });
      continue;
    }
    const outcome = await outcomeOf(engine, schedule, dueAt);
    await changeSchedule(db, schedule, { ...outcome, dueAt: nextAfter(schedule, db.clock.now()) });
  }
}
