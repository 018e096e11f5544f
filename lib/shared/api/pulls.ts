import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { asIssue } from '../../core/messages/issues.ts';
import { agentNameSchema, settingsSchema } from '../../core/rules/settings.ts';
import { MERGE_METHODS } from '../../project/forges/forge.ts';

export const PULL_STATUSES = ['open', 'merged', 'closed'] as const;

/** `zeus`: a run is at work. `you`: Zeus can't go on by itself. `forge`: it can't be asked now. */
export const WAITS = ['zeus', 'you', 'ci', 'review', 'draft', 'merge', 'stopped', 'login', 'forge', 'nothing'] as const;
export type PullWait = (typeof WAITS)[number];

export const pullJsonSchema = z.object({
  number: z.int(),
  url: z.string(),
  title: z.string(),
  dir: z.string(),
  branch: z.string(),
  status: z.enum(PULL_STATUSES),
  waitsFor: z.enum(WAITS),
  detail: z.string().describe('That wait in words.'),
  rounds: z.int().describe('The runs that Zeus has started for it by itself.'),
  isHeld: z.boolean().describe('It has been stopped, or its rounds or its budget are spent. It can be resumed.'),
  runs: z.array(z.string()).describe('The first run first.'),
});
export type PullJson = z.infer<typeof pullJsonSchema>;

const watchSchema = settingsSchema
  .pick({ agentCommand: true, model: true, review: true, budget: true, language: true, draftPr: true })
  .extend({
    label: z
      .string()
      .trim()
      .regex(/^[^\p{Cc},]{1,50}$/u, asIssue(say.pull.badLabel)),
    maxRuns: z.int().min(1).max(50).default(2).describe('Of issues at once.'),
    agent: agentNameSchema.optional(),
  })
  .strict();
export type Watch = z.infer<typeof watchSchema>;

export const repositorySettingsSchema = z.strictObject({
  watch: watchSchema.nullable().describe('An issue that is given this label starts a run with these settings.'),
  merge: z.enum(MERGE_METHODS).nullable().describe('How Zeus merges a pull request that is ready. Null for never.'),
  rounds: z.int().min(0).max(100).describe('The most runs that Zeus starts by itself for one pull request.'),
});
export type RepositorySettings = z.infer<typeof repositorySettingsSchema>;

export const USUAL_SETTINGS: RepositorySettings = { watch: null, merge: null, rounds: 10 };

export const repositoryJsonSchema = repositorySettingsSchema.extend({
  dir: z.string(),
  problem: z.string().nullable().describe('Why its issues could not be looked at, or one could not be started.'),
});
export type RepositoryJson = z.infer<typeof repositoryJsonSchema>;

export const issuesSchema = z.object({
  issues: z.array(z.object({ number: z.int(), title: z.string(), url: z.string(), labels: z.array(z.string()) })),
});
export type IssuesJson = z.infer<typeof issuesSchema>;
