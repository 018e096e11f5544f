import type { OpenAPIHono } from '@hono/zod-openapi';
import { createRoute } from '@hono/zod-openapi';
import { z } from 'zod';
import { planSchema } from '../../shared/api/plan.ts';
import { answers, body, byId, idSchema } from '../../shared/api/shapes.ts';
import type { Host } from '../kind.ts';
import { saveEdit } from './plan-editing.ts';
import type { BuildTypes } from './state.ts';

const editSchema = z.strictObject({
  path: idSchema,
  text: z.string().max(200_000).nullable().describe('Null removes a section.'),
  scenarios: z.array(idSchema).max(1000).optional().describe('With a removal: those that go too, instead of its own.'),
  commit: z.string().optional().describe('The one that you read, so that a plan that has changed since is refused.'),
});

export function routes(api: OpenAPIHono, host: Host<BuildTypes>): void {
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
}
