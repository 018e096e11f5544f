import { shell } from '../processes/process.ts';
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
    async run(turn) {
      const setup = await opencodeSetup(turn);
      const error = 'The settings of OpenCode could not be read. Run "opencode debug config" to see why.';
      if (!setup) return { ok: false, cause: 'process', error };
      return runAcp(turn, { argv: ['opencode', 'acp'], countTokens: opencodeTokens, ...setup });
    },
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
