import { resolve } from 'node:path';
import { z } from 'zod';
import type { RunJson } from '../../../lib/kinds/types.ts';
import { verifyRequestSchema } from '../../../lib/kinds/verify/request.ts';
import type { KindTools } from '../kind.ts';

const { ref, base, refactoring } = verifyRequestSchema.shape;

export const tools: KindTools = {
  add(server, withClient, waitFor) {
    server.registerTool(
      'verify',
      {
        description:
          "Run a project's checks on a change, and prove that its tests fail without it. It calls no model and changes no file. SUCCESS: proved. PARTIAL: not proved. FAILED: it breaks something. If it is still running, call it again.",
        inputSchema: z.object({
          dir: z.string().default('.').describe("The project's folder."),
          ...{ ref, base, refactoring },
        }),
      },
      async ({ dir, ...rest }, { signal }) => {
        const request = { kind: 'verify', dir: resolve(dir), ...rest };
        const { id } = await withClient((client) => client.call<RunJson>('POST', '/runs', request));
        const { run, text } = await waitFor(id, signal);
        // Some clients hand their model the structured part alone, which must not fill its context.
        const { status, result, headline, risks, verify, decisions } = run;
        return {
          structuredContent: { id, status, result, headline, risks, verify, decisions },
          content: [{ type: 'text', text }],
        };
      },
    );
  },
};
