import { z } from 'zod';
import type { AgentEvent } from '../../core/rules/events.ts';
import type { Usage } from '../../core/rules/state/values.ts';
import { addUsage, NO_USAGE, usageSince } from '../../core/rules/usage.ts';
import type { TurnEnd } from './agent.ts';
import { parseLine } from './json-lines.ts';
import type { LineReader } from './program.ts';

const tokens = z.number().nullish();
const usageSchema = z.object({
  input_tokens: tokens,
  cache_creation_input_tokens: tokens,
  cache_read_input_tokens: tokens,
  output_tokens: tokens,
});

const blockSchema = z.object({
  type: z.string(),
  text: z.string().optional(),
  name: z.string().optional(),
  input: z.record(z.string(), z.unknown()).optional(),
  content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).optional(),
  is_error: z.boolean().optional(),
});

const lineSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('system'), subtype: z.string().optional(), session_id: z.string().optional() }),
  z.object({
    type: z.literal('rate_limit_event'),
    rate_limit_info: z.object({ status: z.string(), resetsAt: z.number().nullish() }),
  }),
  z.object({
    type: z.literal('stream_event'),
    event: z.object({
      type: z.string(),
      message: z.object({ id: z.string(), model: z.string().optional(), usage: usageSchema }).optional(),
      delta: z.object({ text: z.string().optional() }).optional(),
      usage: usageSchema.optional(),
    }),
  }),
  z.object({ type: z.literal('assistant'), message: z.object({ id: z.string(), content: z.array(blockSchema) }) }),
  z.object({ type: z.literal('user'), message: z.object({ content: z.union([z.string(), z.array(blockSchema)]) }) }),
  z.object({
    type: z.literal('result'),
    subtype: z.string(),
    is_error: z.boolean(),
    result: z.string().nullish(),
    structured_output: z.unknown().optional(),
    errors: z.array(z.string()).optional(),
    api_error_status: z.number().nullish(),
    terminal_reason: z.string().nullish(),
    total_cost_usd: z.number().nullish(),
    usage: usageSchema.optional(),
  }),
]);
type Line = z.infer<typeof lineSchema>;

function toUsage(usage: z.infer<typeof usageSchema>): Usage {
  const input = [usage.input_tokens, usage.cache_creation_input_tokens, usage.cache_read_input_tokens];
  return {
    inputTokens: input.reduce<number>((sum, n) => sum + (n ?? 0), 0),
    outputTokens: usage.output_tokens ?? 0,
    costUsd: null,
  };
}

/** The one argument that says what a tool call is about, else all of them. */
function describeInput(input: Record<string, unknown> = {}): string {
  const main = input.command ?? input.file_path ?? input.pattern ?? input.url;
  return typeof main === 'string' ? main : JSON.stringify(input);
}

/** Translates the lines of `claude --output-format stream-json`. */
export class ClaudeStream implements LineReader {
  end: TurnEnd | null = null;
  opened = false;
  /** Set while the last word on the account's limit was a refusal. Warnings are not failures. */
  #limit: { resetsAt?: number } | null = null;
  readonly #emit: (event: AgentEvent) => void;
  /** By message, for those that were streamed in pieces. Their text comes again in a whole message. */
  readonly #usage = new Map<string, Usage>();
  #message = '';

  /** Claude Code counts its cost, but not its tokens, from the start of the conversation. */
  readonly #earlier: Usage;

  constructor(emit: (event: AgentEvent) => void, earlier = NO_USAGE) {
    this.#emit = emit;
    this.#earlier = earlier;
  }

  read(text: string): void {
    const line = parseLine(lineSchema, text);
    switch (line?.type) {
      case 'system':
        if (line.subtype === 'api_retry') this.#emit({ type: 'log', text });
        if (line.subtype !== 'init' || !line.session_id) return;
        this.opened = true;
        return this.#emit({ type: 'session', id: line.session_id });
      case 'rate_limit_event': {
        const { status, resetsAt } = line.rate_limit_info;
        this.#limit = status === 'rejected' ? { resetsAt: resetsAt ? resetsAt * 1000 : undefined } : null;
        return;
      }
      case 'stream_event':
        return this.#piece(line.event);
      case 'assistant':
        for (const { type, text, name, input } of line.message.content) {
          if (type === 'tool_use') this.#emit({ type: 'tool', name: name ?? '', input: describeInput(input) });
          if (text && !this.#usage.has(line.message.id)) this.#emit({ type: 'text', text: `${text}\n` });
        }
        return;
      case 'user':
        for (const { type, content = '', is_error } of Array.isArray(line.message.content)
          ? line.message.content
          : []) {
          const output = typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('\n');
          if (type === 'tool_result') this.#emit({ type: 'tool_result', ok: !is_error, output });
        }
        return;
      case 'result':
        return this.#result(line);
      case undefined:
        if (text.trim()) this.#emit({ type: 'log', text });
    }
  }

  #piece({ type, message, delta, usage }: Extract<Line, { type: 'stream_event' }>['event']): void {
    if (delta?.text) this.#emit({ type: 'text', text: delta.text });
    if (message) {
      this.#message = message.id;
      if (message.model) this.#emit({ type: 'model', name: message.model });
      this.#usage.set(message.id, toUsage(message.usage));
    }
    if (type !== 'message_delta' || !usage) return;
    const [soFar, final] = [this.#usage.get(this.#message) ?? NO_USAGE, toUsage(usage)];
    this.#usage.set(this.#message, { ...final, inputTokens: Math.max(soFar.inputTokens, final.inputTokens) });
    this.#emit({ type: 'usage', usage: this.#streamed() });
  }

  #streamed(): Usage {
    return [...this.#usage.values()].reduce((sum, usage) => addUsage(sum, usage), NO_USAGE);
  }

  #result(line: Extract<Line, { type: 'result' }>): void {
    const [streamed, final] = [this.#streamed(), toUsage(line.usage ?? {})];
    const usage = {
      inputTokens: Math.max(streamed.inputTokens, final.inputTokens),
      outputTokens: Math.max(streamed.outputTokens, final.outputTokens),
      costUsd: usageSince(this.#earlier, { ...NO_USAGE, costUsd: line.total_cost_usd ?? null }).costUsd,
    };
    this.#emit({ type: 'usage', usage });
    // After an API failure the subtype is still "success".
    if (!line.is_error && line.subtype === 'success') {
      this.end = { ok: true, answer: line.structured_output ? JSON.stringify(line.structured_output) : undefined };
      return;
    }
    const text = line.result || line.errors?.join('\n') || line.terminal_reason || line.subtype;
    const status = line.api_error_status ?? (this.#limit && 429);
    const fromApi = status || line.terminal_reason === 'api_error';
    const cause = line.subtype === 'error_max_budget_usd' ? 'budget' : fromApi ? 'provider' : 'process';
    this.end = { ok: false, cause, error: status ? `${text} (HTTP ${status})` : text, ...this.#limit };
  }
}
