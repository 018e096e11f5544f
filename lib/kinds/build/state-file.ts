// What a build run keeps in the state file: what it was asked for.

import { z } from 'zod';
import type { OwnState, StateFile } from '../../projects/state-file.ts';
import { readPart } from '../../projects/state-file.ts';
import { correctionsSchema } from '../../rules/settings.ts';
import type { Run } from '../../rules/state/run.ts';
import { buildOf } from './state.ts';
import type { Wanted } from './understanding.ts';

const partSchema = z.object({
  description: z.string(),
  corrections: correctionsSchema.optional(),
  followUp: z.object({ requests: z.array(z.string()) }).optional(),
});

export const readBuildPart = (dir: string, state: StateFile): Wanted => readPart(dir, state, partSchema);

export function buildPart(run: Run): OwnState {
  const { corrections, followUp, plan } = buildOf(run);
  return {
    fields: { corrections, followUp: followUp && { requests: followUp.requests } },
    planning: plan ? { sections: plan.sections.length, scenarios: plan.scenarios.length } : undefined,
  };
}
