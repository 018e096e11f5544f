import { agents } from '../agents/index.ts';
import { requireChromium } from '../browser/chromium.ts';
import { Problem } from '../problem.ts';
import type { Parse } from '../rules/run.ts';
import type { Settings } from '../rules/settings.ts';
import { GIT_HINT, gitVersion } from '../workspace/git.ts';

export async function requireGit(): Promise<void> {
  if (!(await gitVersion())) throw new Problem(424, 'git_missing', `Zeus needs git, and none is on PATH. ${GIT_HINT}`);
}

/** Names what is missing before anything is written or spent. */
export async function requireTools(settings: Settings, parse: Parse): Promise<void> {
  const { label, hint, detect } = agents[settings.agent];
  if (!(await detect(settings)).installed) {
    throw new Problem(424, 'agent_missing', `The agent "${settings.agent}" (${label}) is not available. ${hint}`);
  }
  if (parse.projectType !== 'cli' && parse.projectType !== 'library') await requireChromium(settings.chromium);
}
