import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { repositoryShape } from '../../shared/api/request.ts';
import { answers, body, languageOf } from '../../shared/api/shapes.ts';
import { locate } from '../../shared/folders/existing-project.ts';
import type { Host } from '../kind.ts';
import { outlineSchema } from './definition/outline.ts';
import { editorSchema, valueSchema } from './definition/schema.ts';
import { listing, listingSchema } from './listing.ts';
import { workflowRequestSchema } from './request.ts';
import { dryRun } from './start.ts';

const dryRunSchema = outlineSchema.extend({
  name: z.string(),
  file: z.string(),
  inputs: z.record(z.string(), valueSchema),
});
export type DryRun = z.infer<typeof dryRunSchema>;

export function routes(api: OpenAPIHono, { home, kinds, completed }: Host): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/workflows',
      summary: "List a repository's workflows, the user's own and those that come with Zeus.",
      request: { query: z.object(repositoryShape) },
      responses: answers('The workflows, each with its mistakes.', listingSchema),
    }),
    async (c) => c.json(await listing(home, await locate(home, c.req.valid('query')), kinds, languageOf(c)), 200),
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/workflows/preview',
      summary: 'Check a request for a workflow run, and show what that would do. Runs nothing.',
      request: { body: body('As for a run.', workflowRequestSchema) },
      responses: answers('The order of its steps, and the most agent calls that it can make.', dryRunSchema),
    }),
    async (c) => {
      const request = c.req.valid('json');
      return c.json(await dryRun(home, { ...request, ...(await completed(request)), kind: request.kind }, kinds), 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/workflows/schema',
      summary: "The JSON Schema of a workflow's file, for editors.",
      responses: answers('Draft 7.', z.record(z.string(), z.unknown())),
    }),
    (c) => c.json(editorSchema(), 200),
  );
}
