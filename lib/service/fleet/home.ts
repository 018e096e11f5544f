// A run's home is the machine that has its project's folder.

import { KINDS } from '../../kinds/index.ts';
import type { Elsewhere } from '../../shared/api/request.ts';
import type { StateFile } from '../../shared/folders/state-file.ts';
import { Copy } from '../../system/git/copies/copy.ts';
import { namedHub } from '../../system/git/copies/hub.ts';
import { logger } from '../../system/machine/logger.ts';
import type { Engine } from '../engine/engine.ts';
import { countLive, liveOffers } from '../store/members.ts';
import { findRuns, getRun, type StoredRun } from '../store/read-runs.ts';
import { homelessRuns, moveRuns } from '../store/sites.ts';

export async function offeredElsewhere({ db }: Engine): Promise<Elsewhere> {
  const offers = db.embedded ? [] : (await liveOffers(db)).filter(({ runs, slots }) => runs === null && slots > 0);
  return { agents: offers.flatMap((offer) => offer.agents), tools: offers.flatMap(({ tools }) => tools) };
}

/**
 * The latest run to have had a folder of this machine to itself. The same path on another machine is another folder, unless the state
 * file here is that run's. Then the run moves here if its own home is gone.
 */
export async function lastRunIn(
  { db, site }: Engine,
  dir: string,
  state: StateFile | null,
): Promise<StoredRun | undefined> {
  const sharing = KINDS.flatMap(({ name, rules }) => (rules.folder === 'shared' ? name : []));
  const isInFolder = state ? [{ state: { path: ['startedAt'], equals: Date.parse(state.startedAt) } }] : [];
  const [last] = await findRuns(db, { dir, kind: { notIn: sharing }, OR: [{ site }, ...isInFolder] });
  const home = last?.run.site;
  if (last && home !== site && (!home || (await countLive(db, home)) === 0)) await moveRuns(db, [last.run.id], site);
  return last;
}

/** With a named remote, the folder lacks what other machines have done. If that can't be had, it stays as it is. */
export async function catchUp({ db }: Engine, id: string): Promise<void> {
  const { run } = await getRun(db, id);
  const hub = namedHub(run);
  const copy = hub && new Copy(run, hub, true);
  await copy?.locked(() => copy.pull()).catch((error) => logger.debug(error));
}

/** A restored run may have ended since its backup, and cleared its remote. That is filled before any worker looks. */
export async function adoptRuns(engine: Engine): Promise<void> {
  const runs = await homelessRuns(engine.db, engine.site);
  for (const { id, closedAt } of runs) if (!closedAt) await catchUp(engine, id);
  if (runs.length > 0)
    await moveRuns(
      engine.db,
      runs.map(({ id }) => id),
      engine.site,
    );
}
