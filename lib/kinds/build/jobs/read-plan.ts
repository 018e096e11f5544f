import { mkdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { tipOf } from '../../../git/git.ts';
import { commitToBranch } from '../../../git/merge.ts';
import { withWorktree } from '../../../git/worktrees.ts';
import type { JobContext } from '../../../jobs/context.ts';
import { inside } from '../../../machine/inside.ts';
import { sentences } from '../../../messages/message.ts';
import { Fault } from '../../../messages/problem.ts';
import { parsePlan, textAt } from '../../../plans/plan.ts';
import { readPlanFiles } from '../../../plans/plan-files.ts';
import type { JobResults } from '../../../rules/jobs.ts';
import { BRIEF, PLAN } from '../../../rules/paths.ts';
import type { PlanEdit } from '../schema.ts';
import { buildOf } from '../state.ts';

const PLAN_SHOWN = 50_000;

async function commitEdit({ run, pool, custody }: JobContext, edit: PlanEdit): Promise<void> {
  const edits = [edit, ...(edit.also ?? [])];
  await withWorktree(pool, 'clean', await tipOf(pool.repo, run.branch), async (worktree) => {
    for (const { path, text } of edits) {
      const file = join(await inside(worktree.path, dirname(path)), basename(path));
      await rm(file, { force: true });
      await mkdir(dirname(file), { recursive: true });
      if (text !== null) await writeFile(file, `${text.trimEnd()}\n`);
    }
    const written = edits.flatMap(({ path, text }) => (text === null ? [] : path));
    await commitToBranch({ run, custody }, worktree.path, written, 'Edit the plan');
  });
}

/** Reads the plan from the branch, after putting an edit of the user's there. */
export async function readBuildPlan(context: JobContext): Promise<JobResults['read_plan']> {
  const { run, pool } = context;
  const { planEdit } = buildOf(run);
  if (planEdit) await commitEdit(context, planEdit);
  const files = await readPlanFiles(pool, await tipOf(pool.repo, run.branch));
  const { plan, problems } = parsePlan(files);
  if (problems.length > 0) throw new Fault(sentences(...problems));
  const tasks = plan.sections.map(
    ({ key, title, dependsOn }) =>
      `- ${key}: ${title}${dependsOn.length > 0 ? ` (after ${dependsOn.join(', ')})` : ''}`,
  );
  const documents = [BRIEF, PLAN].map((path) => textAt(files, path).slice(0, PLAN_SHOWN)).filter(Boolean);
  return { plan, text: [tasks.join('\n'), ...documents].join('\n\n') };
}
