import { say } from '../../core/messages/index.ts';
import { shell } from '../../system/processes/process.ts';
import { whyNoSandbox } from '../../system/sandbox/self-test.ts';
import { runAcp } from './acp.ts';
import { acpBelongings } from './acp-belongings.ts';
import type { Agent } from './agent.ts';
import { geminiAgent } from './gemini.ts';
import { opencodeBelongings } from './opencode-query.ts';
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
    resumeCommand: ['opencode', '--session'],
    whyUnconfined: whyNoSandbox,
    detect: () => detectProgram('opencode'),
    async run(turn) {
      const setup = await opencodeSetup(turn);
      if (!setup) return { ok: false, cause: 'process', seen: say.agent.openCodeSettingsUnread, error: '' };
      return runAcp(turn, {
        argv: ['opencode', 'acp'],
        confined: await opencodeBelongings(turn),
        countTokens: opencodeTokens,
        ...setup,
      });
    },
  },
  acp: {
    label: say.agent.acpLabel,
    usesModel: true,
    reportsCost: true,
    hint: say.agent.acpHint,
    whyUnconfined: whyNoSandbox,
    detect: detectCommand,
    async run(turn) {
      const command = turn.settings.agentCommand ?? 'false';
      return runAcp(turn, {
        argv: shell(command),
        confined: await acpBelongings(command),
        chooseModel: () => turn.model,
      });
    },
  },
};
