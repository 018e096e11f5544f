import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { idSchema, json, problems } from '../../api/shapes.ts';
import { saveUpload } from '../../api/uploads.ts';
import type { Host } from '../kind.ts';

export const UPLOAD_PATH = '/attachments';

export function routes(api: OpenAPIHono, { home }: Host): void {
  api.openapi(
    createRoute({
      method: 'post',
      path: UPLOAD_PATH,
      summary: "Upload a file of up to 10 MB for a change run, as the request's body.",
      request: { query: z.object({ name: idSchema }) },
      responses: { 201: json('What to pass among `attachments`.', z.object({ path: z.string() })), ...problems },
    }),
    async (c) => c.json({ path: await saveUpload(home, c.req.valid('query').name, await c.req.arrayBuffer()) }, 201),
  );
}
