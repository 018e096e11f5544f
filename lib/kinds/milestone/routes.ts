import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { json, languageOf, problems } from '../../shared/api/shapes.ts';
import type { Host } from '../kind.ts';
import { preview, previewSchema } from './preview.ts';
import { previewRequestSchema } from './request.ts';

export function routes(api: OpenAPIHono, { home }: Host): void {
  api.openapi(
    createRoute({
      method: 'post',
      path: '/milestones/preview',
      summary: "Read a repository's plan, and show what a milestone run would do. Calls no agent.",
      request: { body: { ...json('The repository and the phase.', previewRequestSchema), required: true } },
      responses: { 200: json('The phases, and the tasks of the next one.', previewSchema), ...problems },
    }),
    async (c) => c.json(await preview(home, c.req.valid('json'), languageOf(c)), 200),
  );
}
