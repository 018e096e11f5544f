import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { byId, idSchema, json, problems, wholeNumber } from '../../shared/api/shapes.ts';
import { saveUpload } from '../../shared/api/uploads.ts';
import type { Host } from '../kind.ts';
import type { DesignTypes } from './state.ts';

export const UPLOAD_PATH = '/baselines';

export function routes(api: OpenAPIHono, host: Host<DesignTypes>): void {
  api.openapi(
    createRoute({
      method: 'post',
      path: UPLOAD_PATH,
      summary:
        "Upload an image or an HTML file of up to 25 MB, as the request's body. It is checked when a run starts.",
      request: {
        query: z.object({ name: idSchema.describe("The file's name, which may say its scale: login@2x.png.") }),
      },
      responses: { 201: json('What to pass as `baseline`.', z.object({ baseline: z.string() })), ...problems },
    }),
    async (c) => {
      const baseline = await saveUpload(host.home, c.req.valid('query').name, await c.req.arrayBuffer());
      return c.json({ baseline }, 201);
    },
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/runs/{id}/iterations/{number}/restore',
      summary: 'Take a design run back to an iteration, while its menu is open.',
      request: { params: byId.extend({ number: wholeNumber }) },
      responses: { 200: json('The run.', host.runSchema), ...problems },
    }),
    async (c) => {
      const { id, number } = c.req.valid('param');
      await host.send(id, 'go_back', { iteration: number });
      return c.json(await host.present(c, id), 200);
    },
  );
}
