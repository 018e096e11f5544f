import type { Context } from 'hono';
import { z } from 'zod';
import { say } from '../../core/messages/index.ts';
import { Problem } from '../../core/messages/problem.ts';
import type { Caller } from './caller.ts';
import { OWNER } from './caller.ts';
import { LANGUAGE_HEADER, languageNamed } from './language.ts';

const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
});

export const problems = {
  default: { description: 'An error.', content: { 'application/problem+json': { schema: problemSchema } } },
};

export const json = <T extends z.ZodType>(description: string, schema: T) => ({
  description,
  content: { 'application/json': { schema } },
});

export const answers = <T extends z.ZodType>(description: string, schema: T) => ({
  200: json(description, schema),
  ...problems,
});

export const body = <T extends z.ZodType>(description: string, schema: T) => ({
  ...json(description, schema),
  required: true,
});

export const idSchema = z.string().regex(/^[^\p{Cc}]{1,200}$/u);
export const byId = z.object({ id: idSchema });
export const wholeNumber = z.coerce
  .number()
  .int()
  .min(0)
  .max(2 ** 31 - 1);

export const callerOf = ({ env }: Context) => env as Caller;

export function requireOwner(context: Context): void {
  if (callerOf(context).name !== OWNER) throw new Problem(403, 'owner_only', say.server.ownerOnly);
}

export const languageOf = ({ req }: Context) => languageNamed(req.header(LANGUAGE_HEADER));
