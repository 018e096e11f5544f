import { z } from 'zod';
import { say } from '../../lib/core/messages/index.ts';
import { asIssue } from '../../lib/core/messages/issues.ts';
import { code } from '../../lib/core/messages/markdown.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { folderMissing, isFolderMissing } from '../../lib/service/engine/missing-folder.ts';
import { getRun } from '../../lib/service/store/read-runs.ts';
import { diffSchema } from '../../lib/shared/api/project.ts';
import type { Routes } from '../../lib/shared/api/routes.ts';
import { idSchema } from '../../lib/shared/api/routes.ts';
import { taskDiff } from '../../lib/system/git/task-diff.ts';

const ACTIONS = {
  retry: 'Retry a task now: one that waits, or one that was not completed.',
  skip: 'Skip a task, and those that depend on it.',
};

const noteSchema = z.strictObject({
  text: z.string().max(20_000).trim().min(1, asIssue(say.server.noteEmpty)),
  on: z
    .object({ file: z.string().max(4096), line: z.int().min(1), code: z.string().max(20_000) })
    .optional()
    .describe("The line of the task's diff that it is about."),
});

export function taskRoutes({ add, addRun }: Routes, engine: Engine): void {
  for (const action of ['retry', 'skip'] as const)
    addRun(`POST /runs/{id}/tasks/{key}/${action}`, { summary: ACTIONS[action] }, ({ id, key, caller }) =>
      engine.request(id, { type: action, task: key, name: caller.name }),
    );

  addRun(
    'POST /runs/{id}/takeover',
    {
      summary:
        'Pause a run, and hand a task to a person. The task has its folder in `takeover` once the run is settled.',
      body: z
        .strictObject({ task: idSchema.optional().describe('It may be left out if only one is at work.') })
        .optional(),
    },
    ({ id, body }) => engine.request(id, { type: 'takeover', task: body?.task }),
  );
  addRun(
    'POST /runs/{id}/tasks/{key}/note',
    {
      summary: "Give a task's agent a note. For a task that is done, the note becomes a new task.",
      body: noteSchema,
    },
    ({ id, key, body: { text, on } }) => {
      const place = on ? `${on.file}:${on.line} ${code(on.code.slice(0, 300))}\n` : '';
      return engine.request(id, { type: 'note', task: key, text: place + text });
    },
  );

  add(
    'GET /runs/{id}/tasks/{key}/diff',
    { summary: "Read a task's commit, or else its work as last saved, as git's diff.", answer: diffSchema },
    async ({ id, key }) => {
      const { run } = await getRun(engine.db, id);
      const task = run.tasks.find((candidate) => candidate.key === key);
      if (!task) throw new Problem(404, 'no_such_task', say.task.unknown({ task: key }));
      if (isFolderMissing(run)) throw folderMissing(run);
      return taskDiff(run, task);
    },
  );
}
