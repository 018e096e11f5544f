import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { chatJson } from '../../lib/integrations/chat/chat.ts';
import { saveChat } from '../../lib/integrations/chat/settings.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { chatJsonSchema, chatSettingsSchema } from '../../lib/shared/api/chat.ts';
import { answers, body, requireOwner } from '../../lib/shared/api/shapes.ts';

export function chatRoutes(api: OpenAPIHono, engine: Engine): void {
  const responses = answers('The settings, and how each service stands.', chatJsonSchema);

  api.openapi(
    createRoute({ method: 'get', path: '/chat', summary: 'Read who may use Zeus from chat.', responses }),
    async (c) => c.json(await chatJson(engine), 200),
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/chat',
      summary: "Replace those settings. It lets people in, so it needs the owner's token.",
      request: { body: body('The settings.', chatSettingsSchema) },
      responses,
    }),
    async (c) => {
      requireOwner(c);
      await saveChat(engine, c.req.valid('json'));
      return c.json(await chatJson(engine), 200);
    },
  );
}
