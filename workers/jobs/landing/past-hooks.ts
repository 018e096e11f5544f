import { agents } from '../../../lib/agents/adapters/index.ts';
import { say } from '../../../lib/core/messages/index.ts';
import { paragraphs } from '../../../lib/core/messages/message.ts';
import { MESSAGE_FILE } from '../../../lib/core/rules/paths.ts';
import { failureOf } from '../../../lib/project/checks/blame.ts';
import { setUp } from '../../../lib/project/checks/checks.ts';
import { runHooks } from '../../../lib/project/checks/hooks.ts';
import { checkContext, type JobContext, ownTask } from '../../../lib/shared/jobs/context.ts';
import { git } from '../../../lib/system/git/git.ts';
import { landingMessage } from '../../../lib/system/git/refs.ts';
import type { Worktree } from '../../../lib/system/git/worktree-list.ts';

/** The tree and the message of the task's commit, as the repository's hooks leave them. `tree` is staged in the worktree. */
export async function pastHooks(context: JobContext, worktree: Worktree, tree: string) {
  const [{ run, pool }, task] = [context, ownTask(context)];
  const name = task.attempt.agent ?? undefined;
  const label = name && agents[name].label;
  // Only a product's name means anything in a commit.
  const agent = typeof label === 'string' ? label : name;
  const usual = landingMessage(run, task, agent);
  if (!run.commitStyle?.hasHooks) return { failure: null, tree, message: usual };

  // A hook that asks for Conventional Commits may be younger than most of the history.
  const conventional = landingMessage(
    { ...run, commitStyle: { ...run.commitStyle, isConventional: true, isLowerCase: true } },
    task,
    agent,
  );
  await setUp(worktree, checkContext(context));
  const { message, refusal, isOfMessage } = await runHooks(
    pool.repo,
    worktree,
    [...new Set([usual, conventional])],
    checkContext(context),
  );
  const failure = refusal && !task.testGuard.waived?.includes(refusal.command) ? failureOf([refusal], true) : null;
  if (failure && isOfMessage) {
    const advice = say.check.messageRefused({ subject: message.split('\n')[0] ?? '', file: MESSAGE_FILE });
    failure.detail = paragraphs(failure.detail, advice);
  }
  return { failure, tree: await git(worktree.path, ['write-tree']), message };
}
