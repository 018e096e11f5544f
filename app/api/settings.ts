import { randomUUID } from 'node:crypto';
import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { defaultsSchema, savedDefaults } from '../../lib/engine/defaults.ts';
import type { Engine } from '../../lib/engine/engine.ts';
import { fleetSettingsSchema, savedFleet } from '../../lib/engine/fleet/settings.ts';
import { post, savedWebhook, webhookSchema } from '../../lib/engine/webhook.ts';
import { Problem } from '../../lib/problem.ts';
import { writeSetting } from '../../lib/store/settings.ts';
import { answers, body } from './shapes.ts';

const savedSchema = z.object({
  defaults: defaultsSchema,
  webhook: webhookSchema.nullable(),
  fleet: fleetSettingsSchema,
});
export type SettingsJson = z.infer<typeof savedSchema>;

export function settingRoutes(api: OpenAPIHono, { db }: Engine): void {
  const responses = answers('The settings.', savedSchema);
  const saved = async () => ({
    defaults: await savedDefaults(db),
    webhook: await savedWebhook(db),
    fleet: await savedFleet(db),
  });

  api.openapi(
    createRoute({ method: 'get', path: '/settings', summary: 'Read the saved settings.', responses }),
    async (c) => c.json(await saved(), 200),
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/settings',
      summary: 'Replace the defaults of new runs, the webhook or the limits of the fleet. A null webhook removes it.',
      request: { body: body('What to replace.', savedSchema.partial().strict()) },
      responses,
    }),
    async (c) => {
      const { defaults, webhook, fleet } = c.req.valid('json');
      if (defaults) await writeSetting(db, 'defaults', defaults);
      if (fleet) await writeSetting(db, 'fleet', fleet);
      if (webhook !== undefined) await writeSetting(db, 'webhook', webhook);
      return c.json(await saved(), 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/settings/webhook/test',
      summary: 'Send the webhook a test message.',
      responses,
    }),
    async (c) => {
      const webhook = await savedWebhook(db);
      const failure = webhook ? await post(webhook, randomUUID(), null) : 'No webhook is saved.';
      if (failure) throw new Problem(424, 'webhook_failed', failure);
      return c.json(await saved(), 200);
    },
  );
}
