import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { issuesSchema, repositoryJsonSchema, repositorySettingsSchema } from '../../lib/api/pulls.ts';
import { repositoryShape } from '../../lib/api/request.ts';
import { answers, body, languageOf } from '../../lib/api/shapes.ts';
import type { Engine } from '../../lib/engine/engine.ts';
import { requireForge } from '../../lib/forges/remotes.ts';
import { locate } from '../../lib/projects/existing-project.ts';
import { listRepositories, setRepository } from '../../lib/pulls/repositories.ts';

export function repositoryRoutes(api: OpenAPIHono, engine: Engine): void {
  const responses = answers('The repositories.', z.object({ repositories: z.array(repositoryJsonSchema) }));

  api.openapi(
    createRoute({
      method: 'get',
      path: '/repositories',
      summary: "List this server's recent repositories, and those that have settings.",
      responses,
    }),
    async (c) => c.json({ repositories: await listRepositories(engine, languageOf(c)) }, 200),
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/repositories',
      summary: "Set whether a repository's issues are watched, and how Zeus deals with its pull requests.",
      request: { body: body('What to replace.', repositorySettingsSchema.partial().extend(repositoryShape)) },
      responses,
    }),
    async (c) => {
      const { dir, url, ...settings } = c.req.valid('json');
      await setRepository(engine, await locate(engine.home, { dir, url }), settings);
      return c.json({ repositories: await listRepositories(engine, languageOf(c)) }, 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/repositories/issues',
      summary: "Read a repository's latest open issues from its forge.",
      request: { body: body('The repository.', z.strictObject(repositoryShape)) },
      responses: answers('The issues.', issuesSchema),
    }),
    async (c) => {
      const { forge } = await requireForge((await locate(engine.home, c.req.valid('json'))).repo);
      return c.json(issuesSchema.parse({ issues: await forge.issues() }), 200);
    },
  );
}
