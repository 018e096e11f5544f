import { z } from 'zod';
import { say } from '../messages/index.ts';
import { asIssue } from '../messages/issues.ts';
import { LANGUAGES } from '../messages/message.ts';
import { limitsSchema } from './limits.ts';
import { ROLE_TABLE, ROLES, type Role } from './roles.ts';

export const AGENT_NAMES = ['claude', 'codex', 'gemini', 'opencode', 'acp', 'command', 'starter'] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

export const agentNameSchema = z.enum(AGENT_NAMES, asIssue(say.request.badAgent({ agents: AGENT_NAMES.join(', ') })));
export const modelSchema = z.string().regex(/^\w[\w.:/@[\]-]{0,199}$/, asIssue(say.request.badModel));
export const MOST_ENTRIES = 5;
const badContest = asIssue(say.contest.badContest({ most: MOST_ENTRIES, agents: AGENT_NAMES.join(', ') }));
export const contestSchema = z.union(
  [
    z.int(badContest).min(2, badContest).max(MOST_ENTRIES, badContest),
    z.array(agentNameSchema).min(2, badContest).max(MOST_ENTRIES, badContest),
  ],
  badContest,
);
const amount = z.number().positive().max(1e12).optional();

/** What a run starts with and keeps. */
export const settingsSchema = z.object({
  agent: agentNameSchema,
  model: modelSchema.optional(),
  roles: z
    .partialRecord(z.enum(ROLES), z.strictObject({ agent: agentNameSchema.optional(), model: modelSchema.optional() }))
    .default({}),
  fallbackAgent: agentNameSchema.optional(),
  alsoAgents: z
    .array(agentNameSchema)
    .max(AGENT_NAMES.length)
    .optional()
    .describe('Further agents that single tasks may be given.'),
  agentCommand: z.string().min(1).max(10_000).optional(),
  chromium: z.string().min(1).max(4096).optional(),
  remote: z
    .string()
    .max(4096)
    .regex(/^((https?|ssh|git|file):\/\/|\w[\w.-]*@\w[\w.-]*:)[^\p{Cc}]+$/u, asIssue(say.request.badRemote))
    .refine((url) => !/^\w+:\/\/[^/@]*:[^/]*@|^https?:\/\/[^/]*@/.test(url), asIssue(say.request.remoteHasSecret))
    .optional()
    .describe('A git repository through which the code moves between machines, instead of through the server.'),
  concurrency: z.int().min(1).max(32).default(4),
  contest: contestSchema.optional().describe('How many rival attempts each task gets, or the agent of each.'),
  contestOnFailure: z.boolean().optional().describe('Hold a contest only for a task whose own attempt has failed.'),
  oversight: z.enum(['auto', 'ask']).default('auto'),
  review: z.boolean().default(true),
  budget: z.strictObject({ usd: amount, tokens: amount, minutes: amount }).default({}),
  limits: limitsSchema.prefault({}),
  language: z
    .enum(LANGUAGES, asIssue(say.request.badLanguage))
    .optional()
    .describe('Of the report. English by default.'),
  layers: z.boolean().optional().describe('Start a task only when every task of the layers before it has ended.'),
  apply: z.boolean().optional().describe('Apply the branch at the end, as is always done in a folder that Zeus made.'),
  pr: z.boolean().optional().describe('Push the branch at the end, and open a pull request.'),
  draftPr: z.boolean().optional().describe('The same, as a draft.'),
});
export type Settings = z.infer<typeof settingsSchema>;

/** The default depends on `retries`. */
export const attemptLimit = ({ limits }: Settings) => limits.attempts ?? Math.max(6, limits.retries + 1);

export const agentOfRole = (settings: Settings, role: Role) => settings.roles[role]?.agent ?? settings.agent;

/** Every agent that the user chose for the run. */
export const chosenAgents = (settings: Settings) => [
  ...new Set([
    ...ROLES.map((role) => agentOfRole(settings, role)),
    settings.fallbackAgent ?? settings.agent,
    ...(settings.alsoAgents ?? []),
    ...(Array.isArray(settings.contest) ? settings.contest : []),
  ]),
];

/** A model is named for one agent, and means nothing to another that stands in for it. */
export function modelOf(settings: Settings, role: Role, agent: AgentName): string | undefined {
  const own = agent === agentOfRole(settings, role) ? settings.roles[role]?.model : undefined;
  return own ?? (agent === settings.agent ? settings.model : undefined);
}

const shortName = z
  .string()
  .trim()
  .regex(/^[^\p{Cc},;()]{1,60}$/u, asIssue(say.request.badName));
const technology = shortName.nullable().optional();
/** What a user has changed in the parse of their description. */
export const correctionsSchema = z.strictObject({
  industry: shortName.optional(),
  techStack: z.strictObject({ frontend: technology, backend: technology, db: technology }).optional(),
  features: z.array(shortName).max(40).optional(),
});
export type Corrections = z.infer<typeof correctionsSchema>;

/** The starter writes from templates, whatever it is told. */
export const heedsWords = (settings: Settings, role: Role) => agentOfRole(settings, role) !== 'starter';

/** Whether whoever carries out a plan's tasks follows notes and edits. */
export const tasksHeedWords = (settings: Settings) =>
  ROLES.some((role) => ROLE_TABLE[role].followsPlan && heedsWords(settings, role));

export const HEEDS_NO_WORDS = say.request.heedsNoWords;
