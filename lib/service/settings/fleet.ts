import { z } from 'zod';
import { agentNameSchema } from '../../core/rules/settings.ts';
import type { Database } from '../store/database.ts';
import { readSetting } from '../store/settings.ts';

export const fleetSettingsSchema = z.strictObject({
  agentLimits: z
    .partialRecord(agentNameSchema, z.int().min(1).max(100_000))
    .default({})
    .describe('The most turns of an agent at once, over all workers.'),
  retentionDays: z
    .int()
    .min(1)
    .max(36_500)
    .optional()
    .describe('After this, the record of an ended run is deleted. Left out, it is kept.'),
});

export const savedFleet = async (db: Database) =>
  fleetSettingsSchema.parse((await readSetting(db.prisma, 'fleet')) ?? {});
