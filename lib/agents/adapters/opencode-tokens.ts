import { z } from 'zod';
import type { Turn } from './agent.ts';
import { askOpencode } from './opencode-query.ts';

const tokensSchema = z.object({
  input: z.number(),
  output: z.number(),
  reasoning: z.number().default(0),
  cache: z.object({ read: z.number(), write: z.number() }),
});
const exportSchema = z.object({ messages: z.array(z.object({ info: z.object({ tokens: tokensSchema.optional() }) })) });

/** Over ACP, OpenCode reports the tokens of its last answer alone. Its export of the conversation has them all. */
export async function opencodeTokens(turn: Turn, sessionId: string) {
  const exported = await askOpencode(exportSchema, ['export', sessionId], turn);
  return exported?.messages
    .flatMap(({ info }) => info.tokens ?? [])
    .reduce(
      (sum, { input, output, reasoning, cache }) => ({
        inputTokens: sum.inputTokens + input + cache.read + cache.write,
        outputTokens: sum.outputTokens + output + reasoning,
      }),
      { inputTokens: 0, outputTokens: 0 },
    );
}
