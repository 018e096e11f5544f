import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { commitToBranch } from '../../../git/merge.ts';
import type { JobContext } from '../../../jobs/context.ts';
import { survey } from '../../../jobs/survey.ts';
import { isInside } from '../../../machine/inside.ts';
import { textAt } from '../../../plans/plan.ts';
import { readPlanFiles } from '../../../plans/plan-files.ts';
import { PLAN } from '../../../rules/paths.ts';
import { withServing } from './start-gate.ts';

/** To where Claude Code keeps plans. */
async function copyPlan({ run, pool, custody }: JobContext, cwd: string, tip: string): Promise<void> {
  const copy = `.claude/plans/zeus-${run.parse.projectName}.md`;
  if (!(await isInside(cwd, copy))) return;
  await mkdir(dirname(join(cwd, copy)), { recursive: true });
  await writeFile(join(cwd, copy), `${textAt(await readPlanFiles(pool, tip, ''), PLAN)}\n`);
  await commitToBranch({ run, custody }, cwd, [copy], 'Copy the plan to .claude/plans');
}

export async function surveyBuild(context: JobContext) {
  const surveyed = await survey(context, (cwd, tip) => copyPlan(context, cwd, tip));
  return { ...surveyed, project: await withServing(context, surveyed.project) };
}
