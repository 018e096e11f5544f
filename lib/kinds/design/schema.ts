import { z } from 'zod';
import { messageSchema } from '../../core/messages/schema.ts';
import { projectFactsSchema } from '../../core/rules/state/project.ts';
import { strings } from '../../core/rules/state/values.ts';

export const BASELINE_KINDS = ['figma', 'image', 'page'] as const;

export const STEPS = [1, 2, 3] as const;

const step = z.literal(STEPS);

/** The page at one commit. Number 0 is the page as it was found. */
const iterationSchema = z.object({
  number: z.number(),
  step: step.nullable(),
  commit: z.string(),
  /** The iteration that its step began from. */
  from: z.number().optional(),
  /** Null when the page could not be measured, and `problem` says why. */
  rates: z.object({ pixelRate: z.number(), contentRate: z.number(), domRate: z.number().nullable() }).nullable(),
  problem: messageSchema.nullable(),
  /** Which fetch of the baseline it was measured against. */
  baseline: z.number(),
  project: projectFactsSchema,
});
export type Iteration = z.infer<typeof iterationSchema>;

export const designStateSchema = z.object({
  baseline: z.object({ kind: z.enum(BASELINE_KINDS), source: z.string(), version: z.number() }),
  route: z.string(),
  view: z.object({
    selector: z.string().optional(),
    viewport: z.object({ width: z.number(), height: z.number() }).optional(),
    scale: z.number().optional(),
  }),
  maxIterations: z.number(),
  /** What the user said about the run, if anything. */
  request: z.string().nullable(),
  /** The project's files of design rules. */
  rules: strings,
  /** Files with uncommitted changes, which the run does not see. */
  uncommitted: strings,
  /** Every step that was chosen, in order, with its task's key. */
  chosen: z.array(z.object({ step, task: z.string() })),
  iterations: z.array(iterationSchema),
  /** The iteration whose code the branch has. */
  current: z.number(),
  returningTo: z.number().nullable(),
  /** Whether the user has said that the page is finished. */
  isAccepted: z.boolean(),
});
export type Design = z.infer<typeof designStateSchema>;
