import { english } from '../lib/core/messages/index.ts';
import { causeOf, Halt, isFatal } from '../lib/core/messages/problem.ts';
import { ignoreRefusal } from '../lib/core/rules/draft.ts';
import { MOST_REFUSED } from '../lib/core/rules/environment.ts';
import type { RunEvent } from '../lib/core/rules/events.ts';
import type { JobEnd, Progress } from '../lib/core/rules/jobs.ts';
import type { Failure } from '../lib/core/rules/state/attempt.ts';
import type { Job } from '../lib/core/rules/state/job.ts';
import type { Run } from '../lib/core/rules/state/run.ts';
import { NO_USAGE } from '../lib/core/rules/usage.ts';
import type { Engine } from '../lib/service/engine/engine.ts';
import { isFolderMissing, isPrepared } from '../lib/service/engine/missing-folder.ts';
import { appendEvents } from '../lib/service/store/events.ts';
import { RENEW_EVERY_MS, renewLease } from '../lib/service/store/leases.ts';
import { isOutage, outlast } from '../lib/service/store/outage.ts';
import { sleepWatch } from '../lib/system/machine/awake.ts';
import { coalesce } from '../lib/system/machine/coalesce.ts';
import { requireRoom } from '../lib/system/machine/disk.ts';
import { logger } from '../lib/system/machine/logger.ts';
import { maskedTexts } from '../lib/system/machine/secrets.ts';
import { announcer } from './announcer.ts';
import { contextFrom, type WorkerContext } from './context.ts';
import { EventBatch } from './event-batch.ts';
import { handlerOf } from './jobs/index.ts';
import { compareWithGit, requireFolder, wasUndermined } from './preconditions.ts';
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
    Object.assign(
      progress,
      news,
      news.edits && { edits: [...(progress.edits ?? []), ...news.edits] },
      news.refused && { refused: [...(progress.refused ?? []), ...news.refused].slice(-MOST_REFUSED) },
    );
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
    send: (name: string, payload: unknown) =>
      outlast(() => engine.send(run.id, { type: 'kind', name, payload }), shutdown),
    taskKey: job.task,
    batchedTasks: job.batchedTasks ?? [],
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
  const cause = end.how === 'error' ? english(end.message) : undefined;
  log.info({ how: end.how, cause, ms: Date.now() - startedAt }, 'Job ended');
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
const WITHOUT_PULL = ['await_turn', 'prepare', 'report', 'close'];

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
    const pulls = !WITHOUT_PULL.includes(kind);
    if (pulls) await context.custody.pull();
    // Without a pull, the folder may lack what other machines have landed on a named remote.
    const hasAllLandings = pulls || (kind === 'report' && !run.settings.remote);
    if (hasAllLandings && isPrepared(run) && (await compareWithGit(context, confirm))) return { how: 'interrupted' };
    const value = await handlerOf(run, kind)(context).finally(context.custody.share);
    const failure = (value as { failure?: Failure | null } | null)?.failure;
    // An agent or a check that could not write has not been judged fairly. Nor has an agent whose connections slept.
    if (failure) await requireRoom(engine.home);
    if (failure && ((failure.kind === 'crash' && hasSlept()) || (await wasUndermined(engine, run))))
      return { how: 'interrupted' };
    return { how: 'done', result: value };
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
