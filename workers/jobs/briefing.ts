// What an agent is given for a turn: its prompts, files to look at, and a database.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { agents } from '../../lib/agents/index.ts';
import { type Env, withPostgresIf } from '../../lib/checks/postgres.ts';
import { fromTop } from '../../lib/git/project.ts';
import type { Worktree } from '../../lib/git/worktree-list.ts';
import { checkContext, type JobContext, ownTask } from '../../lib/jobs/context.ts';
import { kindOf } from '../../lib/kinds/index.ts';
import { inside } from '../../lib/machine/inside.ts';
import { sectionText } from '../../lib/plans/plan.ts';
import { codeFiles, readPlanFiles } from '../../lib/plans/plan-files.ts';
import { withTicks } from '../../lib/plans/ticks.ts';
import { buildPrompts, type Surroundings } from '../../lib/prompts/prompt.ts';
import { SECTIONS } from '../../lib/rules/paths.ts';
import { makesPlan, rowOf } from '../../lib/rules/roles.ts';
import type { Task } from '../../lib/rules/state/task.ts';
import { sectionOf } from '../../lib/rules/task.ts';
import { lessonsFor } from './lessons.ts';

/** An agent runs the project's tests too. In a new project, the task that brings the driver may not have landed yet. */
export function withTurnDatabase<T>(context: JobContext, use: (env: Env | null) => Promise<T>): Promise<T> {
  const { project, parse, config } = context.run;
  const task = ownTask(context);
  const isForeseen = parse.techStack.db === 'PostgreSQL' && config?.database !== 'none';
  const isNeeded = (project.needsPostgres || isForeseen) && !makesPlan(task) && task.turn.agent !== 'starter';
  return withPostgresIf(isNeeded, checkContext(context), use);
}

const sectionPath = (task: Task) => `${SECTIONS}/${sectionOf(task)}.md`;

export async function promptsFor(
  context: JobContext,
  commit: string,
  work: Pick<Surroundings, 'diff'> & Partial<Surroundings>,
) {
  const { run, pool } = context;
  const task = ownTask(context);
  const plan = await readPlanFiles(pool, commit, sectionOf(task));
  const files = makesPlan(task) ? await codeFiles(pool, commit) : [];
  const briefing = await kindOf(run).work.brief(context);
  const section = briefing.section && withTicks(briefing.section, task.steps);
  if (section) plan.set(sectionPath(task), section);
  const { takesForm } = agents[task.turn.agent ?? run.settings.agent];
  const surroundings = {
    ...briefing,
    takesForm,
    lessons: await lessonsFor(context, commit, rowOf(task).followsPlan ? sectionText(plan, sectionOf(task)) : ''),
    plan,
    files,
    setAside: null,
    conflicts: [],
    hasDatabase: false,
    ...work,
  };
  return { ...buildPrompts(context, task, surroundings), section, attachments: briefing.attachments ?? {} };
}

/** Puts a section that the branch does not hold into the worktree. Returns its path from the top. */
export async function placeSection(context: JobContext, worktree: Worktree, section?: string): Promise<string | null> {
  if (!section) return null;
  const path = fromTop(context.pool, sectionPath(ownTask(context)));
  await mkdir(await inside(worktree.path, dirname(path)), { recursive: true });
  await writeFile(await inside(worktree.path, path), section);
  return path;
}
