import which from 'which';
import { agents } from '../agents/index.ts';
import { requireChromium } from '../browser/chromium.ts';
import { Problem } from '../problem.ts';
import type { Parse } from '../rules/run.ts';
import { chosenAgents, type Settings } from '../rules/settings.ts';
import { childEnv } from '../workspace/child-env.ts';
import { GIT_HINT, gitVersion } from '../workspace/git.ts';
import type { Stack } from '../workspace/node-stack.ts';

export async function requireGit(): Promise<void> {
  if (!(await gitVersion())) throw new Problem(424, 'git_missing', `Zeus needs git, and none is on PATH. ${GIT_HINT}`);
}

/** Names what is missing before anything is written or spent. */
export async function requireTools(settings: Settings, parse: Parse): Promise<void> {
  const { usd, tokens, minutes } = settings.budget;
  for (const name of chosenAgents(settings)) {
    const { label, hint, detect, reportsCost } = agents[name];
    if (!(await detect(settings)).installed) {
      throw new Problem(424, 'agent_missing', `The agent "${name}" (${label}) is not available. ${hint}`);
    }
    if (usd && !reportsCost && !tokens && !minutes) {
      throw new Problem(
        400,
        'invalid',
        `${label} reports no cost, so a budget in dollars can't stop it. Add one in tokens or minutes.`,
      );
    }
  }
  if (settings.fallbackAgent === 'starter') {
    throw new Problem(
      400,
      'invalid',
      "The starter agent can't take over another agent's tasks, so it can't be the fallback.",
    );
  }
  if (parse.projectType !== 'cli' && parse.projectType !== 'library') await requireChromium(settings.chromium);
}

export async function requirePackageManager({ install, checks }: Stack): Promise<void> {
  const commands = [install?.command ?? '', ...checks.map(({ command }) => command)];
  for (const name of new Set(
    commands.flatMap((command) => /(?<=^|&& )(npm|pnpm|yarn|bun)(?= )/.exec(command)?.[0] ?? []),
  )) {
    if (await which(name, { path: childEnv().PATH, nothrow: true })) continue;
    const hint = name === 'npm' ? 'It comes with Node.' : `Install it with: npm install -g ${name}`;
    throw new Problem(424, 'manager_missing', `The project uses ${name}, and none is on PATH. ${hint}`);
  }
}
