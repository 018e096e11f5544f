// What Zeus itself adds to a landing: approved amendments to the plan, and with the specs a way to run them.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { approvedAmendments } from '../../../core/rules/amendments.ts';
import { PLAN, SPECS } from '../../../core/rules/paths.ts';
import { rowOf } from '../../../core/rules/roles.ts';
import type { Task } from '../../../core/rules/state/task.ts';
import { RUNNER_CONFIG, runnerFiles } from '../../../project/browser/specs/runner.ts';
import { stackIn } from '../../../project/checks/checks.ts';
import { commandsOf } from '../../../project/checks/stacks/detect.ts';
import { textIn } from '../../../project/checks/stacks/stack.ts';
import { checkContext, ownTask } from '../../../shared/jobs/context.ts';
import type { Worktree } from '../../../system/git/worktree-list.ts';
import { projectIn } from '../../../system/git/worktrees.ts';
import type { BuildContext } from '../state.ts';

async function amendedPlan(root: string, task: Task): Promise<Record<string, string>> {
  const approved = approvedAmendments(task);
  const plan = approved.length > 0 ? await textIn(root, PLAN) : '';
  const added = approved.filter((text) => !plan.includes(text));
  if (added.length === 0) return {};
  return {
    [PLAN]: `${plan.trimEnd()}\n\n## Amendment from ${task.key}\n\nThis outranks what is above.\n\n${added.join('\n\n')}\n`,
  };
}

/** The runner is written with the first specs, and again when a repair changes how the app starts. Otherwise it is the owner's. */
async function runner(context: BuildContext, worktree: Worktree, root: string): Promise<Record<string, string>> {
  const { run } = context;
  if (run.phase !== 'testing' || !existsSync(join(root, SPECS))) return {};
  const stack = await stackIn(worktree.path, checkContext(context)).catch(() => null);
  const start = stack && commandsOf(stack).start;
  const isFirst = rowOf(ownTask(context)).changes === 'specs' && !existsSync(join(root, RUNNER_CONFIG));
  return stack && start && (isFirst || start !== run.project.start) ? runnerFiles(root, stack) : {};
}

export async function additions(context: BuildContext, worktree: Worktree): Promise<Record<string, string>> {
  const root = projectIn(worktree, context.pool);
  return { ...(await amendedPlan(root, ownTask(context))), ...(await runner(context, worktree, root)) };
}
