import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { asIssue } from '../../core/messages/issues.ts';
import { agentNameSchema, settingsSchema } from '../../core/rules/settings.ts';
import { PULL_STATUSES, WAITS } from '../../core/rules/state/pull.ts';
import { ABILITIES, MERGE_METHODS } from '../../project/forges/forge.ts';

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
  verify: settingsSchema
    .pick({ language: true })
    .strict()
    .nullable()
    .describe('Each pull request is verified, with no agent.'),
  merge: z.enum(MERGE_METHODS).nullable().describe('How Zeus merges a pull request that is ready. Null for never.'),
  rounds: z.int().min(0).max(100).describe('The most runs that Zeus starts by itself for one pull request.'),
  bots: z
    .array(
      z
        .string()
        .trim()
        .regex(/^[^\s,]{1,255}$/u, asIssue(say.pull.badLogin))
        .overwrite((login) => login.replace(/^@/, '')),
    )
    .max(20)
    .describe('The logins of the bots that are followed like people with write access.'),
  botRounds: z.int().min(0).max(100).describe("The most rounds of one pull request that only bots' comments start."),
});
export type RepositorySettings = z.infer<typeof repositorySettingsSchema>;

export const USUAL_SETTINGS: RepositorySettings = {
  watch: null,
  verify: null,
  merge: null,
  rounds: 10,
  bots: [],
  botRounds: 2,
};

export const repositoryJsonSchema = repositorySettingsSchema.extend({
  dir: z.string(),
  problem: z.string().nullable().describe('Why its issues could not be looked at, or one could not be started.'),
});
export type RepositoryJson = z.infer<typeof repositoryJsonSchema>;

export const tokenReportSchema = z.object({
  repository: z.string().describe('Its address on the forge.'),
  abilities: z.array(
    z.object({
      name: z.enum(ABILITIES),
      label: z.string(),
      can: z.boolean().nullable().describe('Null where the forge does not tell.'),
      note: z.string().nullable().describe('What is lacking, or what it depends on.'),
    }),
  ),
});
export type TokenReport = z.infer<typeof tokenReportSchema>;

export const issuesSchema = z.object({
  issues: z.array(z.object({ number: z.int(), title: z.string(), url: z.string(), labels: z.array(z.string()) })),
});
export type IssuesJson = z.infer<typeof issuesSchema>;
