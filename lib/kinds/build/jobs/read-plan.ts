import { mkdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { sentences } from '../../../core/messages/message.ts';
import { Fault } from '../../../core/messages/problem.ts';
import { BRIEF, PLAN } from '../../../core/rules/paths.ts';
import { parsePlan, textAt } from '../../../project/plans/plan.ts';
import { readPlanFiles } from '../../../project/plans/plan-files.ts';
import { tipOf } from '../../../system/git/git.ts';
import { commitToBranch } from '../../../system/git/merge.ts';
import { withWorktree } from '../../../system/git/worktrees.ts';
import { inside } from '../../../system/machine/inside.ts';
import type { PlanEdit } from '../schema.ts';
import type { BuildContext, BuildTypes } from '../state.ts';

const PLAN_SHOWN = 50_000;

async function commitEdit({ run, pool, custody }: BuildContext, edit: PlanEdit): Promise<void> {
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
export async function readBuildPlan(context: BuildContext): Promise<BuildTypes['jobs']['read_plan']> {
  const { run, pool } = context;
  const { planEdit } = run.own;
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
