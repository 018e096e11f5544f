// The answer to a question: text, or JSON of a given schema. It is asked for as `{"answer": …}`, and also read bare.
import { jsonrepair } from 'jsonrepair';
import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { describeIssues } from '../../core/messages/issues.ts';
import type { Message } from '../../core/messages/message.ts';
import { VERDICT_FILE } from '../../core/rules/paths.ts';
import { asText, essenceOf, isRecord, Unreadable, valuesIn } from '../../project/plans/loose.ts';

const MAX_REPLY = 16_000;

const attempt = (read: () => unknown[]): unknown[] => {
  try {
    return read();
  } catch {
    return [];
  }
};

const wrappedIn = (value: unknown) =>
  Object.entries(isRecord(value) ? value : {}).flatMap(([key, inner]) => (essenceOf(key) === 'answer' ? [inner] : []));

/** As it stands, or else as `valuesIn` finds it, which knows only objects and lists of them. */
function readingsOf(text: string): unknown[] {
  const exact = attempt(() => [JSON.parse(text)]);
  if (exact.length > 0) return exact;
  const bare = text.replace(/^```\w*\s*|\s*```$/g, '');
  return /^\[[^{]*\]$/.test(bare) ? attempt(() => [JSON.parse(jsonrepair(bare))]) : valuesIn(text);
}

function textIn(source: string): string {
  const [wrapped] = /^(```\w*\s*)?\{/.test(source) ? attempt(() => readingsOf(source)).flatMap(wrappedIn) : [];
  return wrapped === undefined ? source : asText(wrapped);
}

function jsonIn(source: string, schema: z.ZodType): string {
  const whole = readingsOf(source);
  const inner = whole.flatMap(wrappedIn);
  const unquoted = inner.flatMap((one) => (typeof one === 'string' ? attempt(() => readingsOf(one.trim())) : []));
  const candidates = [...unquoted, ...inner, ...whole];
  const fitting = candidates.find((value) => schema.safeParse(value).success);
  if (fitting !== undefined) return JSON.stringify(fitting);
  const { error } = schema.safeParse(candidates[0]);
  throw new Unreadable(say.work.answerDoesNotFit({ cause: error ? describeIssues(error) : '' }));
}

/** `sources` are the agent's structured answer and its verdict file. With a `schema`, the answer is given as JSON text. */
export function parseReply(sources: string[], schema?: string): { delivered?: string; problem?: Message } {
  const source = sources.map((one) => one.trim()).find(Boolean);
  if (!source) return { problem: say.work.noAnswerWritten({ file: VERDICT_FILE }) };
  const tooLong = { problem: say.work.answerTooLong({ most: MAX_REPLY }) };
  if (source.length > 4 * MAX_REPLY) return tooLong;
  try {
    const delivered = schema ? jsonIn(source, z.fromJSONSchema(JSON.parse(schema))) : textIn(source);
    return delivered.length > MAX_REPLY ? tooLong : { delivered };
  } catch (error) {
    if (error instanceof Unreadable) return { problem: error.said };
    throw error;
  }
}
