import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { asIssue } from '../../core/messages/issues.ts';
import { TIERS } from '../../core/rules/roles.ts';
import { agentNameSchema, settingsSchema } from '../../core/rules/settings.ts';
import { EMPTY, MAX_DESCRIPTION_LENGTH, TOO_LONG } from '../../project/descriptions/limits.ts';
import { isGitUrl } from '../../system/git/url.ts';
import type { Errand } from './errand.ts';

export const descriptionSchema = z
  .string()
  .max(MAX_DESCRIPTION_LENGTH, asIssue(TOO_LONG))
  .trim()
  .min(1, asIssue(EMPTY));

export const dirSchema = z
  .string()
  .max(4096)
  .refine((dir) => isAbsolute(dir) && !/\p{Cc}/u.test(dir), asIssue(say.request.relativeFolder));

const MOST_ATTACHMENTS = 10;

export const attachmentsSchema = z
  .array(dirSchema)
  .max(MOST_ATTACHMENTS)
  .describe('The absolute paths of files for the agents to look at, such as screenshots, a spec or sample data.');

export const repositoryShape = {
  dir: dirSchema.optional(),
  url: z
    .string()
    .max(4096)
    .refine(isGitUrl, asIssue(say.request.badRepositoryUrl))
    .optional()
    .describe('Instead of `dir`: a repository to clone into the data folder.'),
};

const revision = z
  .string()
  .trim()
  .regex(/^[^\s\p{Cc}-][^\s\p{Cc}]{0,199}$/u, asIssue(say.git.badBranchName));

export const branchShape = {
  base: revision.optional().describe('The branch, tag or commit to begin at. By default, HEAD.'),
  branch: revision.optional().describe('A name for the new branch.'),
};

/** What the request of every kind has. What it leaves open is taken from the saved defaults. */
export const requestSchema = settingsSchema.extend({
  agent: agentNameSchema.optional(),
  concurrency: settingsSchema.shape.concurrency.unwrap().optional(),
  fresh: z.boolean().default(false).describe("Start anew although the folder's state file is unfinished."),
});

const technology = z.string().nullable();
export const parseJsonSchema = z.object({
  industry: z.string(),
  techStack: z.object({ frontend: technology, backend: technology, db: technology }),
  features: z.array(z.string()),
  projectType: z.string(),
  projectName: z.string(),
});

const key = z.string().max(200);
export const choicesShape = {
  skip: z.array(key).max(10_000).optional().describe("The keys of the phase's tasks to leave out."),
  tiers: z
    .record(key, z.enum(TIERS, asIssue(say.request.badTier({ tiers: TIERS.join(', ') }))))
    .optional()
    .describe('Other tiers, by key.'),
};

/** What the fleet's other workers have, and this machine therefore need not. */
export interface Elsewhere {
  agents: string[];
  tools: string[];
}
export type InFleet<Schema> = z.infer<Schema> & { elsewhere?: Elsewhere; errand?: Errand };

export type RunRequest = InFleet<typeof requestSchema> & { kind: string };
