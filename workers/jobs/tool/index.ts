// Runs an agent's calls of `ZEUS_TOOL`. Each works on a copy of its files, and tells nobody but the agent.

import type { CallTool, ToolName, ToolResult } from '../../../lib/agents/tool/tools.ts';
import type { JobContext } from '../../../lib/shared/jobs/context.ts';
import { git } from '../../../lib/system/git/git.ts';
import { snapshot } from '../../../lib/system/git/saved-work.ts';
import type { Worktree } from '../../../lib/system/git/worktree-list.ts';
import { masked } from '../../../lib/system/machine/secrets.ts';
import { runChecksTool } from './check.ts';
import { runLookTool } from './look.ts';
import { runPlayTool } from './play.ts';
import { runSpecsTool } from './specs.ts';
import type { Subject } from './subject.ts';

const TOOL_RUNNERS: Record<ToolName, (subject: Subject, argument?: string) => Promise<ToolResult>> = {
  check: runChecksTool,
  specs: runSpecsTool,
  look: runLookTool,
  play: runPlayTool,
};

/** `heard` is called while a call runs, since an agent that waits for Zeus is not silent. */
export const toolCallerFor =
  (job: JobContext, worktree: Worktree, heard: () => void): CallTool =>
  async (name, argument, callers) => {
    const { run, pool } = job;
    const context = { ...job, signal: AbortSignal.any([job.signal, callers]), emit() {}, report() {} };
    const pulse = setInterval(heard, run.settings.limits.silenceMs / 4);
    try {
      const commit = await snapshot(worktree);
      const base = await git(pool.repo, ['merge-base', commit, `refs/heads/${run.branch}`]);
      const result = await TOOL_RUNNERS[name]({ context, worktree, commit, base }, argument);
      return { ...result, text: masked(result.text) };
    } finally {
      clearInterval(pulse);
      job.announce(null);
    }
  };
