import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { detectAgents } from '../../lib/agents/index.ts';
import { offeredElsewhere } from '../../lib/fleet/home.ts';
import { findCommit, tipOf } from '../../lib/git/git.ts';
import { commitToBranch } from '../../lib/git/merge.ts';
import { projectPaths } from '../../lib/git/project.ts';
import { FIRST_COMMIT, landedTasks, landingMessage, markOf, stampOf } from '../../lib/git/refs.ts';
import { ensureBranch, ensureRepository } from '../../lib/git/repository.ts';
import { withWorktree } from '../../lib/git/worktrees.ts';
import type { JobContext } from '../../lib/jobs/job-context.ts';
import { shareDocuments } from '../../lib/jobs/shared-documents.ts';
import { renderInterview } from '../../lib/kinds/build/interview.ts';
import { saidIn } from '../../lib/kinds/build/understanding.ts';
import { inside } from '../../lib/machine/inside.ts';
import { parsePlan } from '../../lib/plans/plan.ts';
import { readPlanFiles, readScenarios } from '../../lib/plans/plan-files.ts';
import { staysHome } from '../../lib/rules/fleet/needs.ts';
import type { JobResults } from '../../lib/rules/jobs.ts';
import { ARCHIVE, ARTIFACTS, DOCS, INTERVIEW, SPECS } from '../../lib/rules/paths.ts';
import type { Run } from '../../lib/rules/run.ts';
import { type AgentName, chosenAgents } from '../../lib/rules/settings.ts';

const INTERVIEW_COMMIT = { key: '@interview', title: 'Write the interview', attempts: 1 };

/** Makes the run's branch, and finds out what has landed already and which agents there are. */
export async function prepare(context: JobContext): Promise<JobResults['prepare']> {
  const { run, pool } = context;
  if (run.kind === 'build') await ensureRepository(run);
  else await ensureBranch(pool, run, landingMessage(run, FIRST_COMMIT));
  await context.custody.pull();
  await shareDocuments(context);
  const landed = await landedTasks(run);
  const elsewhere = staysHome(run) ? [] : (await offeredElsewhere(context.engine)).agents;
  const available = (await detectAgents(run.settings))
    .filter(({ name, installed }) => (installed || elsewhere.includes(name)) && isOffered(name, run))
    .map(({ name }) => name);
  const hasPlan = run.kind === 'build' && (await openBuild(context, landed));
  const base = (await findCommit(pool.repo, markOf(run, 'base'))) ?? undefined;
  return { landed, base, available, hasPlan, inherited: run.followUp && (await inheritance(context, landed)) };
}

/** The scenarios and specs as they were when the run began. */
async function inheritance({ run, pool }: JobContext, landed: Run['landedBefore']) {
  const commit = landed[INTERVIEW_COMMIT.key]?.commit ?? (await tipOf(pool.repo, run.branch));
  return { scenarios: await readScenarios(pool, commit), specs: await projectPaths(pool, commit, SPECS) };
}

/** Commits the interview, unless the run is taken up with a plan. Returns whether it is. */
async function openBuild({ run, pool, custody }: JobContext, landed: Run['landedBefore']): Promise<boolean> {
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
      await archiveEarlierRun(path, stampOf(run), run.followUp !== undefined);
      await writeFile(await inside(path, INTERVIEW), renderInterview({ ...run, said: saidIn(run) }));
      await commitToBranch(path, custody, [DOCS], landingMessage(run, INTERVIEW_COMMIT));
    });
    Object.assign(landed, await landedTasks(run));
  }
  return false;
}

/** Having a command does not say which of the two protocols it speaks, so those agents count only if chosen. */
const isOffered = (name: AgentName, { settings }: Run) =>
  name !== 'starter' && ((name !== 'command' && name !== 'acp') || chosenAgents(settings).includes(name));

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
