import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { z } from 'zod';
import { inWords } from '../../lib/core/messages/index.ts';
import { lineOf } from '../../lib/core/rules/run.ts';
import { pullJson } from '../../lib/integrations/pulls/control.ts';
import { withRules } from '../../lib/kinds/index.ts';
import { findRemotes } from '../../lib/project/forges/remotes.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { isFolderMissing } from '../../lib/service/engine/missing-folder.ts';
import { deleteRun, ownedBy } from '../../lib/service/runs/delete.ts';
import { runSchema } from '../../lib/service/runs/json.ts';
import { moveRun, requireBranch } from '../../lib/service/runs/whereabouts.ts';
import { listPulls } from '../../lib/service/store/pulls.ts';
import { getRun } from '../../lib/service/store/read-runs.ts';
import { projectSchema } from '../../lib/shared/api/project.ts';
import { dirSchema } from '../../lib/shared/api/request.ts';
import { answers, body, byId, languageOf } from '../../lib/shared/api/shapes.ts';
import { withFolderLock } from '../../lib/shared/folders/folder.ts';
import { projectOf } from '../../lib/system/git/project.ts';
import { present } from './host.ts';

/** What can be done with a run's project. */
export function projectRoutes(api: OpenAPIHono, engine: Engine): void {
  const request = { params: byId };
  const runOf = async (id: string) => (await getRun(engine.db, id)).run;
  const withBranch = async (id: string) => {
    const run = await runOf(id);
    await requireBranch(engine, run);
    return run;
  };

  const described = async (c: Context, id: string) => {
    const run = await runOf(id);
    const [remotes, owns] = await Promise.all([findRemotes(projectOf(run).repo), ownedBy(engine, run)]);
    const [pull] = await listPulls(engine.db, { line: lineOf(run) });
    return {
      preview: inWords(engine.previews.of(id), languageOf(c)),
      isMissing: isFolderMissing(run),
      remote: remotes?.origin ?? null,
      gh: Boolean(remotes?.forge),
      pull: pull ? pullJson(pull, languageOf(c)) : null,
      ...owns,
    };
  };
  const about = { request, responses: answers('The project.', projectSchema) };
  api.openapi(
    createRoute({ method: 'get', path: '/runs/{id}/project', summary: "Read the state of a run's project.", ...about }),
    async (c) => c.json(await described(c, c.req.valid('param').id), 200),
  );
  for (const action of ['start', 'stop'] as const) {
    const summary =
      action === 'start' ? "Start the app from the run's branch as it stands, for an hour at most." : 'Stop it.';
    api.openapi(createRoute({ method: 'post', path: `/runs/{id}/preview/${action}`, summary, ...about }), async (c) => {
      const { id } = c.req.valid('param');
      await (action === 'start' ? engine.previews.start(withRules(await withBranch(id))) : engine.previews.stop(id));
      return c.json(await described(c, id), 200);
    });
  }

  api.openapi(
    createRoute({
      method: 'post',
      path: '/runs/{id}/move',
      summary: "Say where a run's folder has been moved to. A run that paused for it goes on.",
      request: { ...request, body: body('The new place.', z.strictObject({ dir: dirSchema })) },
      responses: answers('The run.', runSchema),
    }),
    async (c) => {
      const { id } = c.req.valid('param');
      await withFolderLock(engine.home, async () => moveRun(engine, await runOf(id), c.req.valid('json').dir));
      return c.json(await present(engine, c, id), 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'delete',
      path: '/runs/{id}',
      summary: 'Delete a run that has ended, with its artifacts, and its branch and folder if they are only its own.',
      request: {
        ...request,
        query: z.object({
          keep: z.enum(['folder', 'branch']).optional().describe('The branch is kept with its folder.'),
        }),
      },
      responses: answers('It is gone.', z.object({ folderDeleted: z.boolean() })),
    }),
    async (c) => c.json(await deleteRun(engine, c.req.valid('param').id, c.req.valid('query').keep), 200),
  );
}
