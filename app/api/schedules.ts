import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { actOnSchedule, addSchedule, scheduleAt, scheduleJson } from '../../lib/integrations/schedules/manage.ts';
import { runRequestSchema } from '../../lib/kinds/index.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { removeSchedule, savedSchedules } from '../../lib/service/store/schedules.ts';
import { timeZoneSchema } from '../../lib/service/store/spend.ts';
import { SCHEDULE_ACTIONS, scheduleJsonSchema, schedulesSchema } from '../../lib/shared/api/schedules.ts';
import { answers, body, byId, languageOf } from '../../lib/shared/api/shapes.ts';

const newScheduleSchema = z.strictObject({
  cron: z.string().trim().min(1).max(200).describe('Minute, hour, day, month and weekday, such as `0 9 * * mon`.'),
  timeZone: timeZoneSchema.optional().describe("By default that of the daily cap, or else the server's."),
  request: runRequestSchema,
});

export function scheduleRoutes(api: OpenAPIHono, engine: Engine): void {
  const { db, site } = engine;
  const responses = answers('The schedule.', scheduleJsonSchema);

  api.openapi(
    createRoute({
      method: 'get',
      path: '/schedules',
      summary: "List this server's schedules.",
      responses: answers('They.', schedulesSchema),
    }),
    async (c) =>
      c.json({ schedules: (await savedSchedules(db, site)).map((one) => scheduleJson(one, languageOf(c))) }, 200),
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/schedules',
      summary: 'Have a run started again and again.',
      request: { body: body('When, and the request for the run.', newScheduleSchema) },
      responses,
    }),
    async (c) => c.json(scheduleJson(await addSchedule(engine, c.req.valid('json')), languageOf(c)), 200),
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/schedules/{id}/{action}',
      summary: 'Turn a schedule on or off, or make it due now.',
      request: { params: byId.extend({ action: z.enum(SCHEDULE_ACTIONS) }) },
      responses,
    }),
    async (c) => {
      const { id, action } = c.req.valid('param');
      return c.json(scheduleJson(await actOnSchedule(engine, id, action), languageOf(c)), 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'delete',
      path: '/schedules/{id}',
      summary: 'Delete a schedule. Its runs stay.',
      request: { params: byId },
      responses,
    }),
    async (c) => {
      const schedule = await scheduleAt(engine, c.req.valid('param').id);
      await removeSchedule(db, schedule.id);
      return c.json(scheduleJson({ ...schedule, dueAt: null }, languageOf(c)), 200);
    },
  );
}
