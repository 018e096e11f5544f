import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { say } from '../../lib/core/messages/index.ts';
import { asIssue } from '../../lib/core/messages/issues.ts';
import { RESULTS, RUN_STATUSES } from '../../lib/core/rules/state/statuses.ts';
import { KIND_NAMES, runRequestSchema } from '../../lib/kinds/index.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { applyRun } from '../../lib/service/runs/apply.ts';
import { runJson, runSchema } from '../../lib/service/runs/json.ts';
import { startRun } from '../../lib/service/runs/start.ts';
import { findRuns, matching } from '../../lib/service/store/read-runs.ts';
import { byId, idSchema, json, languageOf, problems, wholeNumber } from '../../lib/shared/api/shapes.ts';
import { canonical } from '../../lib/shared/folders/folder.ts';
import { present } from './host.ts';

const ACTIONS = {
  pause: 'Pause a run. Agents are stopped, and their work is kept.',
  resume: 'Resume a paused run.',
  cancel: 'End a run for good. What it did stays in git.',
  apply: "Bring the run's branch into its folder.",
} as const;

const listSchema = z.object({
  cursor: wholeNumber.optional(),
  limit: wholeNumber.min(1).max(100).default(20),
  q: z
    .string()
    .regex(/^[^\0]{0,200}$/, asIssue(say.server.searchTooLong))
    .optional()
    .describe("Words that the description, the folder or the run's id must have."),
  kind: z.enum(KIND_NAMES).optional(),
  status: z
    .enum([...RUN_STATUSES, ...RESULTS])
    .optional()
    .describe('A status, or the result of a finished run.'),
});

export function runRoutes(api: OpenAPIHono, engine: Engine): void {
  api.openapi(
    createRoute({
      method: 'post',
      path: '/runs',
      summary: 'Start a run, or resume the one in a folder.',
      request: {
        headers: z.object({ 'idempotency-key': idSchema.optional() }),
        body: { ...json('The run to start.', runRequestSchema), required: true },
      },
      responses: {
        201: json('The new run.', runSchema),
        200: json("The folder's earlier run.", runSchema),
        ...problems,
      },
    }),
    async (c) => {
      const { id, how } = await startRun(engine, c.req.valid('json'), c.req.valid('header')['idempotency-key']);
      c.header('location', `/api/runs/${id}`);
      return c.json(await present(engine, c, id), how === 'new' || how === 'repeated' ? 201 : 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/runs',
      summary: 'List runs, newest first. Pass `next` as `cursor` for the next page.',
      request: { query: listSchema },
      responses: {
        200: json('A page.', z.object({ runs: z.array(runSchema), next: z.string().nullable() })),
        ...problems,
      },
    }),
    async (c) => {
      const { cursor, limit, ...filter } = c.req.valid('query');
      const wanted = matching(filter, await canonical(engine.home));
      const found = await findRuns(engine.db, { position: { lte: cursor }, ...wanted }, limit + 1);
      return c.json(
        {
          runs: found.slice(0, limit).map((stored) => runJson(stored, languageOf(c))),
          next: found[limit]?.position.toString() ?? null,
        },
        200,
      );
    },
  );

  const answers = { request: { params: byId }, responses: { 200: json('The run.', runSchema), ...problems } };
  api.openapi(createRoute({ method: 'get', path: '/runs/{id}', summary: 'Read a run.', ...answers }), async (c) =>
    c.json(await present(engine, c, c.req.valid('param').id), 200),
  );

  for (const action of ['pause', 'resume', 'cancel', 'apply'] as const) {
    const route = createRoute({ method: 'post', path: `/runs/{id}/${action}`, summary: ACTIONS[action], ...answers });
    api.openapi(route, async (c) => {
      const { id } = c.req.valid('param');
      await (action === 'apply' ? applyRun(engine, id) : engine.request(id, { type: action }));
      return c.json(await present(engine, c, id), 200);
    });
  }
}
