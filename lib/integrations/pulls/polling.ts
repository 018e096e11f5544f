// When each pull request and each watched repository is looked at. Only the server that has the folder does that.

import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import { groupBy } from '../../core/rules/group-by.ts';
import { type OnForge, requireForge } from '../../project/forges/remotes.ts';
import type { Engine } from '../../service/engine/engine.ts';
import { type ListedPull, listPulls } from '../../service/store/pulls.ts';
import { savedRepositories, saveTracking } from '../../service/store/repositories.ts';
import { findProject } from '../../system/git/checkout.ts';
import { untilAborted } from '../../system/machine/until-aborted.ts';
import { POLL_MS } from './tending/observe.ts';
import { tend } from './tending/tend.ts';
import { track } from './tracker/track.ts';
import { type Seen, verifyPulls } from './verifying/watch.ts';

/** A pull request is left alone for a fifth of the time that it has been quiet, up to this. */
const LONGEST_PAUSE_MS = 20 * POLL_MS;

/** A closed one is watched this long for being opened again, and seldom looked at unless the forge's list shows a change. */
const [CLOSED_WATCH_MS, CLOSED_PAUSE_MS] = [30 * 24 * 3_600_000, 120 * POLL_MS];

interface Sighting {
  /** Changes with what the forge's list says of it, with its runs, and with a user's word or settings. */
  mark: string;
  lookedAt: number;
  changedAt: number;
}

/** Returns what is to be called every `POLL_MS`. */
export function forgePoller(engine: Engine, stop: AbortSignal): () => Promise<void> {
  const { db, site } = engine;
  let sightings = new Map<string, Sighting>();
  const verified = new LRUCache<string, Seen>({ max: 10_000 });

  async function tendAll(pulls: ListedPull[], reach: () => Promise<OnForge>, settings: unknown): Promise<void> {
    const stirred = await reach()
      .then(({ forge }) => forge.stirredPulls())
      .catch(() => null);
    for (const { pull, runs } of pulls) {
      const mark = JSON.stringify([stirred ? stirred.get(pull.number) : null, runs, settings, pull.held, pull.wait]);
      const [last, now] = [sightings.get(pull.line), db.clock.now()];
      const isSame = last?.mark === mark;
      const quietMs = now - (last?.changedAt ?? now);
      const pause = pull.status === 'open' ? Math.min(quietMs / 5, LONGEST_PAUSE_MS) : CLOSED_PAUSE_MS;
      if (stop.aborted || (isSame && now - last.lookedAt < pause)) continue;
      const hasChanged = await tend(engine, pull.line, reach);
      sightings.set(pull.line, { mark, lookedAt: now, changedAt: isSame && !hasChanged ? last.changedAt : now });
    }
  }

  async function poll(): Promise<void> {
    const isWatched = ({ pull: { closedAt } }: ListedPull) => !closedAt || db.clock.now() - closedAt < CLOSED_WATCH_MS;
    const pulls = (await listPulls(db, { status: { not: 'merged' } })).filter(engine.isHome).filter(isWatched);
    const repositories = await savedRepositories(db, site);
    sightings = new Map([...sightings].filter(([line]) => pulls.some(({ pull }) => pull.line === line)));
    const reached = new Map<string, Promise<OnForge>>();
    const reacher = (dir: string) => () => {
      const remotes = reached.get(dir) ?? findProject(dir).then(({ repo }) => requireForge(repo));
      reached.set(dir, remotes);
      return remotes;
    };
    for (const [dir, own] of groupBy(pulls, (one) => one.dir))
      await tendAll(own, reacher(dir), repositories.find((one) => one.dir === dir)?.settings);
    for (const repository of repositories) {
      const { watch, verify } = repository.settings;
      const [reach, { tracking }] = [reacher(repository.dir), repository];
      if (stop.aborted || !(watch || verify)) continue;
      const before = structuredClone(tracking);
      const ofIssues = watch && (await track(engine, repository, watch, reach));
      const ofPulls = verify && (await verifyPulls(engine, repository, reach, verified));
      tracking.problem = ofIssues ?? ofPulls;
      if (!isDeepStrictEqual(before, tracking)) await saveTracking(db, repository);
    }
  }

  return () => untilAborted(stop, poll);
}
