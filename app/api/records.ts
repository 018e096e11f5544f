import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { eventJson } from '../../lib/service/runs/json.ts';
import { eventsAfter } from '../../lib/service/store/events.ts';
import { versionOf } from '../../lib/service/store/read-runs.ts';
import { byId, json, languageOf, problems, wholeNumber } from '../../lib/shared/api/shapes.ts';

const eventSchema = z.looseObject({ seq: z.int(), at: z.iso.datetime(), type: z.string() });

/** A run's event log. */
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
      return c.json(
        { events: events.map((event) => eventJson(event, languageOf(c))), next: events.at(-1)?.seq ?? after },
        200,
      );
    },
  );
}
