import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { runProcess, shell } from '../workspace/process.ts';
import type { Turn } from './agent.ts';

import { parseLine } from './json-lines.ts';

const EXPORT_TIMEOUT_MS = 60_000;

const tokensSchema = z.object({
  input: z.number(),
  output: z.number(),
  reasoning: z.number().default(0),
  cache: z.object({ read: z.number(), write: z.number() }),
});
const exportSchema = z.object({ messages: z.array(z.object({ info: z.object({ tokens: tokensSchema.optional() }) })) });

/** Over ACP, OpenCode reports the tokens of its last answer alone. Its export of the conversation has them all. */
export async function opencodeTokens({ cwd, signal }: Turn, sessionId: string) {
  const folder = await mkdtemp(join(tmpdir(), 'zeus-'));
  try {
    const file = join(folder, 'session.json');
    await runProcess([...shell('opencode export "$1" > "$2"'), 'sh', sessionId, file], {
      cwd,
      signal,
      timeoutMs: EXPORT_TIMEOUT_MS,
    });
    const counts = parseLine(exportSchema, await readFile(file, 'utf8'))?.messages.flatMap(
      ({ info }) => info.tokens ?? [],
    );
    return counts?.reduce(
      (sum, { input, output, reasoning, cache }) => ({
        inputTokens: sum.inputTokens + input + cache.read + cache.write,
        outputTokens: sum.outputTokens + output + reasoning,
      }),
      { inputTokens: 0, outputTokens: 0 },
    );
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
