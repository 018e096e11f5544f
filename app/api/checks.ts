import { z } from 'zod';
import { commandSchema } from '../../lib/project/checks/config-schema.ts';
import { saveProjectConfig } from '../../lib/project/checks/project-config.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { checkReportSchema } from '../../lib/shared/api/checks.ts';
import { dirSchema, repositoryShape } from '../../lib/shared/api/request.ts';
import type { Routes } from '../../lib/shared/api/routes.ts';
import { checkRepository } from '../../lib/shared/folders/check-repository.ts';
import { locate } from '../../lib/shared/folders/existing-project.ts';

export function checkRoutes({ add }: Routes, { home }: Engine): void {
  add(
    'POST /checks',
    {
      summary:
        "Find and run a repository's checks on the server's machine. Calls no agent, and answers when they have ended.",
      body: z.strictObject(repositoryShape),
      answer: checkReportSchema,
    },
    async ({ body, language, context }) =>
      checkRepository(home, await locate(home, body), language, { signal: context.req.raw.signal }),
  );

  add(
    'POST /checks/save',
    {
      summary: "Write checks to a repository's `zeus.config.json`.",
      body: z.strictObject({ dir: dirSchema, check: z.array(commandSchema).min(1).max(100) }),
      answer: z.object({ path: z.string() }),
    },
    async ({ body: { dir, check } }) => ({
      path: await saveProjectConfig((await locate(home, { dir })).dir, { check }),
    }),
  );
}
