import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { chatJsonSchema, chatSettingsSchema } from '../../lib/api/chat.ts';
import { answers, body, requireOwner } from '../../lib/api/shapes.ts';
import { chatJson } from '../../lib/chat/chat.ts';
import { saveChat } from '../../lib/chat/settings.ts';
import type { Engine } from '../../lib/engine/engine.ts';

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
