import { z } from 'zod';
import { inWords, say } from '../../lib/core/messages/index.ts';
import type { Language } from '../../lib/core/messages/message.ts';
import { Problem } from '../../lib/core/messages/problem.ts';
import { accessWith, proposedAccess } from '../../lib/core/rules/pages.ts';
import { lineOf } from '../../lib/core/rules/run.ts';
import type { Run } from '../../lib/core/rules/state/run.ts';
import { effectOfDeleting, pullJson } from '../../lib/integrations/pulls/control.ts';
import { withRules } from '../../lib/kinds/index.ts';
import { readConfigFile, saveProjectConfig } from '../../lib/project/checks/project-config.ts';
import { findRemotes } from '../../lib/project/forges/remotes.ts';
import type { Engine } from '../../lib/service/engine/engine.ts';
import { folderMissing, isFolderMissing } from '../../lib/service/engine/missing-folder.ts';
import { changesOf } from '../../lib/service/runs/changes.ts';
import { deleteRun, ownedBy } from '../../lib/service/runs/delete.ts';
import { moveRun, requireBranch } from '../../lib/service/runs/whereabouts.ts';
import { listPulls } from '../../lib/service/store/pulls.ts';
import { getRun } from '../../lib/service/store/read-runs.ts';
import { projectSchema } from '../../lib/shared/api/project.ts';
import { dirSchema } from '../../lib/shared/api/request.ts';
import { changesSchema } from '../../lib/shared/api/review.ts';
import type { Routes } from '../../lib/shared/api/routes.ts';
import { withFolderLock } from '../../lib/shared/folders/folder.ts';
import { projectOf } from '../../lib/system/git/project.ts';
import { hasBranch } from '../../lib/system/git/repository.ts';

/** What can be done with a run's project. */
export function projectRoutes({ add, addRun }: Routes, engine: Engine): void {
  const runOf = async (id: string) => (await getRun(engine.db, id)).run;
  const pullOf = async (run: Run) => (await listPulls(engine.db, { line: lineOf(run) }))[0];

  async function described({ id, language }: { id: string; language: Language }) {
    const run = await runOf(id);
    const [remotes, owns] = await Promise.all([findRemotes(projectOf(run).repo), ownedBy(engine, run)]);
    const pull = await pullOf(run);
    return {
      preview: inWords(engine.previews.of(id), language),
      isMissing: isFolderMissing(run),
      remote: remotes?.origin ?? null,
      gh: Boolean(remotes?.forge),
      pull: pull ? pullJson(pull, language) : null,
      hasBranch: !isFolderMissing(run) && (await hasBranch(projectOf(run).repo, run.branch)),
      leavesPull: inWords(effectOfDeleting(run, pull), language),
      ...owns,
    };
  }
  const answer = projectSchema;
  add('GET /runs/{id}/project', { summary: "Read the state of a run's project.", answer }, described);

  add(
    'GET /runs/{id}/changes',
    {
      summary: 'Read the diff of a finished change, with what the tests have shown of each line.',
      query: z.object({
        only: z.enum(['new']).optional().describe('Leave out the work of the runs that it follows up.'),
        path: z.string().max(4096).optional().describe('One file, even if it is large or generated.'),
      }),
      answer: changesSchema,
    },
    async ({ id, query: { only, path }, language }) =>
      changesOf(engine.db, await runOf(id), { onlyNew: Boolean(only), path }, language),
  );

  add(
    'POST /runs/{id}/preview/start',
    { summary: "Start the app from the run's branch as it stands, for an hour at most.", answer },
    async (asked) => {
      const run = await runOf(asked.id);
      await requireBranch(engine, run);
      // The user may have saved a sign-in since the run began.
      const saved = await readConfigFile(run.dir).catch(() => run.config);
      engine.previews.start(withRules(run), accessWith(saved, accessWith(run.config, proposedAccess(run) ?? {})));
      return described(asked);
    },
  );

  add('POST /runs/{id}/preview/stop', { summary: 'Stop the app that was started for the run.', answer }, (asked) =>
    engine.previews.stop(asked.id).then(() => described(asked)),
  );

  add(
    'POST /runs/{id}/sign-in/save',
    {
      summary: "Save the seed and the sign-in that the run's agent has worked out in `zeus.config.json`.",
      answer: z.object({ path: z.string() }),
    },
    async ({ id }) => {
      const run = await runOf(id);
      const proposed = proposedAccess(run);
      if (!proposed) throw new Problem(409, 'conflict', say.pages.nothingToSave({ run: id }));
      if (isFolderMissing(run)) throw folderMissing(run);
      return { path: await saveProjectConfig(run.dir, accessWith(await readConfigFile(run.dir), proposed)) };
    },
  );

  addRun(
    'POST /runs/{id}/move',
    {
      summary: "Say where a run's folder has been moved to. A run that paused for it goes on.",
      body: z.strictObject({ dir: dirSchema }),
    },
    ({ id, body }) => withFolderLock(engine.home, async () => moveRun(engine, await runOf(id), body.dir)),
  );

  const keep = z.enum(['folder', 'branch']).optional().describe('The branch is kept with its folder.');
  add(
    'DELETE /runs/{id}',
    {
      summary: 'Delete a run that has ended, with its artifacts, and its branch and folder if they are only its own.',
      query: z.object({ keep }),
      answer: z.object({ folderDeleted: z.boolean(), leavesPull: z.string().optional() }),
    },
    async ({ id, query, language }) => {
      const run = await runOf(id);
      const leavesPull = inWords(effectOfDeleting(run, await pullOf(run)), language) ?? undefined;
      return { ...(await deleteRun(engine, id, query.keep)), leavesPull };
    },
  );
}
