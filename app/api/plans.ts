import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { descriptionSchema, parseSchema } from '../../lib/api/request.ts';
import { answers, body, byId, idSchema } from '../../lib/api/shapes.ts';
import { INDUSTRY_NAMES } from '../../lib/descriptions/industries.ts';
import { parseDescription } from '../../lib/descriptions/parse.ts';
import { TECHNOLOGY_NAMES } from '../../lib/descriptions/stack.ts';
import type { Engine } from '../../lib/engine/engine.ts';
import { editPlan, planOf } from '../../lib/kinds/build/plan-editing.ts';
import { getRun } from '../../lib/store/read-runs.ts';

const names = z.array(z.string());
const parsedSchema = z.object({
  parse: parseSchema,
  choices: z.object({ industry: names, frontend: names, backend: names, db: names }).describe('What the parser knows.'),
});
export type ParsedJson = z.infer<typeof parsedSchema>;

const planSchema = z.object({
  commit: z.string().nullable(),
  editable: z.boolean(),
  takesText: z.boolean().describe('False where tasks can only be removed, since their agent follows no edits.'),
  scenarios: z
    .array(z.object({ id: z.string(), title: z.string() }))
    .describe('Those that can be removed with a task.'),
  files: z.array(
    z.object({
      path: z.string(),
      text: z.string(),
      task: z.string().nullable().describe("A section's title."),
      scenarios: names.describe('Those that go with it if it is removed.'),
    }),
  ),
});
export type PlanJson = z.infer<typeof planSchema>;

const editSchema = z.strictObject({
  path: idSchema,
  text: z.string().max(200_000).nullable().describe('Null removes a section.'),
  scenarios: z.array(idSchema).max(1000).optional().describe('With a removal: those that go too, instead of its own.'),
  commit: z.string().optional().describe('The one that you read, so that a plan that has changed since is refused.'),
});

/** From a description to a plan. */
export function planRoutes(api: OpenAPIHono, engine: Engine): void {
  api.openapi(
    createRoute({
      method: 'post',
      path: '/parse',
      summary: 'Show how a description is understood. Calls no agent.',
      request: { body: body('The description.', z.strictObject({ description: descriptionSchema })) },
      responses: answers('The parse.', parsedSchema),
    }),
    (c) => {
      const parse = parseDescription(c.req.valid('json').description);
      return c.json({ parse, choices: { industry: INDUSTRY_NAMES, ...TECHNOLOGY_NAMES } }, 200);
    },
  );

  const [path, responses] = ['/runs/{id}/plan' as const, answers('The plan.', planSchema)];
  const present = async (id: string) => planOf((await getRun(engine.db, id)).run);
  api.openapi(
    createRoute({
      method: 'get',
      path,
      summary: "Read the files of a run's plan.",
      request: { params: byId },
      responses,
    }),
    async (c) => c.json(await present(c.req.valid('param').id), 200),
  );

  api.openapi(
    createRoute({
      method: 'post',
      path,
      summary: 'Replace, add or remove one file of a plan that awaits approval.',
      request: { params: byId, body: body('The edit.', editSchema) },
      responses,
    }),
    async (c) => {
      const [{ id }, edit] = [c.req.valid('param'), c.req.valid('json')];
      await editPlan(engine, id, edit);
      return c.json(await present(id), 200);
    },
  );
}
