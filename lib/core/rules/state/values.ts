import { z } from 'zod';
import { BACKOFF_REASONS } from '../continuation/constants.ts';

export const strings = z.array(z.string());
/** Milliseconds since 1970. */
export const moment = z.number();

/** `costUsd` is null while no agent has reported a cost. */
export const usageSchema = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  costUsd: z.number().nullable(),
});
export type Usage = z.infer<typeof usageSchema>;

export const failureReason = z.enum([...BACKOFF_REASONS, 'auth']);

/** A moment as JSON gives it. */
export const iso = (ms: number | Date) => new Date(ms).toISOString();
