import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { say } from '../../lib/core/messages/index.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import { hasLanded } from '../../lib/core/rules/outcome.ts';
import { requireEnded } from '../../lib/core/rules/require-ended.ts';
import { lineOf } from '../../lib/core/rules/run.ts';
import { agentNameSchema } from '../../lib/core/rules/settings.ts';
import { chooseEntry } from '../../lib/integrations/pulls/choose-entry.ts';
import { pullJson, resumeLine, stopLine } from '../../lib/integrations/pulls/control.ts';
import { followUp } from '../../lib/integrations/pulls/follow-up.ts';
import { publishByHand } from '../../lib/integrations/pulls/publish.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { runSchema } from '../../lib/service/runs/json.ts';
import { requireBranch } from '../../lib/service/runs/whereabouts.ts';
import { listPulls } from '../../lib/service/store/pulls.ts';
import { getRun } from '../../lib/service/store/read-runs.ts';
import { pullJsonSchema } from '../../lib/shared/api/pulls.ts';
import { descriptionSchema } from '../../lib/shared/api/request.ts';
import { answers, body, byId, idSchema, json, languageOf, problems } from '../../lib/shared/api/shapes.ts';
import { hostOf, present } from './host.ts';

const followUpSchema = z.strictObject({ description: descriptionSchema, agent: agentNameSchema.optional() });

const ACTIONS = {
  stop: ["Stop working on the run's pull request. A run that is at work on it is cancelled.", stopLine],
  resume: ['Work on it again, with its rounds and its budget anew.', resumeLine],
} as const;

/** From a run to a pull request, and what follows. */
export function pullRoutes(api: OpenAPIHono, engine: Engine): void {
  const { db } = engine;
  const request = { params: byId };

  api.openapi(
    createRoute({
      method: 'post',
      path: '/runs/{id}/push',
      summary: "Push the run's branch and, on a forge that Zeus knows, open or update its pull request.",
      request,
      responses: answers('The run.', runSchema),
    }),
    async (c) => {
      const { run } = await getRun(db, c.req.valid('param').id);
      requireEnded(run);
      if (!run.tasks.some(hasLanded)) throw new Problem(409, 'nothing_to_push', say.pull.nothingToPush);
      await requireBranch(engine, run);
      await publishByHand(engine, run);
      return c.json(await present(engine, c, run.id), 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/runs/{id}/follow-up',
      summary: "Start a run that builds on this one's work, with its settings. It updates the same pull request.",
      request: { ...request, body: body('What to change, and another agent if any.', followUpSchema) },
      responses: { 201: json('The new run.', runSchema), ...problems },
    }),
    async (c) => {
      const run = await hostOf(engine).runInFolder(c.req.valid('param').id);
      return c.json(await present(engine, c, await followUp(engine, run, c.req.valid('json'))), 201);
    },
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/runs/{id}/tasks/{key}/choose',
      summary: "Start a follow-up that puts another entry of a task's contest in the winner's place.",
      request: {
        params: byId.extend({ key: idSchema }),
        body: body("The entry's number.", z.strictObject({ entry: z.int() })),
      },
      responses: { 201: json('The new run.', runSchema), ...problems },
    }),
    async (c) => {
      const { id, key } = c.req.valid('param');
      const run = await hostOf(engine).runInFolder(id);
      return c.json(await present(engine, c, await chooseEntry(engine, run, key, c.req.valid('json').entry)), 201);
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/pulls',
      summary: 'List the open pull requests, each with what it waits for.',
      responses: answers('They.', z.object({ pulls: z.array(pullJsonSchema) })),
    }),
    async (c) =>
      c.json({ pulls: (await listPulls(db, { status: 'open' })).map((one) => pullJson(one, languageOf(c))) }, 200),
  );

  for (const [action, [summary, act]] of Object.entries(ACTIONS)) {
    const responses = answers('The pull request.', pullJsonSchema);
    api.openapi(
      createRoute({ method: 'post', path: `/runs/{id}/pull/${action}`, summary, request, responses }),
      async (c) => {
        const { run } = await getRun(db, c.req.valid('param').id);
        const read = async () => {
          const [found] = await listPulls(db, { line: lineOf(run) });
          if (!found) throw new Problem(409, 'no_pull_request', say.pull.none({ run: run.id }));
          return pullJson(found, languageOf(c));
        };
        await read();
        await act(engine, lineOf(run));
        return c.json(await read(), 200);
      },
    );
  }
}
