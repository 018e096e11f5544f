import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import type { Engine } from '../../lib/engine/engine.ts';
import { runJson, runSchema } from '../../lib/engine/run-json.ts';
import { getRun, runOfDecision } from '../../lib/store/read-runs.ts';
import { byId, json, problems } from './shapes.ts';

const answerSchema = z.object({ option: z.string().max(200), note: z.string().max(20_000).default('') });

export function decisionRoutes(api: OpenAPIHono, engine: Engine): void {
  api.openapi(
    createRoute({
      method: 'post',
      path: '/decisions/{id}',
      summary: 'Answer a decision. The first answer wins; a later one gets 409.',
      request: { params: byId, body: { ...json('The answer.', answerSchema), required: true } },
      responses: { 200: json("The decision's run.", runSchema), ...problems },
    }),
    async (c) => {
      const decision = c.req.valid('param').id;
      const id = await runOfDecision(engine.db, decision);
      await engine.request(id, { type: 'answer', decision, ...c.req.valid('json') });
      return c.json(runJson(await getRun(engine.db, id)), 200);
    },
  );
}
