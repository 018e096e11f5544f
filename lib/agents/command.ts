import { runProcess, shell } from '../workspace/process.ts';
import { type Agent, processFailure, turnEnv } from './agent.ts';

/** Any program: it gets the prompt on stdin, and its exit code says whether it failed. */
export const commandAgent: Agent = {
  label: 'Your own command',
  usesModel: true,
  hint: 'Set ZEUS_AGENT_COMMAND to the shell command that runs it.',

  detect: async ({ agentCommand }) => (agentCommand ? { installed: true, version: null } : { installed: false }),

  async run(turn) {
    const { cwd, prompt, timeoutMs, signal, settings, emit } = turn;
    const end = await runProcess(shell(settings.agentCommand ?? 'false'), {
      cwd,
      timeoutMs,
      signal,
      input: prompt,
      env: turnEnv(turn),
      onLine: (line) => emit({ type: 'text', text: `${line}\n` }),
    });
    return end.ok ? { ok: true } : processFailure(end);
  },
};
