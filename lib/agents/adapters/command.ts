import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { startingEnv } from '../../system/machine/installation.ts';
import { forgeTokens } from '../../system/processes/child-env.ts';
import { shell } from '../../system/processes/process.ts';
import { whyNoSandbox } from '../../system/sandbox/bubblewrap.ts';
import { runConfined } from '../../system/sandbox/confined.ts';
import type { Agent } from './agent.ts';
import { parseLine } from './json-lines.ts';
import { detectCommand, processFailure, turnEnv } from './program.ts';

const USAGE_PREFIX = 'ZEUS_USAGE ';
const amount = z.number().min(0).max(1e12);
const usageSchema = z.object({
  inputTokens: amount.default(0),
  outputTokens: amount.default(0),
  costUsd: amount.nullable().default(null),
  model: z.string().max(200).optional().catch(undefined),
});

/** Any program: it gets the prompt on stdin, and its exit code says whether it failed. */
export const commandAgent: Agent = {
  label: say.agent.commandLabel,
  usesModel: true,
  hint: say.agent.commandHint,

  reportsCost: true,
  detect: detectCommand,
  whyUnconfined: whyNoSandbox,

  async run(turn) {
    const { cwd, prompt, timeoutMs, signal, settings, emit } = turn;
    const keys = startingEnv.ZEUS_AGENT_KEYS?.split(/[\s,]+/) ?? [];
    const named = Object.entries(forgeTokens()).filter(([name]) => keys.includes(name));
    const end = await runConfined(shell(settings.agentCommand ?? 'false'), {
      cwd,
      timeoutMs,
      signal,
      input: prompt,
      env: { ...Object.fromEntries(named), ...turnEnv(turn) },
      keys,
      onLine(line) {
        const told = line.startsWith(USAGE_PREFIX) && parseLine(usageSchema, line.slice(USAGE_PREFIX.length));
        if (!told) return emit({ type: 'text', text: `${line}\n` });
        const { model, ...usage } = told;
        if (model) emit({ type: 'model', name: model });
        emit({ type: 'usage', usage });
      },
    });
    return end.ok ? { ok: true } : processFailure(end);
  },
};
