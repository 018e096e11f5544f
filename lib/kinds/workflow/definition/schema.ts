// A workflow's file. The published JSON Schema is made from this, so the descriptions are what an editor shows.

import { z } from 'zod';
import { asIssue } from '../../../core/messages/issues.ts';
import { agentNameSchema, contestSchema, modelSchema } from '../../../core/rules/settings.ts';
import { workflowSays } from '../messages/index.ts';
import { MAX_TIMEOUT_MS, MAX_VALUE, MOST_OPTIONS, MOST_TRIES } from './limits.ts';

const NAME = /^[A-Za-z][\w-]{0,59}$/;
const DURATION = /^(\d+(?:\.\d+)?) ?([smh])$/i;
const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000 };

export function msOf(duration: string): number {
  const [, amount, unit = ''] = DURATION.exec(duration) ?? [];
  return Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? 0);
}

const name = z.string().regex(NAME, asIssue(workflowSays.badName));
const text = z.string().trim().min(1);
const scalar = z.union([z.string().max(MAX_VALUE), z.number(), z.boolean()], asIssue(workflowSays.notScalar));
const options = z.array(scalar).min(1).max(MOST_OPTIONS);
const badTimeout = asIssue(workflowSays.badTimeout);

export const inputSchema = z.strictObject({
  description: text.optional(),
  type: z.enum(['string', 'number', 'boolean']).optional().describe('By default, that of its default, or string.'),
  default: scalar.optional().describe('Without one, the input must be given.'),
  options: options.optional().describe('The values that it may have.'),
});

export const stepSchema = z.strictObject({
  title: text.max(200).optional().describe('Its name on the page, and the subject of its commit.'),
  needs: z
    .union([z.string(), z.array(z.string())], asIssue(workflowSays.badNeeds))
    .optional()
    .describe('The steps that it waits for.'),
  if: z
    .union([text, z.boolean()], asIssue(workflowSays.badCondition))
    .optional()
    .describe("An expression, such as steps.confirm.output == 'keep'."),
  each: z
    .union([text, z.array(z.json())], asIssue(workflowSays.badEach))
    .optional()
    .describe('A list, or an expression that gives one. The step is done for each item.'),
  until: text.optional().describe('A command. The step is repeated until that passes.'),
  tries: z.int().min(1).max(MOST_TRIES).optional().describe('How often, at most.'),
  mayFail: z.boolean().optional().describe('Its failure stops no other step, and does not count against the run.'),
  timeout: z
    .string(badTimeout)
    .regex(DURATION, badTimeout)
    .refine((given) => msOf(given) > 0 && msOf(given) <= MAX_TIMEOUT_MS, badTimeout)
    .optional()
    .describe('Such as 90s, 10m or 2h.'),

  run: text.optional().describe("A shell command, run in the sandbox on the run's branch."),
  repeatable: z.boolean().optional().describe('The command may be run again, unasked, when it was cut short.'),
  commit: z.boolean().optional().describe('What the command changes is checked, reviewed and landed.'),
  local: z
    .boolean()
    .optional()
    .describe('On a fleet, run it on the machine that has the repository and all its branches.'),

  agent: text.optional().describe('A task for the implementer: checked, reviewed and landed.'),
  read: text.optional().describe('A question for an agent that changes nothing. Its answer is the output.'),
  schema: z.record(z.string(), z.json()).optional().describe('The JSON Schema of that answer.'),
  using: agentNameSchema.optional().describe("The agent, if not the run's. The user has to allow it."),
  model: modelSchema.optional(),
  contest: contestSchema.optional().describe('How many rival attempts it gets, or the agent of each.'),

  ask: text.optional().describe('A question for a person. The chosen option is the output.'),
  options: options.optional().describe('By default, yes and no.'),
  default: scalar.optional().describe('Taken unasked under auto oversight.'),

  start: z
    .object({ kind: z.string() })
    .catchall(scalar)
    .optional()
    .describe('A change, milestone or design run. Its work is merged into this one.'),
  pullRequest: z
    .union([z.literal(true), z.literal('draft')], asIssue(workflowSays.badPull))
    .optional()
    .describe('Push the branch, and open a pull request.'),
});

export const fileSchema = z
  .strictObject({
    name: text.optional().describe("For readers. Zeus goes by the file's name."),
    description: text.max(2000).optional(),
    inputs: z.record(name, inputSchema.nullable()).nullish(),
    steps: z.record(name, stepSchema),
  })
  .meta({ title: 'A Zeus workflow' });

export const TYPES = ['run', 'agent', 'read', 'ask', 'start', 'pullRequest'] as const;
export type StepType = (typeof TYPES)[number];

type Key = keyof z.infer<typeof stepSchema>;
const WORKING: StepType[] = ['run', 'agent', 'read', 'start'];

/** The keys that only some types of step have. */
export const ONLY_FOR: Partial<Record<Key, StepType[]>> = {
  each: [...WORKING, 'ask'],
  until: WORKING,
  tries: WORKING,
  timeout: WORKING,
  repeatable: ['run'],
  commit: ['run'],
  local: ['run'],
  schema: ['read'],
  using: ['agent', 'read'],
  model: ['agent', 'read'],
  contest: ['agent'],
  options: ['ask'],
  default: ['ask'],
};

/** As a run keeps it. Lists keep their order in the database, which the keys of an object don't. */
export const definitionSchema = z.object({
  description: z.string().optional(),
  inputs: z.array(inputSchema.extend({ name: z.string() })),
  steps: z.array(stepSchema.extend({ id: z.string(), type: z.enum(TYPES), needs: z.array(z.string()) })),
});
export type Definition = z.infer<typeof definitionSchema>;
export type Step = Definition['steps'][number];
export type Input = Definition['inputs'][number];
export type Value = z.infer<typeof scalar>;
export { scalar as valueSchema };

export const optionsOf = (step: Step) => (step.options ?? ['yes', 'no']).map(String);

export const changesCode = ({ type, commit }: Step) => type === 'agent' || type === 'start' || commit === true;

/** The part of a variable's name that stands for an input or a step. */
export const inVariable = (id: string) => id.toUpperCase().replaceAll('-', '_');

export const editorSchema = () => z.toJSONSchema(fileSchema, { target: 'draft-7', io: 'input' });

export const agentsOf = ({ using, contest }: Step) => [using ?? [], Array.isArray(contest) ? contest : []].flat();
