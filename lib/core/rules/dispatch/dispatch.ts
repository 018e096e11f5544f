// Which worker gets which job.

import type { Message } from '../../messages/message.ts';
import type { AgentName } from '../settings.ts';
import type { Needs } from './needs.ts';

/** What a worker announces. */
export interface Offer {
  name: string;
  slots: number;
  agents: AgentName[];
  tools: string[];
  /** The other sites whose servers it can reach. */
  reaches: string[];
  /** A command in the foreground works only on the runs that were asked of it. */
  runs: string[] | null;
  state: 'ready' | 'draining' | 'disk_full';
  /** Why project code runs without a sandbox there, if it does. */
  unconfined: Message | null;
  /** Its agents whose own sandbox is on. */
  confinedAgents: AgentName[];
}

export interface Member {
  id: string;
  site: string;
  url: string | null;
  isLive: boolean;
  offer: Offer;
}

export interface OpenJob {
  id: string;
  run: string;
  /** That of its run's folder. */
  site: string | null;
  worker: string | null;
  needs: Needs;
}

export interface Fleet {
  members: Member[];
  /** The oldest first. */
  jobs: OpenJob[];
  pausedAccounts: string[];
  agentLimits: Partial<Record<AgentName, number>>;
}

export const HOLD_UPS = ['agent_paused', 'agent_limit', 'home_away', 'no_agent', 'no_tool', 'no_slot'] as const;
export type HoldUp = (typeof HOLD_UPS)[number];

/** Jobs that take no slot, at once on one worker. */
const SHORT_JOBS = 16;

class Tally extends Map<string, number> {
  of = (key: string) => this.get(key) ?? 0;
  add = (key: string) => void this.set(key, this.of(key) + 1);
}

/** The workers that could do a job if they had room, or why there is none. */
function ableToDo({ run, site, needs }: OpenJob, members: Member[], served: Set<string>): Member[] | HoldUp {
  const isAtHome = (member: Member) => (site === null ? member.url !== null : member.site === site);
  const getsCode = ({ offer }: Member) =>
    !needs.home && site !== null && (needs.remote || (served.has(site) && offer.reaches.includes(site)));
  const near = members.filter(
    (member) => (member.offer.runs?.includes(run) ?? true) && (isAtHome(member) || getsCode(member)),
  );
  if (!near.some(({ isLive }) => isLive)) return 'home_away';
  const willing = near.filter(({ offer }) => !needs.slot || offer.slots > 0);
  if (!willing.some(({ isLive }) => isLive)) return 'no_slot';
  const able = willing.filter(({ offer }) => !needs.agent || offer.agents.includes(needs.agent));
  if (!able.some(({ isLive }) => isLive)) return 'no_agent';
  // A tool that no worker has is not waited for: the job then fails with the way to install it.
  const equipped = able.filter(({ offer }) => needs.tools.every((tool) => offer.tools.includes(tool)));
  const live = (equipped.length > 0 ? equipped : able).filter(({ isLive }) => isLive);
  return live.length > 0 ? live : 'no_tool';
}

/**
 * Gives out the waiting jobs. The next free slot goes to the run that has the fewest, and among equals to the job that
 * has waited longest, so no run can starve another.
 */
export function dispatch({ members, jobs, pausedAccounts, agentLimits }: Fleet) {
  const [slots, short, ofRun, ofAgent] = [new Tally(), new Tally(), new Tally(), new Tally()];
  const count = ({ run, needs }: OpenJob, worker: string) => {
    (needs.slot ? slots : short).add(worker);
    if (needs.slot) ofRun.add(run);
    if (needs.agent) ofAgent.add(needs.agent);
  };
  for (const job of jobs) if (job.worker) count(job, job.worker);
  const served = new Set(members.flatMap(({ site, url, isLive }) => (isLive && url ? site : [])));

  function place(job: OpenJob): Member | HoldUp {
    const { agent, account, slot, prefers } = job.needs;
    if (account && pausedAccounts.includes(account)) return 'agent_paused';
    if (agent && ofAgent.of(agent) >= (agentLimits[agent] ?? Infinity)) return 'agent_limit';
    const able = ableToDo(job, members, served);
    if (typeof able === 'string') return able;
    const load = ({ id, offer }: Member) => (slot ? slots.of(id) / offer.slots : short.of(id) / SHORT_JOBS);
    const rank = (member: Member) => load(member) - (member.site === prefers ? 1 : 0);
    const free = able.filter((member) => member.offer.state === 'ready' && load(member) < 1);
    return free.length === 0 ? 'no_slot' : free.reduce((best, next) => (rank(next) < rank(best) ? next : best));
  }

  const given: { job: OpenJob; worker: string }[] = [];
  const waiting = new Map<string, HoldUp>();
  const ages = new Map(jobs.map((job, index) => [job, index]));
  const byRun = new Map<string, OpenJob[]>();
  for (const job of jobs) if (!job.worker) byRun.set(job.run, [...(byRun.get(job.run) ?? []), job]);
  const queues = new Set(byRun.values());
  // Each pass serves the runs that hold as many slots as its number, or fewer.
  for (let share = 0; queues.size > 0; share += 1) {
    const due = [...queues].filter(([job]) => job && ofRun.of(job.run) <= share);
    for (const queue of due.sort(([a], [b]) => (a && b ? (ages.get(a) ?? 0) - (ages.get(b) ?? 0) : 0))) {
      for (let job = queue.shift(); job; job = ofRun.of(job.run) <= share ? queue.shift() : undefined) {
        const placed = place(job);
        if (typeof placed === 'string') waiting.set(job.id, placed);
        else {
          count(job, placed.id);
          given.push({ job, worker: placed.id });
        }
      }
      if (queue.length === 0) queues.delete(queue);
    }
  }
  return { given, waiting };
}
