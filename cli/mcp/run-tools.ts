import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { english } from '../../lib/core/messages/index.ts';
import { agentNameSchema } from '../../lib/core/rules/settings.ts';
import { KIND_NAMES, KINDS, runRequestSchema } from '../../lib/kinds/index.ts';
import type { RunJson } from '../../lib/kinds/types.ts';
import { POLL_MS } from '../client.ts';
import type { WaitFor, WithClient } from '../kinds/kind.ts';
import { environmentSettings } from '../run-request.ts';
import { runSummary } from '../run-text.ts';
import { validated } from '../validated.ts';

/** Below the minute after which clients give up on a call. */
const MAX_WAIT_SECONDS = 50;

const resultOf = (run: RunJson) => ({
  structuredContent: { ...run },
  content: [{ type: 'text' as const, text: english(runSummary(run)) }],
});

/** Until it has ended or needs a person, or the time is up. */
async function waitForRun(withClient: WithClient, id: string, seconds: number, signal: AbortSignal) {
  for (const deadline = Date.now() + seconds * 1000; ; await sleep(POLL_MS, null, { signal })) {
    const run = await withClient((client) => client.run(id));
    if (run.settled || run.decisions.some(({ status }) => status === 'open') || Date.now() >= deadline) return run;
  }
}

export const waitingWith =
  (withClient: WithClient): WaitFor =>
  async (id, signal) => {
    const run = await waitForRun(withClient, id, MAX_WAIT_SECONDS, signal);
    return { run, text: english(runSummary(run)) };
  };

export function addRunTools(server: McpServer, withClient: WithClient, fields: z.ZodRawShape): void {
  server.registerTool(
    'start_run',
    {
      description:
        'Start a run, or resume the one in a folder, and return at once. It has a coding agent change code, which may cost money, so name only an agent that the user chose.',
      inputSchema: z.object({
        kind: z.enum(KIND_NAMES).describe(KINDS.map(({ name, summary }) => `${name}: ${summary}.`).join(' ')),
        dir: z.string().optional().describe("The project's folder."),
        description: z.string().optional().describe('What to build or change.'),
        ...fields,
        agent: agentNameSchema.optional(),
        options: z
          .record(z.string(), z.unknown())
          .optional()
          .describe('Other fields of POST /api/runs, such as budget or phase.'),
      }),
    },
    async ({ options, dir, ...rest }) => {
      const paths = dir && { dir: resolve(dir) };
      const request = validated(runRequestSchema, { ...environmentSettings(), ...options, ...rest, ...paths });
      return resultOf(await withClient((client) => client.call<RunJson>('POST', '/runs', request)));
    },
  );

  server.registerTool(
    'get_run',
    {
      description: "Read a run's status, tasks and open decisions.",
      inputSchema: z.object({
        id: z.string(),
        waitSeconds: z
          .number()
          .min(0)
          .max(MAX_WAIT_SECONDS)
          .default(0)
          .describe('Wait this long for it to end or to need a person.'),
      }),
      annotations: { readOnlyHint: true },
    },
    async ({ id, waitSeconds }, { signal }) => resultOf(await waitForRun(withClient, id, waitSeconds, signal)),
  );

  server.registerTool(
    'answer_decision',
    {
      description: 'Answer an open decision with the option that the user chose. Never choose for them.',
      inputSchema: z.object({
        decision: z.string(),
        option: z.string().describe("The option's key."),
        note: z.string().optional(),
      }),
    },
    async ({ decision, option, note }) => resultOf(await withClient((client) => client.answer(decision, option, note))),
  );
}
