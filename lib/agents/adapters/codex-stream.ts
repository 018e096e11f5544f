import { z } from 'zod';
import type { AgentEvent } from '../../core/rules/events.ts';
import type { Usage } from '../../core/rules/state/values.ts';
import { NO_USAGE, usageSince } from '../../core/rules/usage.ts';
import type { TurnEnd } from './agent.ts';
import { parseLine } from './json-lines.ts';
import type { LineReader } from './program.ts';

const itemSchema = z.object({
  type: z.string(),
  text: z.string().optional(),
  message: z.string().optional(),
  command: z.string().optional(),
  aggregated_output: z.string().optional(),
  status: z.string().optional(),
  changes: z.array(z.object({ path: z.string() })).optional(),
  tool: z.string().optional(),
  query: z.string().optional(),
});

const lineSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('thread.started'), thread_id: z.string() }),
  z.object({ type: z.enum(['turn.started', 'item.updated']) }),
  z.object({ type: z.enum(['item.started', 'item.completed']), item: itemSchema }),
  z.object({
    type: z.literal('turn.completed'),
    usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }),
  }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
  // Also sent for a retry that may yet succeed. Only `turn.failed` is a failure.
  z.object({ type: z.literal('error'), message: z.string() }),
]);

/** Translates the lines of `codex exec --json`. */
export class CodexStream implements LineReader {
  end: TurnEnd | null = null;
  opened = false;
  #lastMessage = '';
  readonly #emit: (event: AgentEvent) => void;
  /** Codex counts tokens from the start of the conversation. */
  readonly #earlier: Usage;

  constructor(emit: (event: AgentEvent) => void, earlier = NO_USAGE) {
    this.#emit = emit;
    this.#earlier = earlier;
  }

  read(text: string): void {
    const line = parseLine(lineSchema, text);
    switch (line?.type) {
      case 'thread.started':
        this.opened = true;
        return this.#emit({ type: 'session', id: line.thread_id });
      case 'item.started':
        if (line.item.command) this.#emit({ type: 'tool', name: 'Shell', input: line.item.command });
        return;
      case 'item.completed':
        return this.#item(line.item);
      case 'turn.completed': {
        const total = { inputTokens: line.usage.input_tokens, outputTokens: line.usage.output_tokens, costUsd: null };
        // A provider that ignores the form lets it end in prose.
        this.end = { ok: true, answer: /^\s*(\{|```)/.test(this.#lastMessage) ? this.#lastMessage : undefined };
        return this.#emit({ type: 'usage', usage: usageSince(this.#earlier, total) });
      }
      case 'turn.failed':
        this.end = { ok: false, cause: 'provider', error: line.error.message };
        return;
      case 'error':
        return this.#emit({ type: 'log', text: line.message });
      case undefined:
        if (text.trim()) this.#emit({ type: 'log', text });
    }
  }

  #item({ type, text, message, aggregated_output, status, changes, tool, query }: z.infer<typeof itemSchema>): void {
    if (type === 'agent_message') this.#lastMessage = text ?? '';
    if (type === 'agent_message') this.#emit({ type: 'text', text: `${text}\n` });
    else if (type === 'command_execution')
      this.#emit({ type: 'tool_result', ok: status === 'completed', output: aggregated_output ?? '' });
    else if (changes) this.#emit({ type: 'tool', name: 'Edit', input: changes.map(({ path }) => path).join(', ') });
    else if (tool || query) this.#emit({ type: 'tool', name: tool ?? 'Search', input: query ?? '' });
    else this.#emit({ type: 'log', text: message ?? text ?? type });
  }
}
