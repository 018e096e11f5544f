import { setTimeout as sleep } from 'node:timers/promises';
import { coalesce } from '../lib/coalesce.ts';
import type { Engine } from '../lib/engine/engine.ts';
import { logger } from '../lib/logger.ts';
import { isFatal, messageOf } from '../lib/problem.ts';
import { Refusal } from '../lib/rules/draft.ts';
import type { Job, JobEnd, JobResult, Progress } from '../lib/rules/jobs.ts';
import type { Run } from '../lib/rules/run.ts';
import { NO_USAGE } from '../lib/rules/usage.ts';
import { appendEvents } from '../lib/store/events.ts';
import { LEASE_MS, RENEW_EVERY_MS, renewLease } from '../lib/store/leases.ts';
import { poolOf } from '../lib/workspace/worktrees.ts';
import { EventBatch } from './event-batch.ts';
import type { JobContext } from './job-context.ts';
import { handlers } from './jobs/index.ts';

/** Does a claimed job under its lease, and tells the engine how it ended. */
export async function runJob(engine: Engine, run: Run, job: Job, shutdown: AbortSignal): Promise<void> {
  const { db } = engine;
  const lease = { job: job.id, lease: job.lease };
  const stop = new AbortController();
  const abort = () => stop.abort();
  const batch = new EventBatch((events) => appendEvents(db, run.id, events));
  const progress: Progress = { usage: NO_USAGE, advanced: false };
  let unsent = false;

  const sendProgress = coalesce(async () => {
    if (!unsent) return;
    const signal = { type: 'job.progress', ...lease, ...progress } as const;
    [unsent, progress.advanced] = [false, false];
    await engine.send(run.id, signal).catch((error) => {
      unsent = true;
      throw error;
    });
  });
  const report = (news: Partial<Progress>) => {
    Object.assign(progress, news);
    unsent = true;
    sendProgress().catch((error) => logger.debug(error));
  };
  const renew = async () => {
    if ((await renewLease(db, job.id, job.lease)) !== 'running') abort();
  };
  const heartbeat = () =>
    void renew()
      .then(sendProgress)
      .catch((error) => logger.debug(error));
  const timer = setInterval(heartbeat, RENEW_EVERY_MS);
  db.changes.on('stopping', heartbeat);
  shutdown.addEventListener('abort', abort);
  if (shutdown.aborted) abort();

  const end = await perform(job, {
    engine,
    run,
    taskKey: job.task,
    pool: poolOf(engine.home, run),
    signal: stop.signal,
    emit: (event) => batch.add(event),
    report,
    confirmLease: () => renew().then(() => stop.signal.throwIfAborted()),
  });
  try {
    await patiently(async () => {
      await batch.flush();
      await sendProgress();
      await engine.send(run.id, { type: 'job.end', ...lease, end });
    });
  } finally {
    clearInterval(timer);
    db.changes.off('stopping', heartbeat);
    shutdown.removeEventListener('abort', abort);
  }
}

async function perform({ kind }: Job, context: JobContext): Promise<JobEnd> {
  try {
    context.signal.throwIfAborted();
    return { how: 'done', result: { kind, value: await handlers[kind](context) } as JobResult };
  } catch (error) {
    if (context.signal.aborted) return { how: 'interrupted' };
    logger.debug(error);
    return { how: 'error', fatal: isFatal(error), message: messageOf(error) };
  }
}

/** A result may have cost money, so it waits out a short loss of the database. A lost lease ends the wait. */
async function patiently(report: () => Promise<void>): Promise<void> {
  for (const deadline = Date.now() + LEASE_MS; ; await sleep(500)) {
    try {
      return await report();
    } catch (error) {
      if (error instanceof Refusal) return;
      if (Date.now() > deadline) throw error;
    }
  }
}
