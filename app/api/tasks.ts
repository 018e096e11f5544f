import { createRoute, type OpenAPIHono } from '@hono/zod-openapi';
import { z } from 'zod';
import { say } from '../../lib/core/messages/index.ts';
import { asIssue } from '../../lib/core/messages/issues.ts';
import { code } from '../../lib/core/messages/markdown.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { folderMissing, isFolderMissing } from '../../lib/service/engine/missing-folder.ts';
import { runSchema } from '../../lib/service/runs/json.ts';
import { getRun } from '../../lib/service/store/read-runs.ts';
import { diffSchema } from '../../lib/shared/api/project.ts';
import { answers, body, byId, callerOf, idSchema } from '../../lib/shared/api/shapes.ts';
import { taskDiff } from '../../lib/system/git/task-diff.ts';
import { present } from './host.ts';

const params = byId.extend({ key: idSchema });
const ACTIONS = {
  retry: 'Retry a task now: one that waits, or one that did not land.',
  skip: 'Skip a task, and those that depend on it.',
};

const noteSchema = z.strictObject({
  text: z.string().max(20_000).trim().min(1, asIssue(say.server.noteEmpty)),
  on: z
    .object({ file: z.string().max(4096), line: z.int().min(1), code: z.string().max(20_000) })
    .optional()
    .describe("The line of the task's diff that it is about."),
});
export function taskRoutes(api: OpenAPIHono, engine: Engine): void {
  const responses = answers('The run.', runSchema);

  for (const action of ['retry', 'skip'] as const) {
    const path = `/runs/{id}/tasks/{key}/${action}` as const;
    api.openapi(
      createRoute({ method: 'post', path, summary: ACTIONS[action], request: { params }, responses }),
      async (c) => {
        const { id, key } = c.req.valid('param');
        await engine.request(id, { type: action, task: key, name: callerOf(c).name });
        return c.json(await present(engine, c, id), 200);
      },
    );
  }

  api.openapi(
    createRoute({
      method: 'post',
      path: '/runs/{id}/tasks/{key}/note',
      summary: "Give a task's agent a note. For a task that has landed, the note becomes a new task.",
      request: { params, body: body('The note.', noteSchema) },
      responses,
    }),
    async (c) => {
      const [{ id, key }, { text, on }] = [c.req.valid('param'), c.req.valid('json')];
      const place = on ? `${on.file}:${on.line} ${code(on.code.slice(0, 300))}\n` : '';
      await engine.request(id, { type: 'note', task: key, text: place + text });
      return c.json(await present(engine, c, id), 200);
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/runs/{id}/tasks/{key}/diff',
      summary: 'Read what a task has landed, or else its work as last saved.',
      request: { params },
      responses: answers("Git's unified diff.", diffSchema),
    }),
    async (c) => {
      const { id, key } = c.req.valid('param');
      const { run } = await getRun(engine.db, id);
      const task = run.tasks.find((candidate) => candidate.key === key);
      if (!task) throw new Problem(404, 'no_such_task', say.task.unknown({ task: key }));
      if (isFolderMissing(run)) throw folderMissing(run);
      return c.json(await taskDiff(run, task), 200);
    },
  );
}
