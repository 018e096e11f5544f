import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { isUrl } from '../browser/compare/sources.ts';
import { EMPTY, MAX_DESCRIPTION_LENGTH, TOO_LONG } from '../descriptions/limits.ts';
import { isGitUrl } from '../git/url.ts';
import { DEFAULT_MAX_ITERATIONS } from '../kinds/design/state.ts';
import { RUN_KINDS } from '../rules/run.ts';
import { agentNameSchema, correctionsSchema, settingsSchema } from '../rules/settings.ts';
import { TIERS } from '../rules/task.ts';

export const descriptionSchema = z.string().max(MAX_DESCRIPTION_LENGTH, TOO_LONG).trim().min(1, EMPTY);

export const dirSchema = z
  .string()
  .max(4096)
  .refine((dir) => isAbsolute(dir) && !/\p{Cc}/u.test(dir), 'The folder must be an absolute path.');
const fresh = z.boolean().default(false).describe("Start anew although the folder's state file is unfinished.");

/** What a request leaves open here is taken from the saved defaults. */
const requestedSettings = settingsSchema.extend({ concurrency: settingsSchema.shape.concurrency.unwrap().optional() });

const technology = z.string().nullable();
export const parseSchema = z.object({
  industry: z.string(),
  techStack: z.object({ frontend: technology, backend: technology, db: technology }),
  features: z.array(z.string()),
  projectType: z.string(),
  projectName: z.string(),
});

const buildRequestSchema = requestedSettings
  .extend({
    kind: z.literal('build').default('build'),
    description: descriptionSchema.optional().describe('Left out to resume the unfinished run in `dir`.'),
    dir: dirSchema.optional(),
    agent: agentNameSchema.optional(),
    corrections: correctionsSchema.optional().describe('Replaces these parts of the parse.'),
    followUp: z.boolean().optional().describe('Change the project in `dir`, and run its earlier scenarios again.'),
    fresh,
  })
  .strict();

const key = z.string().max(200);
export const choicesShape = {
  skip: z.array(key).max(10_000).optional().describe("The keys of the phase's tasks to leave out."),
  tiers: z
    .record(key, z.enum(TIERS, `A tier is one of ${TIERS.join(', ')}.`))
    .optional()
    .describe('Other tiers, by key.'),
};

export const previewRequestSchema = z.strictObject({
  dir: dirSchema.optional(),
  url: z
    .string()
    .max(4096)
    .refine(isGitUrl, 'A git URL looks like https://host/team/repo.git or git@host:team/repo.git.')
    .optional()
    .describe('Instead of `dir`: a repository to clone into the data folder.'),
  file: z
    .string()
    .regex(/^[^\p{Cc}]{1,4096}$/u)
    .optional()
    .describe('The plan, if it is not `milestone.md`.'),
  phase: z
    .union([z.number(), z.string()])
    .transform(String)
    .refine((phase) => /^\d[\w.]{0,30}$/.test(phase), 'The phase must be a number, such as 2 or 2.5.')
    .optional(),
  all: z.boolean().optional().describe('Also warn of what the remaining phases need.'),
  ...choicesShape,
});
export type PreviewRequest = z.infer<typeof previewRequestSchema>;

const milestoneRequestSchema = requestedSettings
  .extend({
    ...previewRequestSchema.shape,
    kind: z.literal('milestone'),
    description: descriptionSchema.optional().describe('What you intend. Every agent is told.'),
    agent: agentNameSchema.optional(),
    oversight: z.enum(['auto', 'ask']).default('ask'),
    all: z.boolean().default(false).describe('Carry on through the remaining phases.'),
    yes: z.boolean().default(false).describe('The phase needs no confirmation.'),
    digest: key.optional().describe("The preview's, so that a phase that has changed since is refused."),
    draft: z.boolean().default(false).describe('Have the planner draft the missing documents from the description.'),
    fresh,
  })
  .strict();

const side = z.int().min(50).max(7000);
export const viewSchema = z.object({
  selector: z
    .string()
    .trim()
    .min(1)
    .max(1000)
    .optional()
    .describe('A CSS selector: only the first element that matches is compared.'),
  viewport: z
    .strictObject({ width: side, height: side })
    .optional()
    .describe("By default the baseline's size, or 1280 × 800."),
  scale: z
    .number()
    .min(0.5)
    .max(4)
    .optional()
    .describe('Of an exported image: 2 for a 2× export. By default it is worked out.'),
});

const designRequestSchema = requestedSettings
  .extend({
    ...viewSchema.shape,
    kind: z.literal('design'),
    description: descriptionSchema.optional().describe("What you intend. Every step's agent is told."),
    dir: dirSchema,
    baseline: z
      .string()
      .max(4096)
      .refine(
        (text) => isAbsolute(text) || isUrl(text),
        'The baseline must be a Figma link, a URL or an absolute path.',
      )
      .optional()
      .describe('Left out to resume the unfinished run in `dir`.'),
    route: z
      .string()
      .regex(/^(?![a-z]+:\/\/)[^\p{Cc}]{0,2000}$/iu, "The route is the page's path within the app, such as /login.")
      .transform((route) => `/${route.trim().replace(/^\/+/, '')}`)
      .default('/'),
    maxIterations: z
      .int()
      .min(1)
      .max(100)
      .default(DEFAULT_MAX_ITERATIONS)
      .describe('How often each step may be taken.'),
    agent: agentNameSchema.optional(),
    oversight: z.enum(['auto', 'ask']).default('ask'),
    fresh,
  })
  .strict();

export const runRequestSchema = z.discriminatedUnion(
  'kind',
  [buildRequestSchema, milestoneRequestSchema, designRequestSchema],
  {
    error: ({ code }) => (code === 'invalid_union' ? `The kind must be one of ${RUN_KINDS.join(', ')}.` : undefined),
  },
);
/** What the fleet's other workers have, and this machine therefore need not. */
export interface Elsewhere {
  agents: string[];
  tools: string[];
}
type InFleet<Schema> = z.infer<Schema> & { elsewhere?: Elsewhere };

export type RunRequest = InFleet<typeof runRequestSchema>;
export type RunRequestInput = z.input<typeof runRequestSchema>;
export type DesignRequest = InFleet<typeof designRequestSchema>;
export type BuildRequest = InFleet<typeof buildRequestSchema>;
export type MilestoneRequest = InFleet<typeof milestoneRequestSchema>;
