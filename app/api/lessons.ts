import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { forget, lessonsIn, revise, teach } from '../../lib/service/lessons/manage.ts';
import { offerLessons } from '../../lib/service/lessons/offer.ts';
import {
  lessonChangeSchema,
  lessonSchema,
  lessonsSchema,
  lessonTextSchema,
  offeredSchema,
} from '../../lib/shared/api/lessons.ts';
import { repositoryShape } from '../../lib/shared/api/request.ts';
import { answers, body, byId, idSchema } from '../../lib/shared/api/shapes.ts';
import { locate } from '../../lib/shared/folders/existing-project.ts';

const placeSchema = z.strictObject(repositoryShape);

export function lessonRoutes(api: OpenAPIHono, { db, home }: Engine): void {
  const repoAt = async (place: z.infer<typeof placeSchema>) => (await locate(home, place)).repo;
  const responses = answers('The lesson.', lessonSchema);

  api.openapi(
    createRoute({
      method: 'get',
      path: '/lessons',
      summary: "List a repository's lessons.",
      request: { query: z.object(repositoryShape) },
      responses: answers('They.', lessonsSchema),
    }),
    async (c) => c.json(await lessonsIn(db, await repoAt(c.req.valid('query'))), 200),
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/lessons',
      summary: 'Add a lesson of your own.',
      request: { body: body('The repository and the words.', placeSchema.extend({ text: lessonTextSchema })) },
      responses,
    }),
    async (c) => c.json(await teach(db, await repoAt(c.req.valid('json')), c.req.valid('json').text), 200),
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/lessons/propose',
      summary: 'Add lessons to AGENTS.md on a new branch.',
      request: {
        body: body(
          'The repository, and which lessons.',
          placeSchema.extend({ ids: z.array(idSchema).max(100).optional() }),
        ),
      },
      responses: answers('The branch.', offeredSchema),
    }),
    async (c) => c.json(await offerLessons(db, await repoAt(c.req.valid('json')), c.req.valid('json').ids), 200),
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/lessons/{id}',
      summary: 'Edit, pin or accept a lesson.',
      request: { params: byId, body: body('What to change.', lessonChangeSchema) },
      responses,
    }),
    async (c) => c.json(await revise(db, c.req.valid('param').id, c.req.valid('json')), 200),
  );

  api.openapi(
    createRoute({
      method: 'delete',
      path: '/lessons/{id}',
      summary: 'Delete a lesson.',
      request: { params: byId },
      responses,
    }),
    async (c) => c.json(await forget(db, c.req.valid('param').id), 200),
  );
}
