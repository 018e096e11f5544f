import { say } from '../../core/messages/index.ts';
import { shell } from '../../system/processes/process.ts';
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
    hint: say.agent.installOpenCode,
    program: 'opencode',
    whyUnconfined: async () => say.agent.noOwnSandbox,
    detect: () => detectProgram('opencode'),
    async run(turn) {
      const setup = await opencodeSetup(turn);
      if (!setup) return { ok: false, cause: 'process', seen: say.agent.openCodeSettingsUnread, error: '' };
      return runAcp(turn, { argv: ['opencode', 'acp'], countTokens: opencodeTokens, ...setup });
    },
  },
  acp: {
    label: say.agent.acpLabel,
    usesModel: true,
    reportsCost: true,
    hint: say.agent.acpHint,
    whyUnconfined: async () => say.agent.noKnownSandbox,
    detect: detectCommand,
    run: (turn) => runAcp(turn, { argv: shell(turn.settings.agentCommand ?? 'false'), chooseModel: () => turn.model }),
  },
};
