import { randomUUID } from 'node:crypto';
import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { say } from '../../lib/core/messages/index.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { savedDefaults } from '../../lib/service/settings/defaults.ts';
import { savedFleet } from '../../lib/service/settings/fleet.ts';
import { savedSchema } from '../../lib/service/settings/json.ts';
import { saveSpending, spendJson, spendSchema } from '../../lib/service/settings/spend.ts';
import { post, savedWebhook, webhookRequestSchema, withSecret } from '../../lib/service/settings/webhook.ts';
import { writeSetting } from '../../lib/service/store/settings.ts';
import { savedSpending } from '../../lib/service/store/spend.ts';
import { answers, body, json } from '../../lib/shared/api/shapes.ts';

const changesSchema = savedSchema.extend({ webhook: webhookRequestSchema.nullable() }).partial().strict();
export function settingRoutes(api: OpenAPIHono, engine: Engine): void {
  const { db } = engine;
  const responses = answers('The settings.', savedSchema);
  const saved = async () => ({
    defaults: await savedDefaults(db),
    webhook: await savedWebhook(db),
    fleet: await savedFleet(db),
    spending: await savedSpending(db.prisma),
  });

  api.openapi(
    createRoute({
      method: 'get',
      path: '/spend',
      summary: 'Read what all runs have used, by day, repository and agent.',
      responses: answers('The spend.', spendSchema),
    }),
    async (c) => c.json(await spendJson(db), 200),
  );

  api.openapi(
    createRoute({ method: 'get', path: '/settings', summary: 'Read the saved settings.', responses }),
    async (c) => c.json(await saved(), 200),
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/settings',
      summary:
        'Replace the defaults of new runs, the webhook, or the limits of the fleet or of spending. A null webhook removes it.',
      request: { body: body('What to replace.', changesSchema) },
      responses,
    }),
    async (c) => {
      const { defaults, webhook, fleet, spending } = c.req.valid('json');
      if (defaults) await writeSetting(db, 'defaults', defaults);
      if (fleet) await writeSetting(db, 'fleet', fleet);
      if (spending) await saveSpending(engine, spending);
      if (webhook !== undefined) await writeSetting(db, 'webhook', webhook && (await withSecret(db, webhook)));
      return c.json(await saved(), 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/settings/webhook/test',
      summary: 'Send a test message to the saved webhook, or to one that is given and not saved.',
      request: {
        body: json('Another webhook than the saved one.', z.object({ webhook: webhookRequestSchema.optional() })),
      },
      responses,
    }),
    async (c) => {
      const given = c.req.valid('json')?.webhook;
      const webhook = given ? await withSecret(db, given) : await savedWebhook(db);
      const failure = webhook ? await post(webhook, randomUUID(), null) : say.server.noWebhookSaved;
      if (failure) throw new Problem(424, 'webhook_failed', failure);
      return c.json(await saved(), 200);
    },
  );
}
