import { shell } from '../workspace/process.ts';
import { runAcp } from './acp.ts';
import type { Agent } from './agent.ts';
import { geminiAgent } from './gemini.ts';
import { opencodeSetup } from './opencode-setup.ts';
import { opencodeTokens } from './opencode-tokens.ts';
import { detectCommand, detectProgram } from './program.ts';

export const acpAgents: Record<'gemini' | 'opencode' | 'acp', Agent> = {
  gemini: geminiAgent,
  opencode: {
    label: 'OpenCode',
    usesModel: true,
    reportsCost: true,
    hint: 'Install it with "npm install -g opencode-ai", then run "opencode auth login".',
    program: 'opencode',
    whyUnconfined: async () => 'It has no sandbox of its own.',
    detect: () => detectProgram('opencode'),
    run: async (turn) =>
      runAcp(turn, { argv: ['opencode', 'acp'], countTokens: opencodeTokens, ...(await opencodeSetup(turn)) }),
  },
  acp: {
    label: 'Another ACP agent',
    usesModel: true,
    reportsCost: true,
    hint: 'Set ZEUS_AGENT_COMMAND to the shell command that starts it in ACP mode.',
    whyUnconfined: async () => 'Zeus knows of no sandbox in it.',
    detect: detectCommand,
    run: (turn) => runAcp(turn, { argv: shell(turn.settings.agentCommand ?? 'false'), chooseModel: () => turn.model }),
  },
};
