import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { decisionJson, decisionSchema, runSchema } from '../../lib/service/runs/json.ts';
import { findOpenDecisions, runOfDecision } from '../../lib/service/store/read-runs.ts';
import { choicesShape } from '../../lib/shared/api/request.ts';
import { byId, callerOf, json, languageOf, problems } from '../../lib/shared/api/shapes.ts';
import { present } from './host.ts';

const answerSchema = z.object({
  option: z.string().max(200),
  note: z.string().max(20_000).default(''),
  ...choicesShape,
});

const inboxSchema = z.object({
  decisions: z.array(
    decisionSchema.extend({ run: z.object({ id: z.string(), description: z.string(), dir: z.string() }) }),
  ),
});
export function decisionRoutes(api: OpenAPIHono, engine: Engine): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/decisions',
      summary: 'List the open decisions of all runs.',
      responses: { 200: json('The inbox.', inboxSchema), ...problems },
    }),
    async (c) => {
      const decisions = (await findOpenDecisions(engine.db)).map(({ decision, run }) => ({
        ...decisionJson(run, decision, languageOf(c)),
        run: { id: run.id, description: run.description.slice(0, 200), dir: run.dir },
      }));
      return c.json({ decisions }, 200);
    },
  );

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
      const { skip, tiers, ...given } = c.req.valid('json');
      const choices = (skip ?? tiers) && { skip: skip ?? [], tiers: tiers ?? {} };
      await engine.request(id, { type: 'answer', decision, ...given, choices, name: callerOf(c).name });
      return c.json(await present(engine, c, id), 200);
    },
  );
}
