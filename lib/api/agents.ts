import { z } from 'zod';
import { AGENT_NAMES } from '../rules/settings.ts';

export const agentsSchema = z.object({
  agents: z.array(
    z.object({
      name: z.enum(AGENT_NAMES),
      label: z.string(),
      usesModel: z.boolean(),
      installed: z.boolean(),
      version: z.string().nullable(),
      hint: z.string(),
      unconfined: z
        .string()
        .nullable()
        .describe("Why its commands run without a sandbox on the server's machine, if they do."),
      sandboxLimits: z.string().nullable().describe('What its sandbox blocks there, and the setting that helps.'),
    }),
  ),
  default: z.enum(AGENT_NAMES),
});

export type AgentsJson = z.infer<typeof agentsSchema>;
