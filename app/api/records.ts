import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { REPORT_FILE } from '../../lib/documents/paths.ts';
import { renderReport } from '../../lib/documents/report.ts';
import type { Engine } from '../../lib/engine/engine.ts';
import { Problem } from '../../lib/problem.ts';
import { isOver } from '../../lib/rules/run.ts';
import { findArtifact } from '../../lib/store/artifacts.ts';
import { eventsAfter } from '../../lib/store/events.ts';
import { getRun, versionOf } from '../../lib/store/read-runs.ts';
import { byId, idSchema, json, problems, wholeNumber } from './shapes.ts';

const eventSchema = z.looseObject({ seq: z.int(), at: z.iso.datetime(), type: z.string() });

/** What a run leaves behind: its events, report and artifacts. */
export function recordRoutes(api: OpenAPIHono, { db }: Engine): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/runs/{id}/events',
      summary:
        'Read up to 1,000 events. Pass `next` as `after` to go on; an empty page means that there are no more yet.',
      request: { params: byId, query: z.object({ after: wholeNumber.default(0) }) },
      responses: { 200: json('A page.', z.object({ events: z.array(eventSchema), next: z.int() })), ...problems },
    }),
    async (c) => {
      const [{ id }, { after }] = [c.req.valid('param'), c.req.valid('query')];
      const events = await eventsAfter(db, id, after);
      if (events.length === 0) await versionOf(db, id);
      return c.json({ events, next: events.at(-1)?.seq ?? after }, 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/runs/{id}/report',
      summary: 'Download the report of a run that has ended.',
      request: { params: byId },
      responses: { 200: { description: REPORT_FILE }, ...problems },
    }),
    async (c) => {
      const { run } = await getRun(db, c.req.valid('param').id);
      if (!isOver(run))
        throw new Problem(409, 'no_report_yet', `The run is ${run.status}. Its report comes when it ends.`);
      return c.body(renderReport(run), 200, {
        'content-type': 'text/markdown; charset=utf-8',
        'content-disposition': `attachment; filename="${REPORT_FILE}"`,
      });
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/runs/{id}/artifacts/{name}',
      summary: "Read an artifact, such as a scenario's screenshot.",
      request: { params: byId.extend({ name: idSchema }) },
      responses: { 200: { description: 'The file.' }, ...problems },
    }),
    async (c) => {
      const { id, name } = c.req.valid('param');
      const artifact = await findArtifact(db, id, name);
      if (!artifact) throw new Problem(404, 'no_such_artifact', `Run ${id} has no artifact ${name}.`);
      return c.body(artifact.bytes, 200, { 'content-type': artifact.mediaType, 'content-security-policy': 'sandbox' });
    },
  );
}
