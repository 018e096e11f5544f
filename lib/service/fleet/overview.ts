// The fleet as the API gives it.

import { z } from 'zod';
import { inWords } from '../../core/messages/index.ts';
import type { Language } from '../../core/messages/message.ts';
import type { FailureReason } from '../../core/rules/continuation/constants.ts';
import { dispatch, HOLD_UPS } from '../../core/rules/dispatch/dispatch.ts';
import { groupBy } from '../../core/rules/group-by.ts';
import { AGENT_NAMES } from '../../core/rules/settings.ts';
import { iso } from '../../core/rules/state/values.ts';
import type { Engine } from '../engine/engine.ts';
import type { Database } from '../store/database.ts';
import { readFleet } from '../store/dispatching.ts';
import { accountOf, currentPauses, removePause } from '../store/pauses.ts';
import { findRuns, titlesOf } from '../store/read-runs.ts';

const MOST_JOBS_LISTED = 200;

const [time, agent] = [z.iso.datetime(), z.enum(AGENT_NAMES)];

export const fleetSchema = z.object({
  workers: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      state: z.enum(['ready', 'draining', 'disk_full', 'lost']),
      url: z.string().nullable().describe('Where it serves, if it does.'),
      slots: z.int(),
      busy: z.int(),
      agents: z.array(agent),
      confinedAgents: z.array(agent).describe('Those whose commands run in a sandbox there.'),
      tools: z.array(z.string()),
      unconfined: z.string().nullable().describe('Why project code runs without a sandbox there, if it does.'),
      seenAt: time,
    }),
  ),
  running: z.int(),
  waiting: z.int(),
  jobs: z
    .array(
      z.object({
        id: z.string(),
        run: z.string(),
        title: z.string().describe("How its run's description begins."),
        kind: z.string(),
        task: z.string().nullable(),
        agent: agent.nullable(),
        worker: z.string().nullable().describe("Its worker's name, once it runs."),
        waitsFor: z.enum(HOLD_UPS).nullable(),
        since: time,
      }),
    )
    .describe(`Up to ${MOST_JOBS_LISTED}, those that wait first.`),
  pauses: z.array(
    z.object({ account: z.string(), agent, reason: z.custom<FailureReason>().meta({ type: 'string' }), until: time }),
  ),
  agents: z.array(z.object({ name: agent, running: z.int(), limit: z.int().nullable() })),
});
export type FleetJson = z.infer<typeof fleetSchema>;

export async function fleetJson(db: Database, language: Language = 'en'): Promise<FleetJson> {
  const fleet = await readFleet(db, db.prisma);
  const { members, jobs, agentLimits } = fleet;
  const { waiting } = dispatch(fleet);
  const [running, queued] = [jobs.filter(({ isClaimed }) => isClaimed), jobs.filter(({ isClaimed }) => !isClaimed)];
  const ofWorker = groupBy(
    running.filter(({ needs }) => needs.slot),
    ({ worker }) => worker ?? '',
  );
  const names = new Map(members.map(({ id, offer }) => [id, offer.name]));
  const listed = [...queued, ...running].slice(0, MOST_JOBS_LISTED);
  const titles = await titlesOf(
    db,
    listed.map(({ run }) => run),
  );
  return fleetSchema.parse({
    workers: members
      .map(({ id, url, offer, isLive, seenAt }) => ({
        ...inWords(offer, language),
        id,
        url,
        state: isLive ? offer.state : 'lost',
        busy: ofWorker.get(id)?.length ?? 0,
        seenAt: iso(seenAt),
      }))
      .sort((a, b) => a.name.localeCompare(b.name)),
    running: running.length,
    waiting: queued.length,
    jobs: listed.map((job) => ({
      ...job,
      title: titles.get(job.run) ?? '',
      agent: job.needs.agent ?? null,
      worker: (job.isClaimed && names.get(job.worker ?? '')) || null,
      waitsFor: waiting.get(job.id) ?? null,
      since: iso(job.since),
    })),
    pauses: (await currentPauses(db, db.prisma)).map((pause) => ({ ...pause, until: iso(pause.until) })),
    agents: AGENT_NAMES.map((name) => ({
      name,
      running: running.filter(({ needs }) => needs.agent === name).length,
      limit: agentLimits[name] ?? null,
    })),
  });
}

/** Lets every run use the agent again before its time. */
export async function liftPause(engine: Engine, account: string): Promise<void> {
  const { db } = engine;
  const agent = AGENT_NAMES.find((name) => name === account.split('-')[0]);
  await removePause(db, account);
  if (!agent) return;
  for (const { run } of await findRuns(db, { closedAt: null }, 10_000))
    if (run.agents.pauses[agent]?.until && accountOf(run, agent) === account)
      await engine.request(run.id, { type: 'lift_pause', agent });
  db.changes.emit('jobs');
}
