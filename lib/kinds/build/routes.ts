import type { OpenAPIHono } from '@hono/zod-openapi';
import { createRoute } from '@hono/zod-openapi';
import { z } from 'zod';
import { planSchema } from '../../api/plan.ts';
import { descriptionSchema } from '../../api/request.ts';
import { answers, body, byId, idSchema, json, problems } from '../../api/shapes.ts';
import { Problem } from '../../messages/problem.ts';
import { agentNameSchema } from '../../rules/settings.ts';
import type { Host } from '../kind.ts';
import { buildSays } from './messages/index.ts';
import { saveEdit } from './plan-editing.ts';

const editSchema = z.strictObject({
  path: idSchema,
  text: z.string().max(200_000).nullable().describe('Null removes a section.'),
  scenarios: z.array(idSchema).max(1000).optional().describe('With a removal: those that go too, instead of its own.'),
  commit: z.string().optional().describe('The one that you read, so that a plan that has changed since is refused.'),
});

const followUpSchema = z.strictObject({ description: descriptionSchema, agent: agentNameSchema.optional() });

export function routes(api: OpenAPIHono, host: Host): void {
  api.openapi(
    createRoute({
      method: 'post',
      path: '/runs/{id}/plan',
      summary: 'Replace, add or remove one file of a plan that awaits approval.',
      request: { params: byId, body: body('The edit.', editSchema) },
      responses: answers('The plan.', planSchema),
    }),
    async (c) => {
      const { id } = c.req.valid('param');
      await saveEdit(host, id, c.req.valid('json'));
      return c.json(await host.plan(await host.runInFolder(id)), 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/runs/{id}/follow-up',
      summary: "Start a build run on this one's project, with its settings. The earlier scenarios are run again.",
      request: { params: byId, body: body('What to change, and another agent if any.', followUpSchema) },
      responses: { 201: json('The new run.', host.runSchema), ...problems },
    }),
    async (c) => {
      const { kind, dir, closed, applied, settings } = await host.runInFolder(c.req.valid('param').id);
      const { description, agent = settings.agent } = c.req.valid('json');
      if (kind !== 'build') throw new Problem(409, 'not_a_build', buildSays.notABuild);
      if (!closed || !applied?.ok) throw new Problem(409, 'not_applied', buildSays.applyRunFirst);
      const team = agent === settings.agent ? {} : { agent, model: undefined };
      const id = await host.start({ ...settings, ...team, kind, dir, description, followUp: true });
      return c.json(await host.present(c, id), 201);
    },
  );
}
