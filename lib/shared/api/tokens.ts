import { z } from 'zod';

export const tokensSchema = z.object({
  you: z.string().describe('The name of the token that asks.'),
  isOwner: z.boolean().describe("Whether that is the server's own."),
  tokens: z.array(z.object({ name: z.string(), createdAt: z.iso.datetime(), revokedAt: z.iso.datetime().nullable() })),
});

export type TokensJson = z.infer<typeof tokensSchema>;
