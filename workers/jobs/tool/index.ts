// Runs an agent's calls of `ZEUS_TOOL`. Each works on a copy of its files, and leaves no trace in the run's evidence.

import { git } from '../../../lib/git/git.ts';
import { snapshot } from '../../../lib/git/saved-work.ts';
import type { Worktree } from '../../../lib/git/worktree-list.ts';
import type { JobContext } from '../../../lib/jobs/context.ts';
import { masked } from '../../../lib/machine/secrets.ts';
import type { Advice, Advise, ToolName } from '../../../lib/tool/tools.ts';
import { adviseOnChecks } from './check.ts';
import { adviseOnPage } from './look.ts';
import { adviseOnSpecs } from './specs.ts';
import type { Subject } from './subject.ts';

const ADVISERS: Record<ToolName, (subject: Subject, argument?: string) => Promise<Advice>> = {
  check: adviseOnChecks,
  specs: adviseOnSpecs,
  look: adviseOnPage,
};

/** `heard` is called while a call runs, since an agent that waits for Zeus is not silent. */
export const adviserFor =
  (job: JobContext, worktree: Worktree, heard: () => void): Advise =>
  async (name, argument, callers) => {
    const { run, pool } = job;
    const context = { ...job, signal: AbortSignal.any([job.signal, callers]), emit() {}, report() {} };
    const pulse = setInterval(heard, run.settings.limits.silenceMs / 4);
    try {
      const commit = await snapshot(worktree);
      const base = await git(pool.repo, ['merge-base', commit, `refs/heads/${run.branch}`]);
      const advice = await ADVISERS[name]({ context, worktree, commit, base }, argument);
      return { ...advice, text: masked(advice.text) };
    } finally {
      clearInterval(pulse);
      job.announce(null);
    }
  };
