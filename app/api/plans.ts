import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { INDUSTRY_NAMES } from '../../lib/project/descriptions/industries.ts';
import { parseDescription } from '../../lib/project/descriptions/parse.ts';
import { TECHNOLOGY_NAMES } from '../../lib/project/descriptions/stack.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { planOf } from '../../lib/service/runs/plan.ts';
import { getRun } from '../../lib/service/store/read-runs.ts';
import { parsedSchema, planSchema } from '../../lib/shared/api/plan.ts';
import { descriptionSchema } from '../../lib/shared/api/request.ts';
import { answers, body, byId } from '../../lib/shared/api/shapes.ts';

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

  api.openapi(
    createRoute({
      method: 'get',
      path: '/runs/{id}/plan',
      summary: "Read the files of a run's plan.",
      request: { params: byId },
      responses: answers('The plan.', planSchema),
    }),
    async (c) => c.json(await planOf((await getRun(engine.db, c.req.valid('param').id)).run), 200),
  );
}
