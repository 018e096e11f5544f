import { z } from 'zod';
import { say } from '../../lib/core/messages/index.ts';
import { asIssue } from '../../lib/core/messages/issues.ts';
import { RESULTS, RUN_STATUSES } from '../../lib/core/rules/state/statuses.ts';
import { KIND_NAMES, runRequestSchema } from '../../lib/kinds/index.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { applyRun } from '../../lib/service/runs/apply.ts';
import { eventJson, runJson, runSchema } from '../../lib/service/runs/json.ts';
import { startRun } from '../../lib/service/runs/start.ts';
import { eventsAfter } from '../../lib/service/store/events.ts';
import { findRuns, matching, versionOf } from '../../lib/service/store/read-runs.ts';
import { dirSchema } from '../../lib/shared/api/request.ts';
import { idSchema, type Routes, wholeNumber } from '../../lib/shared/api/routes.ts';
import { canonical } from '../../lib/shared/folders/folder.ts';

const ACTIONS = {
  pause: 'Pause a run. Agents are stopped, and their work is kept.',
  resume: 'Resume a paused run.',
  cancel: 'End a run for good. What it did stays in git.',
  apply: "Bring the run's branch into its folder. A merge with newer commits is checked first.",
} as const;

const listSchema = z.object({
  cursor: wholeNumber.optional(),
  limit: wholeNumber.min(1).max(100).default(20),
  q: z
    .string()
    .regex(/^[^\0]{0,200}$/, asIssue(say.server.searchTooLong))
    .optional()
    .describe("Words that the description, the folder or the run's id must have."),
  dir: dirSchema.optional().describe('Only runs in this folder, or below it.'),
  kind: z.enum(KIND_NAMES).optional(),
  status: z
    .enum([...RUN_STATUSES, ...RESULTS])
    .optional()
    .describe('A status, or the result of a finished run.'),
});

const eventSchema = z.looseObject({ seq: z.int(), at: z.iso.datetime(), type: z.string() });

export function runRoutes({ add, addRun }: Routes, engine: Engine): void {
  const { db } = engine;

  addRun(
    'POST /runs',
    {
      summary: 'Start a run (201), or resume the one in a folder (200).',
      headers: z.object({ 'idempotency-key': idSchema.optional() }),
      body: runRequestSchema,
      statuses: [201, 200],
    },
    async ({ body, context }) => {
      const { id, how } = await startRun(engine, body, context.req.header('idempotency-key'));
      context.header('location', `/api/runs/${id}`);
      if (how !== 'new' && how !== 'repeated') context.status(200);
      return id;
    },
  );

  add(
    'GET /runs',
    {
      summary: 'List runs, newest first. Pass `next` as `cursor` for the next page.',
      query: listSchema,
      answer: z.object({ runs: z.array(runSchema), next: z.string().nullable() }),
    },
    async ({ query: { cursor, limit, ...filter }, language }) => {
      const dir = filter.dir && (await canonical(filter.dir));
      const wanted = matching({ ...filter, dir }, await canonical(engine.home));
      const found = await findRuns(db, { position: { lte: cursor }, ...wanted }, limit + 1);
      const runs = found.slice(0, limit).map((stored) => runJson(stored, language));
      return { runs, next: found[limit]?.position.toString() ?? null };
    },
  );

  addRun('GET /runs/{id}', { summary: 'Read a run.' }, ({ id }) => id);

  for (const action of ['pause', 'resume', 'cancel', 'apply'] as const)
    addRun(`POST /runs/{id}/${action}`, { summary: ACTIONS[action] }, ({ id, context }) =>
      action === 'apply' ? applyRun(engine, id, context.req.raw.signal) : engine.request(id, { type: action }),
    );

  add(
    'GET /runs/{id}/events',
    {
      summary:
        'Read up to 1,000 events. Pass `next` as `after` to go on; an empty page means that there are no more yet.',
      query: z.object({ after: wholeNumber.default(0) }),
      answer: z.object({ events: z.array(eventSchema), next: z.int() }),
    },
    async ({ id, query: { after }, language }) => {
      const events = await eventsAfter(db, id, after);
      if (events.length === 0) await versionOf(db, id);
      return { events: events.map((event) => eventJson(event, language)), next: events.at(-1)?.seq ?? after };
    },
  );
}
