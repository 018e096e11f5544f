import { isDeepStrictEqual } from 'node:util';
import type { RunEvent } from '../rules/events.ts';
import { noticesOf } from '../rules/notices.ts';
import type { Run } from '../rules/run.ts';
import type { Artifact } from './artifacts.ts';
import type { Database, Transaction } from './database.ts';
import { insertEvents } from './events.ts';
import { toJson } from './json.ts';
import { nextDueAt } from './leases.ts';
import { addNotices } from './notices.ts';
import { notifyOthers } from './notify.ts';
import { deliver } from './queue.ts';
import { noSuchRun, selectRuns } from './read-runs.ts';

export interface NewRun {
  run: Run;
  artifacts?: Artifact[];
}

type Change = (run: Run) => { run: Run; events: RunEvent[] };

function columns({ tasks, decisions, jobs, ...state }: Run) {
  return {
    status: state.status,
    activeDir: state.closed ? null : state.dir,
    wakeAt: state.wakeAt === null ? null : new Date(state.wakeAt),
    state: toJson(state),
  };
}

/** Stores a new run with its first change. False when its folder or idempotency key is taken. */
export async function insertRun(
  db: Database,
  { run, artifacts = [] }: NewRun,
  request: { idempotencyKey?: string; requestHash?: string },
  change: Change,
): Promise<boolean> {
  const saved = await db.prisma.$transaction(async (tx) => {
    const data = { id: run.id, dir: run.dir, ...request, ...columns(run) };
    const { count } = await tx.run.createMany({ data, skipDuplicates: true });
    if (count === 0) return null;
    for (const { bytes, ...rest } of artifacts)
      await tx.artifact.createMany({ data: { runId: run.id, ...rest, bytes: new Uint8Array(bytes) } });
    return save(db, tx, run, change);
  });
  if (saved) announce(db, saved);
  return saved !== null;
}

/** Locks the run, applies a pure change, and writes the new state, its events and its jobs in one transaction. */
export async function changeRun(db: Database, id: string, change: Change): Promise<{ run: Run; events: RunEvent[] }> {
  const saved = await db.prisma.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT 1 FROM zeus_runs WHERE id = ${id} FOR UPDATE`;
    const [stored] = await selectRuns(tx, { id }, 1);
    if (!stored) throw noSuchRun(id);
    return save(db, tx, stored.run, change);
  });
  announce(db, saved);
  return saved;
}

export const removeRun = (db: Database, id: string) => db.prisma.run.deleteMany({ where: { id } });

function announce(db: Database, { run, queued }: { run: Run; queued: number }): void {
  db.changes.emit('run', run.id);
  if (queued > 0) db.changes.emit('queued', queued);
  if (run.jobs.some((job) => job.status === 'stopping')) db.changes.emit('stopping');
}

function changed<T>(before: T[], after: T[], keyOf: (item: T) => string) {
  const earlier = new Map(before.map((item) => [keyOf(item), item]));
  return after
    .map((item, position) => ({ item, position, was: earlier.get(keyOf(item)) }))
    .filter(({ item, was }) => !isDeepStrictEqual(item, was));
}

async function save(db: Database, tx: Transaction, before: Run, change: Change) {
  const { run, events } = change(before);
  const runId = run.id;
  await tx.run.updateMany({ where: { id: runId }, data: { ...columns(run), version: { increment: 1 } } });

  for (const { item, position, was } of changed(before.tasks, run.tasks, (task) => task.key)) {
    const [where, data] = [
      { runId, key: item.key },
      { position, state: toJson(item) },
    ];
    await (was ? tx.task.updateMany({ where, data }) : tx.task.createMany({ data: { ...where, ...data } }));
  }
  for (const { item, position, was } of changed(before.decisions, run.decisions, (decision) => decision.id)) {
    const [where, data] = [
      { runId, id: item.id },
      { position, status: item.status, state: toJson(item) },
    ];
    await (was ? tx.decision.updateMany({ where, data }) : tx.decision.createMany({ data: { ...where, ...data } }));
  }

  const gone = before.jobs.filter((job) => !run.jobs.some(({ id }) => id === job.id)).map(({ id }) => id);
  if (gone.length > 0) await tx.job.deleteMany({ where: { id: { in: gone } } });
  let queued = 0;
  for (const { item, was } of changed(before.jobs, run.jobs, (job) => job.id)) {
    const where = { runId, id: item.id };
    const data = { status: item.status, lease: item.lease, dueAt: nextDueAt(), state: toJson(item) };
    await (was ? tx.job.updateMany({ where, data }) : tx.job.createMany({ data: { ...where, ...data } }));
    if (item.status !== 'queued') continue;
    await deliver(tx, { run: runId, job: item.id });
    queued += 1;
  }

  await insertEvents(tx, runId, events);
  await addNotices(tx, noticesOf(run, events));
  await notifyOthers(db, tx, runId);
  return { run, events, queued };
}
