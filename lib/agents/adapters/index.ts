import { AGENT_NAMES, type AgentName, type Settings } from '../../core/rules/settings.ts';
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
