import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { say } from '../../lib/core/messages/index.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { MAX_ATTACHMENT_BYTES } from '../../lib/shared/api/attachments.ts';
import { idSchema, json, problems } from '../../lib/shared/api/shapes.ts';
import { saveUpload } from '../../lib/shared/api/uploads.ts';

export const ATTACHING = {
  path: '/attachments',
  maxBytes: MAX_ATTACHMENT_BYTES,
  tooLarge: say.request.attachmentTooLarge,
};

export function attachmentRoutes(api: OpenAPIHono, { home }: Engine): void {
  api.openapi(
    createRoute({
      method: 'post',
      path: ATTACHING.path,
      summary: "Upload a file of up to 10 MB for a run's agents, as the request's body.",
      request: { query: z.object({ name: idSchema }) },
      responses: { 201: json('What to pass among `attachments`.', z.object({ path: z.string() })), ...problems },
    }),
    async (c) => c.json({ path: await saveUpload(home, c.req.valid('query').name, await c.req.arrayBuffer()) }, 201),
  );
}
