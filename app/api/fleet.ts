import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { fleetJson, fleetSchema, liftPause } from '../../lib/service/fleet/overview.ts';
import { backupStream } from '../../lib/service/store/backup.ts';
import { answers, idSchema, languageOf, problems, requireOwner } from '../../lib/shared/api/shapes.ts';

export function fleetRoutes(api: OpenAPIHono, engine: Engine): void {
  const { db } = engine;
  const responses = answers('The fleet.', fleetSchema);

  api.openapi(
    createRoute({
      method: 'get',
      path: '/fleet',
      summary: 'List the workers, the queue and the paused agents.',
      responses,
    }),
    async (c) => c.json(await fleetJson(db, languageOf(c)), 200),
  );

  api.openapi(
    createRoute({
      method: 'delete',
      path: '/fleet/pauses/{account}',
      summary: 'Let all runs use a paused agent again now.',
      request: { params: z.object({ account: idSchema }) },
      responses,
    }),
    async (c) => {
      await liftPause(engine, c.req.valid('param').account);
      return c.json(await fleetJson(db, languageOf(c)), 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/metrics',
      summary: "Read the fleet's metrics.",
      responses: { 200: { description: "Prometheus's text format." }, ...problems },
    }),
    async (c) => {
      const { text, type } = await (await import('../../lib/service/fleet/metrics.ts')).metrics(db);
      return c.body(text, 200, { 'content-type': type });
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/backup',
      summary: "Download all that is stored. Needs the server's own token.",
      responses: { 200: { description: 'The file for `zeus restore`.' }, ...problems },
    }),
    async (c) => {
      requireOwner(c);
      return c.body(await backupStream(db, engine.home), 200, { 'content-type': 'application/gzip' });
    },
  );
}
