// What an agent is given for a turn: its prompts, files to look at, and a database.
import { agents } from '../../lib/agents/index.ts';
import { type Env, withPostgresIf } from '../../lib/checks/postgres.ts';
import { installedToolchains } from '../../lib/checks/stacks/toolchains.ts';
import { checkContext, type JobContext, ownTask } from '../../lib/jobs/job-context.ts';
import { repairBriefing } from '../../lib/kinds/build/jobs/repair-briefing.ts';
import { designBriefing } from '../../lib/kinds/design/jobs/briefing.ts';
import { documentsFor } from '../../lib/kinds/milestone/jobs/documents.ts';
import { codeFiles, readPlanFiles } from '../../lib/plans/plan-files.ts';
import { buildPrompts, type Surroundings } from '../../lib/prompts/prompt.ts';
import { sectionOf } from '../../lib/rules/task.ts';

async function briefingFor(context: JobContext) {
  if (context.run.design) return designBriefing(context);
  if (ownTask(context).scenarios) return repairBriefing(context);
  return { attachments: {}, documents: context.run.milestone ? await documentsFor(context) : [] };
}

/** An agent runs the project's tests too. In a new project, the task that brings the driver may not have landed yet. */
export function withTurnDatabase<T>(context: JobContext, use: (env: Env | null) => Promise<T>): Promise<T> {
  const { project, parse, config } = context.run;
  const { role, lastAgent } = ownTask(context);
  const isForeseen = parse.techStack.db === 'PostgreSQL' && config?.database !== 'none';
  const isNeeded = (project.needsPostgres || isForeseen) && role !== 'planner' && lastAgent !== 'starter';
  return withPostgresIf(isNeeded, checkContext(context), use);
}

export async function promptsFor(
  context: JobContext,
  commit: string,
  work: Pick<Surroundings, 'diff'> & Partial<Surroundings>,
) {
  const { run, pool } = context;
  const task = ownTask(context);
  const plan = await readPlanFiles(pool, commit, sectionOf(task));
  const files = task.role === 'planner' ? await codeFiles(pool, commit) : [];
  const toolchains = task.role === 'planner' && run.kind === 'build' ? await installedToolchains() : [];
  const { attachments, ...briefing } = await briefingFor(context);
  const { takesForm } = agents[task.lastAgent ?? run.settings.agent];
  const given = { takesForm, plan, files, toolchains, attached: Object.keys(attachments), ...briefing };
  const surroundings = { ...given, setAside: null, conflicts: [], hasDatabase: false, ...work };
  return { ...buildPrompts(run, task, surroundings), attachments };
}
