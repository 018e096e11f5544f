import type { Tier } from '../rules/task.ts';
import { shell } from '../workspace/process.ts';
import { runAcp } from './acp.ts';
import type { Agent } from './agent.ts';
import { opencodeTokens } from './opencode-tokens.ts';
import { detectCommand, detectProgram } from './program.ts';

const GEMINI_MODELS: Record<Tier, string> = { fast: 'flash-lite', standard: 'flash', deep: 'pro' };

export const acpAgents: Record<'gemini' | 'opencode' | 'acp', Agent> = {
  gemini: {
    label: 'Gemini CLI',
    usesModel: true,
    reportsCost: false,
    hint: 'Install it with "npm install -g @google/gemini-cli", then run "gemini" once to sign in.',
    detect: () => detectProgram('gemini'),
    run: (turn) =>
      runAcp(turn, {
        argv: ['gemini', '--acp', '--model', turn.model ?? GEMINI_MODELS[turn.tier]],
        // Every worktree is a folder that it has not seen before.
        env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
      }),
  },
  opencode: {
    label: 'OpenCode',
    usesModel: true,
    reportsCost: true,
    hint: 'Install it with "npm install -g opencode-ai", then run "opencode auth login".',
    detect: () => detectProgram('opencode'),
    run: (turn) => runAcp(turn, { argv: ['opencode', 'acp'], model: turn.model, countTokens: opencodeTokens }),
  },
  acp: {
    label: 'Another ACP agent',
    usesModel: true,
    reportsCost: true,
    hint: 'Set ZEUS_AGENT_COMMAND to the shell command that starts it in ACP mode.',
    detect: detectCommand,
    run: (turn) => runAcp(turn, { argv: shell(turn.settings.agentCommand ?? 'false'), model: turn.model }),
  },
};
