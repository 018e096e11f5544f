import { agents } from '../../../lib/agents/index.ts';
import { failureOf } from '../../../lib/checks/blame.ts';
import { setUp } from '../../../lib/checks/checks.ts';
import { runHooks } from '../../../lib/checks/hooks.ts';
import { git } from '../../../lib/git/git.ts';
import { landingMessage } from '../../../lib/git/refs.ts';
import type { Worktree } from '../../../lib/git/worktree-list.ts';
import { checkContext, type JobContext, ownTask } from '../../../lib/jobs/context.ts';
import { say } from '../../../lib/messages/index.ts';
import { paragraphs } from '../../../lib/messages/message.ts';
import { MESSAGE_FILE } from '../../../lib/rules/paths.ts';

/** The tree and the message of the task's commit, as the repository's hooks leave them. `tree` is staged in the worktree. */
export async function pastHooks(context: JobContext, worktree: Worktree, tree: string) {
  const [{ run, pool }, task] = [context, ownTask(context)];
  const name = task.attempt.agent ?? undefined;
  const label = name && agents[name].label;
  // Only a product's name means anything in a commit.
  const agent = typeof label === 'string' ? label : name;
  const usual = landingMessage(run, task, agent);
  if (!run.manner?.hasHooks) return { failure: null, tree, message: usual };

  // A hook that asks for Conventional Commits may be younger than most of the history.
  const conventional = landingMessage(
    { ...run, manner: { ...run.manner, isConventional: true, isLowerCase: true } },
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
  const failure = refusal && !task.exam.waived?.includes(refusal.command) ? failureOf([refusal], true) : null;
  if (failure && isOfMessage) {
    const advice = say.check.messageRefused({ subject: message.split('\n')[0] ?? '', file: MESSAGE_FILE });
    failure.detail = paragraphs(failure.detail, advice);
  }
  return { failure, tree: await git(worktree.path, ['write-tree']), message };
}
