import { z } from 'zod';
import { spendingSchema } from '../store/spend.ts';
import { defaultsSchema } from './defaults.ts';
import { fleetSettingsSchema } from './fleet.ts';
import { webhookSchema } from './webhook.ts';

export const savedSchema = z.object({
  defaults: defaultsSchema,
  webhook: webhookSchema.nullable(),
  fleet: fleetSettingsSchema,
  spending: spendingSchema,
});

export type SettingsJson = z.infer<typeof savedSchema>;
