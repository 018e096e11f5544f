// What a milestone run keeps in the state file: what it takes to carry out the same tasks again.

import { z } from 'zod';
import type { OwnState, StateFile } from '../../projects/state-file.ts';
import { readPart } from '../../projects/state-file.ts';
import { TIERS } from '../../rules/roles.ts';
import type { Run } from '../../rules/state/run.ts';
import { milestoneOf } from './state.ts';

const partSchema = z.object({
  milestone: z
    .object({
      file: z.string(),
      phase: z.string().optional(),
      all: z.boolean(),
      skip: z.array(z.string()),
      include: z.array(z.string()).optional(),
      tiers: z.record(z.string(), z.enum(TIERS)),
      planDigest: z.string(),
      confirmed: z.boolean(),
    })
    .optional(),
});

export const readMilestonePart = (dir: string, state: StateFile) => readPart(dir, state, partSchema).milestone;

export function milestonePart(run: Run): OwnState {
  const { file, all, rounds, upcoming, choices, planDigest, confirmed } = milestoneOf(run);
  const phase = (rounds[0] ?? upcoming)?.phase.id;
  return { fields: { milestone: { file, phase, all, ...choices, planDigest, confirmed: confirmed !== null } } };
}
