// What `zeus.config.json` may hold. docs/settings.md and docs/config.schema.json are made from it.

import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { asIssue } from '../../core/messages/issues.ts';
import { signInProblem, stepLines } from '../../core/rules/page-steps.ts';
import { serviceNamed } from './environment/services/service.ts';

export const commandSchema = z.string().trim().min(1).max(10_000);
const oneOrMore = <T extends z.ZodType<string>>(one: T) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(one).max(100));
const inside = z
  .string()
  .min(1)
  .refine((path) => !isAbsolute(path) && !path.includes('\0'), asIssue(say.check.badCopyPath));

export const serviceSchema = z
  .string()
  .max(1000)
  .refine((text) => serviceNamed(text, ''), asIssue(say.environment.badService));
export const envSchema = z.record(
  z.string().regex(/^(?!PATH$|HOME$|ZEUS_)[A-Za-z_]\w*$/, asIssue(say.environment.badEnvName)),
  z
    .union([
      z
        .string()
        .max(10_000)
        .regex(/^[^\0]*$/),
      z.number(),
      z.boolean(),
    ])
    .transform(String),
);

const signInSchema = oneOrMore(z.string().max(30_000))
  .transform(stepLines)
  .superRefine((lines, context) => {
    const said = signInProblem(lines);
    if (said) context.addIssue({ code: 'custom', params: { said } });
  });

export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  install: commandSchema.optional().describe('The command that installs the dependencies.'),
  check: oneOrMore(commandSchema).optional().describe('The commands that check the code, such as linters and tests.'),
  start: commandSchema.optional().describe('The command that serves the app on the port in `PORT`.'),
  seed: commandSchema.optional().describe('The command that gives the app its data.'),
  signIn: signInSchema.optional().describe('The steps that sign a test user in.'),
  database: z
    .enum(['postgres', 'none'])
    .optional()
    .describe("`postgres` starts one whose address replaces the project's own. `none` starts no database."),
  setup: oneOrMore(commandSchema).optional().describe('The commands that prepare a checkout for its checks.'),
  services: oneOrMore(serviceSchema)
    .optional()
    .describe(
      'Servers to start: `postgres`, `mysql`, `redis`, `mongodb`, or the address at which the project expects one.',
    ),
  env: envSchema.optional().describe("Variables for the project's commands."),
  copy: oneOrMore(inside)
    .optional()
    .describe('Patterns of untracked files to copy into every worktree. They are never committed.'),
  commit: z
    .strictObject({
      author: z
        .string()
        .regex(/^[^<>\p{Cc}]+ <[^<>\s]+>$/u, asIssue(say.check.badAuthor))
        .optional(),
      trailer: z.boolean().optional(),
    })
    .optional()
    .describe('`author` names another author for commits. `"trailer": false` leaves `Assisted-by` out.'),
});
