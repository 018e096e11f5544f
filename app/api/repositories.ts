import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { listRepositories, setRepository } from '../../lib/integrations/pulls/repositories.ts';
import { requireForge } from '../../lib/project/forges/remotes.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { issuesSchema, repositoryJsonSchema, repositorySettingsSchema } from '../../lib/shared/api/pulls.ts';
import { repositoryShape } from '../../lib/shared/api/request.ts';
import { answers, body, languageOf } from '../../lib/shared/api/shapes.ts';
import { locate } from '../../lib/shared/folders/existing-project.ts';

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
