import type { Engine } from '../lib/engine/engine.ts';
import { isFolderMissing, isPrepared } from '../lib/engine/missing-folder.ts';
import { sleepWatch } from '../lib/machine/awake.ts';
import { coalesce } from '../lib/machine/coalesce.ts';
import { requireRoom } from '../lib/machine/disk.ts';
import { logger } from '../lib/machine/logger.ts';
import { maskedTexts } from '../lib/machine/secrets.ts';
import { causeOf, Halt, isFatal } from '../lib/messages/problem.ts';
import { ignoreRefusal } from '../lib/rules/draft.ts';
import type { RunEvent } from '../lib/rules/events.ts';
import type { JobEnd, JobKind, JobResult, Progress, Signal } from '../lib/rules/jobs.ts';
import type { Job } from '../lib/rules/state/job.ts';
import type { Run } from '../lib/rules/state/run.ts';
import { NO_USAGE } from '../lib/rules/usage.ts';
import { appendEvents } from '../lib/store/events.ts';
import { RENEW_EVERY_MS, renewLease } from '../lib/store/leases.ts';
import { isOutage, outlast } from '../lib/store/outage.ts';
import { announcer } from './announcer.ts';
import type { WorkerContext } from './context.ts';
import { contextFrom } from './context.ts';
import { EventBatch } from './event-batch.ts';
import { handlerOf } from './jobs/index.ts';
import { compareWithGit, requireFolder, wasUndermined } from './premises.ts';
import { type Workplace, workplaceOf } from './workplace.ts';

/** Does a claimed job under its lease, and tells the engine how it ended. */
export async function runJob(engine: Engine, run: Run, job: Job, shutdown: AbortSignal): Promise<void> {
  const { db } = engine;
  const lease = { job: job.id, lease: job.lease };
  const stop = new AbortController();
  const abort = () => stop.abort();
  const batch = new EventBatch((events) => appendEvents(db, run.id, events));
  const progress: Progress = { usage: NO_USAGE, advanced: false };
  let unsent = false;
  let isAtWork = false;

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
  const doings = announcer((doing) => report({ doing }));
  const renew = async () => {
    if ((await renewLease(db, job.id, job.lease)) !== 'running') abort();
    if (isAtWork && engine.isHome(run) && isFolderMissing(run)) abort();
  };
  const heartbeat = () =>
    void renew()
      .then(sendProgress)
      .catch((error) => logger.debug(error));
  const timer = setInterval(heartbeat, RENEW_EVERY_MS);
  db.changes.on('stopping', heartbeat);
  shutdown.addEventListener('abort', abort);
  if (shutdown.aborted) abort();

  const confirm = () => outlast(renew, stop.signal).then(() => stop.signal.throwIfAborted());
  const base = {
    ...contextFrom(engine, run),
    lease,
    send: (signal: Signal) => outlast(() => engine.send(run.id, signal), shutdown),
    taskKey: job.task,
    riders: job.riders ?? [],
    signal: stop.signal,
    emit: (event: RunEvent) => batch.add(event),
    report,
    announce: doings.announce,
  };
  const log = logger.child({ run: run.id, job: job.id, kind: job.kind, task: job.task ?? undefined });
  const startedAt = Date.now();
  log.info('Job started');
  const end = await perform(run, job, base, confirm, async () => {
    if (job.kind !== 'close') await requireFolder(engine, run);
    isAtWork = job.kind !== 'close';
    return workplaceOf(engine, run, job, stop.signal, confirm);
  });
  doings.stop();
  log.info({ how: end.how, ms: Date.now() - startedAt }, 'Job ended');
  try {
    // A result may have cost money, so it waits for the database.
    await outlast(async () => {
      await batch.finish();
      await sendProgress();
      await engine.send(run.id, { type: 'job.end', ...lease, end: maskedTexts(end) });
    }, shutdown).catch(ignoreRefusal);
  } finally {
    clearInterval(timer);
    db.changes.off('stopping', heartbeat);
    shutdown.removeEventListener('abort', abort);
  }
}

/** These come before the run has a branch, or must do their work whatever has become of it. */
const WITHOUT_PULL: JobKind[] = ['prepare', 'report', 'close'];

async function perform(
  run: Run,
  { kind }: Job,
  base: Omit<WorkerContext, keyof Workplace>,
  confirm: () => Promise<void>,
  open: () => Promise<Workplace>,
): Promise<JobEnd> {
  const { engine, signal } = base;
  const hasSlept = sleepWatch();
  try {
    signal.throwIfAborted();
    const context = { ...base, ...(await open()) };
    if (!WITHOUT_PULL.includes(kind)) await context.custody.pull();
    if (kind !== 'prepare' && kind !== 'close' && isPrepared(run) && (await compareWithGit(context, confirm)))
      return { how: 'interrupted' };
    const value = await handlerOf(run, kind)(context).finally(context.custody.share);
    const failure = value && 'failure' in value ? value.failure : null;
    // An agent or a check that could not write has not been judged fairly. Nor has an agent whose connections slept.
    if (failure) await requireRoom(engine.home);
    if (failure && ((failure.kind === 'crash' && hasSlept()) || (await wasUndermined(engine, run))))
      return { how: 'interrupted' };
    return { how: 'done', result: { kind, value } as JobResult };
  } catch (error) {
    if (signal.aborted || isOutage(error) || hasSlept()) return { how: 'interrupted' };
    logger.debug(error);
    if (kind !== 'close' && !(error instanceof Halt) && (await wasUndermined(engine, run)))
      return { how: 'interrupted' };
    const cause = await requireRoom(engine.home).then(
      () => error,
      (full) => full,
    );
    return { how: 'error', fatal: isFatal(cause), message: causeOf(cause) };
  }
}
