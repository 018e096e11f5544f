import { z } from 'zod';
import { AGENT_NAMES } from '../../core/rules/settings.ts';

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

export const recordSchema = z.object({
  records: z.array(
    z.object({
      agent: z.enum(AGENT_NAMES),
      model: z.string().nullable().describe('Null where neither the agent nor the run named one.'),
      attempts: z.int(),
      firstAttempts: z.int().describe('Those that landed or failed.'),
      firstLanded: z.int(),
      landed: z.int().describe('Tasks, at whichever attempt.'),
      entries: z.int().describe('In contests.'),
      contestsWon: z.int(),
      costUsd: z
        .number()
        .nullable()
        .describe('Of all its attempts and entries, with their reviews. Null where none reported a cost.'),
      ms: z.number(),
      costPerLanded: z.number().nullable(),
      msPerLanded: z.number().nullable(),
    }),
  ),
});
export type RecordJson = z.infer<typeof recordSchema>;
