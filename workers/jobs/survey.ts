import { mkdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { checkProject } from '../../lib/checks/checks.ts';
import { tipOf } from '../../lib/git/git.ts';
import { commitToBranch } from '../../lib/git/merge.ts';
import { withWorktree } from '../../lib/git/worktrees.ts';
import { checkContext, type JobContext } from '../../lib/jobs/job-context.ts';
import type { PlanEdit } from '../../lib/kinds/build/rules/plan-edit.ts';
import { inside, isInside } from '../../lib/machine/inside.ts';
import { parsePlan, textAt } from '../../lib/plans/plan.ts';
import { codeFiles, readPlanFiles } from '../../lib/plans/plan-files.ts';
import type { JobResults } from '../../lib/rules/jobs.ts';
import { PLAN } from '../../lib/rules/paths.ts';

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
    await commitToBranch(worktree.path, custody, written, 'Edit the plan');
  });
}

/** Reads the plan from the branch, after putting an edit of the user's there. */
export async function readPlan(context: JobContext): Promise<JobResults['read_plan']> {
  const { run, pool } = context;
  if (run.planEdit) await commitEdit(context, run.planEdit);
  const files = await readPlanFiles(pool, await tipOf(pool.repo, run.branch));
  const { plan, problems } = parsePlan(files);
  if (problems.length > 0) throw new Error(problems.join(' '));
  const tasks = plan.sections.map(
    ({ key, title, dependsOn }) =>
      `- ${key}: ${title}${dependsOn.length > 0 ? ` (after ${dependsOn.join(', ')})` : ''}`,
  );
  return { plan, text: `${tasks.join('\n')}\n\n${textAt(files, PLAN).slice(0, PLAN_SHOWN)}` };
}

/** Before the first task: measures the code that is there. */
export async function survey(context: JobContext): Promise<JobResults['survey']> {
  const { run, pool, emit } = context;
  const tip = await tipOf(pool.repo, run.branch);
  const agents = run.kind === 'build' ? [...run.available, 'starter'] : run.available;
  emit({ type: 'surveyed', files: (await codeFiles(pool, tip)).length, agents });

  return withWorktree(pool, 'clean', tip, async (worktree) => {
    if (run.kind === 'build') await copyPlan(context, worktree.path, tip);
    return { project: (await checkProject(worktree, null, checkContext(context))).facts };
  });
}

/** To where Claude Code keeps plans. */
async function copyPlan({ run, pool, custody }: JobContext, cwd: string, tip: string): Promise<void> {
  const copy = `.claude/plans/zeus-${run.parse.projectName}.md`;
  if (!(await isInside(cwd, copy))) return;
  await mkdir(dirname(join(cwd, copy)), { recursive: true });
  await writeFile(join(cwd, copy), `${textAt(await readPlanFiles(pool, tip, ''), PLAN)}\n`);
  await commitToBranch(cwd, custody, [copy], 'Copy the plan to .claude/plans');
}
