import type { ToolResult } from '../../../lib/agents/tool/tools.ts';
import { english } from '../../../lib/core/messages/index.ts';
import { checkWork, termsOf } from '../../../lib/shared/jobs/check-work.ts';
import { ownTask } from '../../../lib/shared/jobs/context.ts';
import { withWorktree } from '../../../lib/system/git/worktrees.ts';
import type { Subject } from './subject.ts';

export async function runChecksTool({ context, commit, base }: Subject): Promise<ToolResult> {
  const terms = { ...termsOf(ownTask(context)), base, isMerged: false, isTrial: true };
  const { results, failure } = await withWorktree(context.pool, 'trial', commit, (copy) =>
    checkWork(context, copy, terms),
  );
  if (!failure && results.every(({ name }) => name === 'install'))
    return { ok: false, text: 'Zeus found no check to run in this project.' };
  const standing = (command: string, ok: boolean) =>
    ok ? 'passed' : failure?.checks?.includes(command) ? 'FAILED' : 'failed, as it did before this work';
  const lines = results.map(({ command, ok }) => `${command}: ${standing(command, ok)}`);
  return { ok: !failure, text: [lines.join('\n'), failure ? english(failure.detail) : ''].join('\n\n').trim() };
}
