import which from 'which';
import { AGENT_NAMES, type AgentName, type Settings } from '../../core/rules/settings.ts';
import { childEnv } from '../../system/processes/child-env.ts';
import { acpAgents } from './acp-presets.ts';
import type { Agent } from './agent.ts';

import { claudeAgent } from './claude.ts';
import { codexAgent } from './codex.ts';
import { commandAgent } from './command.ts';
import { starterAgent } from './starter/agent.ts';

export const agents: Record<AgentName, Agent> = {
  claude: claudeAgent,
  codex: codexAgent,
  ...acpAgents,
  command: commandAgent,
  starter: starterAgent,
};

/** Those whose programs are on PATH, and those that need none. It starts no agent, since some take seconds for that. */
export async function agentsOnPath(names: readonly AgentName[] = AGENT_NAMES): Promise<AgentName[]> {
  const programs = names.map((name) => agents[name].program);
  const found = await Promise.all(programs.map((one) => !one || which(one, { path: childEnv().PATH, nothrow: true })));
  return names.filter((_, index) => found[index]);
}

export function detectAgents(settings: Pick<Settings, 'agentCommand'>) {
  return Promise.all(
    AGENT_NAMES.map(async (name) => {
      const { label, usesModel, hint, detect, whyUnconfined, sandboxLimits = null } = agents[name];
      return {
        name,
        label,
        usesModel,
        hint,
        sandboxLimits,
        version: null,
        unconfined: await whyUnconfined(),
        ...(await detect(settings)),
      };
    }),
  );
}
