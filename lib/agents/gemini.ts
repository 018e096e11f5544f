import { writeFile } from 'node:fs/promises';
import type { Tier } from '../rules/task.ts';
import { providerKeys } from '../workspace/child-env.ts';
import { writableFolders } from '../workspace/sandbox/places.ts';
import { worktreeAt } from '../workspace/worktree-list.ts';
import { runAcp } from './acp.ts';
import type { Agent } from './agent.ts';
import { detectProgram, whyNoOwnSandbox } from './program.ts';

const MODELS: Record<Tier, string> = { fast: 'flash-lite', standard: 'flash', deep: 'pro' };

const settings = async () => ({
  security: {
    toolSandboxing: (await whyNoOwnSandbox()) === null,
    environmentVariableRedaction: { enabled: true, blocked: providerKeys() },
  },
  tools: { sandboxNetworkAccess: true, sandboxAllowedPaths: await writableFolders() },
});

export const geminiAgent: Agent = {
  label: 'Gemini CLI',
  usesModel: true,
  reportsCost: false,
  hint: 'Install it with "npm install -g @google/gemini-cli", then run "gemini" once to sign in.',
  program: 'gemini',
  whyUnconfined: () => whyNoOwnSandbox(),
  detect: () => detectProgram('gemini'),
  async run(turn) {
    // Beside the worktree, where it is neither the project's file nor within the agent's reach.
    const file = `${worktreeAt(turn.cwd)?.worktree.path ?? turn.cwd}.gemini.json`;
    await writeFile(file, JSON.stringify(await settings()));
    return runAcp(turn, {
      argv: ['gemini', '--acp', '--model', turn.model ?? MODELS[turn.tier]],
      // Every worktree is a folder that it has not seen before.
      env: { GEMINI_CLI_TRUST_WORKSPACE: 'true', GEMINI_CLI_SYSTEM_DEFAULTS_PATH: file },
    });
  },
};
