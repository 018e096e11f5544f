import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { commandSchema, saveProjectConfig } from '../../lib/project/checks/project-config.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { checkReportSchema } from '../../lib/shared/api/checks.ts';
import { dirSchema, repositoryShape } from '../../lib/shared/api/request.ts';
import { json, languageOf, problems } from '../../lib/shared/api/shapes.ts';
import { checkRepository } from '../../lib/shared/folders/check-repository.ts';
import { locate } from '../../lib/shared/folders/existing-project.ts';

const savingSchema = z.strictObject({ dir: dirSchema, check: z.array(commandSchema).min(1).max(100) });

export function checkRoutes(api: OpenAPIHono, { home }: Engine): void {
  api.openapi(
    createRoute({
      method: 'post',
      path: '/checks',
      summary:
        "Find and run a repository's checks on the server's machine. Calls no agent, and answers when they have ended.",
      request: { body: { ...json('The repository.', z.strictObject(repositoryShape)), required: true } },
      responses: { 200: json('Each check, where it comes from and what fails.', checkReportSchema), ...problems },
    }),
    async (c) => {
      const project = await locate(home, c.req.valid('json'));
      return c.json(await checkRepository(home, project, languageOf(c), { signal: c.req.raw.signal }), 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/checks/save',
      summary: "Write checks to a repository's `zeus.config.json`.",
      request: { body: { ...json('The folder and the commands.', savingSchema), required: true } },
      responses: { 200: json('The file.', z.object({ path: z.string() })), ...problems },
    }),
    async (c) => {
      const { dir, check } = c.req.valid('json');
      return c.json({ path: await saveProjectConfig((await locate(home, { dir })).dir, { check }) }, 200);
    },
  );
}
