import { hostname } from 'node:os';
import { agents, agentsOnPath } from '../lib/agents/adapters/index.ts';
import type { Offer } from '../lib/core/rules/dispatch/dispatch.ts';
import { SANDBOX } from '../lib/core/rules/dispatch/needs.ts';
import type { AgentName } from '../lib/core/rules/settings.ts';
import { findChromium } from '../lib/project/browser/chromium.ts';
import { toolsOnPath } from '../lib/project/checks/stacks/toolchains.ts';
import { confinementGap, whyNoSandbox } from '../lib/system/sandbox/self-test.ts';

export interface WorkerOptions {
  name?: string;
  slots: number;
  /** The agents to offer, of those that are installed. */
  agents?: AgentName[];
  /** How long jobs may go on after a request to stop, in seconds. */
  drain: number;
}

/** What this machine has. It starts no agent. */
export async function equipment(options: WorkerOptions): Promise<Omit<Offer, 'reaches' | 'runs' | 'state'>> {
  const offered = await agentsOnPath(options.agents);
  const gaps = await Promise.all(offered.map((name) => agents[name].whyUnconfined()));
  return {
    name: options.name ?? hostname(),
    slots: options.slots,
    agents: offered,
    tools: [
      ...(await toolsOnPath()),
      ...((await findChromium()) ? ['chromium'] : []),
      ...((await confinementGap()) ? [] : [SANDBOX]),
    ],
    unconfined: await whyNoSandbox(),
    confinedAgents: offered.filter((_, index) => gaps[index] === null),
  };
}
