import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { say } from '../../core/messages/index.ts';
import { sentences } from '../../core/messages/message.ts';
import { causeOf, Problem } from '../../core/messages/problem.ts';
import type { RunEvent } from '../../core/rules/events.ts';
import type { JobResults } from '../../core/rules/jobs.ts';
import { kindOf, withRules } from '../../kinds/index.ts';
import { removeServiceData } from '../../project/checks/environment/services/start.ts';
import { checkJoined } from '../../shared/jobs/check-joined.ts';
import type { Checking } from '../../shared/jobs/context.ts';
import { adoptFirstCommit, applyBranch } from '../../system/git/apply.ts';
import { applyOnDisk } from '../../system/git/apply-on-disk.ts';
import { FIRST_COMMIT } from '../../system/git/refs.ts';
import { poolOf, removeWorktrees } from '../../system/git/worktrees.ts';
import { withFileLock } from '../../system/machine/file-lock.ts';
import { logger } from '../../system/machine/logger.ts';
import { maskedTexts } from '../../system/machine/secrets.ts';
import type { Engine } from '../engine/engine.ts';
import { artifactsOf } from '../store/artifacts.ts';
import { appendEvents } from '../store/events.ts';
import { getRun } from '../store/read-runs.ts';
import { requireBranch } from './whereabouts.ts';

/** One branch at a time goes into a repository, so that each is checked together with those before it. */
export function applyWork(home: string, context: Checking): Promise<JobResults['apply']> {
  const { pool, run, signal } = context;
  const lock = join(home, 'applying', `${createHash('sha256').update(pool.repo).digest('hex').slice(0, 2)}.lock`);
  async function apply() {
    const first = run.landedBefore[FIRST_COMMIT.key];
    if (first) await adoptFirstCommit(pool.repo, first.commit);
    try {
      return await (kindOf(run).work.apply ?? (run.hasUncommitted ? applyOnDisk : applyBranch))(
        pool,
        run,
        checkJoined(context),
      );
    } finally {
      if (run.closed) await Promise.all([removeWorktrees(pool), removeServiceData(run.id)]);
    }
  }
  return withFileLock(lock, apply, signal);
}

/** Brings what has landed so far into the run's folder, or says why not. `signal` stops the checks. */
export async function applyRun(engine: Engine, id: string, signal: AbortSignal): Promise<void> {
  const { db, home } = engine;
  const { run } = await getRun(db, id);
  await requireBranch(engine, run);
  let logged = Promise.resolve();
  function emit(event: RunEvent): void {
    logged = logged.then(() => appendEvents(db, id, [maskedTexts(event)])).catch((error) => logger.debug(error));
  }
  const outcome = await applyWork(home, {
    ...withRules(run),
    ...{ pool: poolOf(home, run), artifacts: artifactsOf(db, id), taskKey: null, signal },
    emit,
    report() {},
    announce: (doing) => emit({ type: 'progress', task: null, doing }),
  }).catch((error): JobResults['apply'] => ({
    ok: false,
    message: say.project.notApplied({ branch: run.branch, cause: causeOf(error) }),
  }));
  await logged;
  if (outcome.ok || outcome.canMend) await engine.send(id, { type: 'applied', ...maskedTexts(outcome) });
  const offer = outcome.canMend && run.closed && say.git.mendIt({ run: id });
  if (!outcome.ok) throw new Problem(409, 'apply_refused', sentences(outcome.message, offer));
}
