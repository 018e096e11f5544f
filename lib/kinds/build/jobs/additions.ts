// What Zeus itself adds to a landing: approved amendments to the plan, and with the specs a way to run them.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { RUNNER_CONFIG, runnerFiles } from '../../../browser/specs/runner.ts';
import { stackIn } from '../../../checks/checks.ts';
import { commandsOf } from '../../../checks/stacks/detect.ts';
import { textIn } from '../../../checks/stacks/stack.ts';
import type { Worktree } from '../../../git/worktree-list.ts';
import { projectIn } from '../../../git/worktrees.ts';
import { checkContext, type JobContext, ownTask } from '../../../jobs/context.ts';
import { approvedAmendments } from '../../../rules/amendments.ts';
import { PLAN, SPECS } from '../../../rules/paths.ts';
import { rowOf } from '../../../rules/roles.ts';
import type { Task } from '../../../rules/state/task.ts';

async function amendedPlan(root: string, task: Task): Promise<Record<string, string>> {
  const approved = approvedAmendments(task);
  const plan = approved.length > 0 ? await textIn(root, PLAN) : '';
  const added = approved.filter((text) => !plan.includes(text));
  if (added.length === 0) return {};
  return {
    [PLAN]: `${plan.trimEnd()}\n\n## Amendment from ${task.key}\n\nThis outranks what is above.\n\n${added.join('\n\n')}\n`,
  };
}

/** It is written with the first specs, and again when a repair changes how the app starts. Otherwise it is the owner's. */
async function runner(context: JobContext, worktree: Worktree, root: string): Promise<Record<string, string>> {
  const { run } = context;
  if (run.phase !== 'testing' || !existsSync(join(root, SPECS))) return {};
  const stack = await stackIn(worktree.path, checkContext(context)).catch(() => null);
  const start = stack && commandsOf(stack).start;
  const isFirst = rowOf(ownTask(context)).changes === 'specs' && !existsSync(join(root, RUNNER_CONFIG));
  return stack && start && (isFirst || start !== run.project.start) ? runnerFiles(root, stack) : {};
}

export async function additions(context: JobContext, worktree: Worktree): Promise<Record<string, string>> {
  const root = projectIn(worktree, context.pool);
  return { ...(await amendedPlan(root, ownTask(context))), ...(await runner(context, worktree, root)) };
}
