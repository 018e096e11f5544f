// What an agent is given for a turn: its prompts, files to look at, and a database.

import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { agents } from '../../lib/agents/adapters/index.ts';
import { buildPrompts, type PromptInputs } from '../../lib/agents/prompts/prompt.ts';
import { SECTIONS } from '../../lib/core/rules/paths.ts';
import { PROPOSAL } from '../../lib/core/rules/phases/readiness.ts';
import { makesPlan, rowOf } from '../../lib/core/rules/roles.ts';
import type { Task } from '../../lib/core/rules/state/task.ts';
import { sectionOf } from '../../lib/core/rules/task.ts';
import { kindOf } from '../../lib/kinds/index.ts';
import { type Entered, withEnvironment } from '../../lib/project/checks/environment/enter.ts';
import { BARE, type Environment, withAddressedPostgres } from '../../lib/project/checks/environment/environment.ts';
import { aboutService } from '../../lib/project/checks/environment/services/service.ts';
import { sectionText } from '../../lib/project/plans/plan.ts';
import { codeFiles, readPlanFiles } from '../../lib/project/plans/plan-files.ts';
import { withTicks } from '../../lib/project/plans/ticks.ts';
import { checkContext, type JobContext, ownTask } from '../../lib/shared/jobs/context.ts';
import { fromTop } from '../../lib/system/git/project.ts';
import type { Worktree } from '../../lib/system/git/worktree-list.ts';
import { inside } from '../../lib/system/machine/inside.ts';
import { lessonsFor } from './lessons.ts';
import { pagesForReview } from './proof/show-pages.ts';

/** An agent runs the project's tests too. In a new project, the task that brings the driver may not have landed yet. */
export function withTurnEnvironment<T>(
  context: JobContext,
  found = BARE,
  use: (entered: Entered) => Promise<T>,
): Promise<T> {
  const { run } = context;
  const task = ownTask(context);
  const isForeseen = kindOf(run).work.expectsPostgres?.(run) && run.config?.database !== 'none';
  const environment: Environment = isForeseen || run.project.needsPostgres ? withAddressedPostgres(found) : found;
  const runsTests = (!makesPlan(task) || task.key === PROPOSAL) && task.turn.agent !== 'starter';
  return withEnvironment(
    runsTests ? environment : { ...environment, services: [] },
    'turn',
    checkContext(context),
    use,
  );
}

/** What a prompt says of the turn's services. */
export function aboutServices({ services }: Entered): Pick<PromptInputs, 'hasDatabase' | 'services'> {
  const isAddressed = ({ isAddressed }: (typeof services)[number]) => isAddressed;
  return {
    hasDatabase: services.some(isAddressed),
    services: services
      .filter((one) => !isAddressed(one))
      .map(aboutService)
      .join(', '),
  };
}

const sectionPath = (task: Task) => `${SECTIONS}/${sectionOf(task)}.md`;

export async function promptsFor(
  context: JobContext,
  commit: string,
  work: Pick<PromptInputs, 'diff'> & Partial<PromptInputs>,
) {
  const { run, pool } = context;
  const task = ownTask(context);
  const plan = await readPlanFiles(pool, commit, sectionOf(task));
  const files = makesPlan(task) ? await codeFiles(pool, commit) : [];
  const parts = await kindOf(run).work.promptParts(context);
  const section = parts.section && withTicks(parts.section, task.steps);
  if (section) plan.set(sectionPath(task), section);
  const { takesForm } = agents[task.turn.agent ?? run.settings.agent];
  const pages = await pagesForReview(context);
  const inputs = {
    ...parts,
    view: { ...parts.view, ...pages.view },
    takesForm,
    lessons: await lessonsFor(context, commit, rowOf(task).followsPlan ? sectionText(plan, sectionOf(task)) : ''),
    plan,
    files,
    setAside: null,
    conflicts: [],
    hasDatabase: false,
    ...work,
  };
  return {
    ...buildPrompts(context, task, inputs),
    section,
    parse: parts.parse,
    attachments: { ...parts.attachments, ...pages.attachments },
  };
}

/** Puts a section that the branch does not hold into the worktree. Returns its path from the top. */
export async function placeSection(context: JobContext, worktree: Worktree, section?: string): Promise<string | null> {
  if (!section) return null;
  const path = fromTop(context.pool, sectionPath(ownTask(context)));
  await mkdir(await inside(worktree.path, dirname(path)), { recursive: true });
  await writeFile(await inside(worktree.path, path), section);
  return path;
}
