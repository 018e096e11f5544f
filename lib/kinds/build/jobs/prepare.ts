import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ARCHIVE, ARTIFACTS, DOCS, INTERVIEW, SPECS } from '../../../core/rules/paths.ts';
import { parsePlan } from '../../../project/plans/plan.ts';
import { readPlanFiles, readScenarios } from '../../../project/plans/plan-files.ts';
import { prepare } from '../../../shared/jobs/prepare.ts';
import { tipOf } from '../../../system/git/git.ts';
import { commitToBranch } from '../../../system/git/merge.ts';
import { projectPaths } from '../../../system/git/project.ts';
import { landedTasks, landingMessage, stampOf } from '../../../system/git/refs.ts';
import { withWorktree } from '../../../system/git/worktrees.ts';
import { inside } from '../../../system/machine/inside.ts';
import { renderInterview } from '../interview.ts';
import type { BuildContext, BuildRun, BuildTypes } from '../state.ts';
import { requestOf, saidIn } from '../understanding.ts';

const INTERVIEW_COMMIT = { key: '@interview', title: 'Write the interview' };

export async function prepareBuild(context: BuildContext): Promise<BuildTypes['jobs']['prepare']> {
  const prepared = await prepare(context);
  const hasPlan = await openBuild(context, prepared.landed);
  return {
    ...prepared,
    hasPlan,
    inherited: context.run.own.followUp && (await inheritance(context, prepared.landed)),
  };
}

/** The scenarios and specs as they were when the run began. */
async function inheritance({ run, pool }: BuildContext, landed: BuildRun['landedBefore']) {
  const commit = landed[INTERVIEW_COMMIT.key]?.commit ?? (await tipOf(pool.repo, run.branch));
  return { scenarios: await readScenarios(pool, commit), specs: await projectPaths(pool, commit, SPECS) };
}

/** Commits the interview, unless the run is taken up with a plan. Returns whether it is. */
async function openBuild({ run, pool, custody }: BuildContext, landed: BuildRun['landedBefore']): Promise<boolean> {
  const tip = await tipOf(run.dir, run.branch);
  const { plan, problems } = parsePlan(await readPlanFiles(pool, tip));
  if (run.adopted?.planned && problems.length === 0) {
    // A folder that came without its history: the state file is the only record, and the tests will judge it.
    const onlyRecord = run.adopted.implemented && Object.keys(landed).length === 0;
    for (const { key } of onlyRecord ? plan.sections : []) landed[key] = { commit: tip, attempts: 0 };
    return true;
  }
  if (!landed[INTERVIEW_COMMIT.key]) {
    await withWorktree(pool, 'clean', tip, async ({ path }) => {
      await archiveEarlierRun(path, stampOf(run), run.own.followUp !== undefined);
      await writeFile(
        await inside(path, INTERVIEW),
        renderInterview({ ...run, parse: run.own.parse, said: saidIn(requestOf(run)) }),
      );
      await commitToBranch({ run, custody }, path, [DOCS], landingMessage(run, INTERVIEW_COMMIT));
    });
    Object.assign(landed, await landedTasks(run));
  }
  return false;
}

/** A follow-up keeps the scenarios and specs. Otherwise they go too, or their ids would be taken for the new run's. */
async function archiveEarlierRun(root: string, stamp: string, isFollowUp: boolean): Promise<void> {
  const [docs, archive] = [await inside(root, DOCS), await inside(root, ARCHIVE, stamp)];
  await mkdir(archive, { recursive: true });
  const staying = ['archive', ...(isFollowUp ? [ARTIFACTS.qaScenarios] : [])];
  for (const name of await readdir(docs))
    if (!staying.includes(name)) await rename(join(docs, name), join(archive, name));
  if (isFollowUp || !existsSync(join(root, SPECS))) return;
  await rename(await inside(root, SPECS), join(archive, 'specs'));
  // Under their own names the project's test runner and type checker would pick them up.
  for (const entry of await readdir(join(archive, 'specs'), { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) await rename(path, `${path}.txt`);
  }
}
