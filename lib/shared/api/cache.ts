import { z } from 'zod';

export const cacheSchema = z.object({
  bytes: z.int(),
  limit: z.int().describe('In bytes, from `ZEUS_CACHE_GB`.'),
  repositories: z
    .array(z.object({ dir: z.string(), bytes: z.int() }))
    .describe('The one that was used last comes first.'),
});

export type CacheJson = z.infer<typeof cacheSchema>;
