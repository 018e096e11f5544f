// What the user has saved for the runs that don't say otherwise.

import { z } from 'zod';
import { agentNameSchema, settingsSchema } from '../../core/rules/settings.ts';
import type { RunRequest } from '../../shared/api/request.ts';
import { agentInEnvironment } from '../../shared/folders/basics.ts';
import type { Database } from '../store/database.ts';
import { readSetting } from '../store/settings.ts';
import type { Spending } from '../store/spend.ts';

const { model, roles, concurrency } = settingsSchema.shape;

export const defaultsSchema = z.strictObject({ agent: agentNameSchema.optional(), model, roles, concurrency });
export type Defaults = z.infer<typeof defaultsSchema>;

export const savedDefaults = async (db: Database) =>
  defaultsSchema.parse((await readSetting(db.prisma, 'defaults')) ?? {});

/** Models and roles were saved for one agent, so a run with another gets none of them. */
export function withDefaults(request: RunRequest, saved: Defaults, { budget }: Spending): RunRequest {
  const agent = request.agent ?? agentInEnvironment() ?? saved.agent;
  const own = agent !== undefined && agent === saved.agent ? saved : null;
  return {
    ...request,
    agent,
    model: request.model ?? own?.model,
    roles: { ...own?.roles, ...request.roles },
    concurrency: request.concurrency ?? saved.concurrency,
    budget: { ...budget, ...request.budget },
  };
}
