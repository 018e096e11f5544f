import type { Tier } from '../rules/run.ts';
import { runProcess } from '../workspace/process.ts';
import { type Agent, detectProgram, processFailure, turnEnv } from './agent.ts';
import { ClaudeStream } from './claude-stream.ts';

const MODELS: Record<Tier, string> = { fast: 'haiku', standard: 'sonnet', deep: 'opus' };

/** Named one by one because Claude Code refuses `bypassPermissions` as root. Anything else is denied, not asked. */
const ALLOWED_TOOLS = ['Bash', 'Read', 'Edit', 'Write', 'Glob', 'Grep', 'WebFetch', 'WebSearch'];

export const claudeAgent: Agent = {
  label: 'Claude Code',
  usesModel: true,
  hint: 'Install it with "npm install -g @anthropic-ai/claude-code", then run "claude" once to sign in.',

  detect: () => detectProgram('claude'),

  async run(turn) {
    const { cwd, prompt, timeoutMs, signal, tier, emit } = turn;
    const stream = new ClaudeStream(emit);
    const argv = [
      ...['claude', '-p', '--output-format', 'stream-json', '--verbose', '--include-partial-messages'],
      ...['--permission-mode', 'acceptEdits', '--allowedTools', ALLOWED_TOOLS.join(',')],
      ...['--model', MODELS[tier]],
    ];
    const end = await runProcess(argv, {
      cwd,
      timeoutMs,
      signal,
      input: prompt,
      env: turnEnv(turn),
      onLine: (line, from) => (from === 'stdout' ? stream.read(line) : emit({ type: 'log', text: line })),
    });
    if (end.timedOut || !stream.end || (stream.end.ok && !end.ok)) return processFailure(end);
    return stream.end;
  },
};
