// How Zeus gets to the pages of a user's app, and what it has seen there before and after a change.

import { z } from 'zod';
import { messageSchema } from '../../messages/schema.ts';
import { strings } from './values.ts';

/** A command that gives the app its data, and the steps by which a test user signs in. */
export const appAccessSchema = z.object({ seed: z.string().optional(), signIn: strings.optional() });
export type AppAccess = z.infer<typeof appAccessSchema>;

export const pageScenarioSchema = z.object({ title: z.string(), steps: strings });
export type PageScenario = z.infer<typeof pageScenarioSchema>;

export const SIDES = ['before', 'after'] as const;
export type Side = (typeof SIDES)[number];

const artifact = z.string().nullable();

/** `text` is the schema of a message, so that the API can give the same shape in words. */
export const playedShape = <Text extends z.ZodType>(text: Text) =>
  z.object({
    path: z.string().describe('Where it ends.'),
    title: z.string().optional().describe('A page that was only opened has none.'),
    steps: strings.optional(),
    before: artifact.describe('The artifact with the last picture on the base.'),
    after: artifact.describe('The same on the work.'),
    recordings: z.partialRecord(z.enum(SIDES), z.string()).optional().describe('Animated WebP, a frame for each step.'),
    problems: z
      .partialRecord(z.enum(SIDES), text)
      .optional()
      .describe('Why a picture is missing, or which step failed.'),
    serverLog: z.string().optional().describe('The end of what the app printed, where it has answered with a 5xx.'),
    unreached: strings.optional().describe('Other hosts whose styles or scripts did not load.'),
    isProof: z.boolean().optional().describe('What it expects is not there on the base, and is on the work.'),
    faults: z.array(text).optional().describe('What the work breaks there. Any one rules out SUCCESS.'),
    blemishes: z.array(text).optional().describe('New findings of axe, and new requests that lead nowhere.'),
  });

export const playedSchema = playedShape(messageSchema);
export type Played = z.infer<typeof playedSchema>;
