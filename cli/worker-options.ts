import { z } from 'zod';
import { asIssue } from '../lib/core/messages/issues.ts';
import { agentNameSchema } from '../lib/core/rules/settings.ts';
import type { WorkerOptions } from '../workers/offer.ts';
import { cliSays } from './messages/index.ts';
import { validated } from './validated.ts';

const schema = z.object({
  name: z
    .string()
    .regex(/^[^\p{Cc}]{1,100}$/u, asIssue(cliSays.value.workerName))
    .optional(),
  slots: z.int().max(1000),
  agents: z.array(agentNameSchema).optional(),
  drain: z.int().max(86_400),
});

export type WorkerFlags = Omit<WorkerOptions, 'agents'> & { agents?: string[] };

export const workerOptions = (flags: WorkerFlags): WorkerOptions => validated(schema, flags);
