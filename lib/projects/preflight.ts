import { agents } from '../agents/index.ts';
import { requireAgent } from '../agents/readiness.ts';
import type { Elsewhere } from '../api/request.ts';
import { requireWorkingChromium } from '../browser/launch-check.ts';
import { missingTools } from '../checks/checks.ts';
import { findPostgres, POSTGRES_HINT } from '../checks/postgres.ts';
import type { Stack } from '../checks/stacks/detect.ts';
import { missingForTechnologies } from '../checks/stacks/toolchains.ts';
import { requireRemote } from '../git/copies/hub.ts';
import { GIT_HINT, gitVersion } from '../git/git.ts';
import { Problem } from '../messages/problem.ts';
import type { AgentName } from '../rules/settings.ts';
import { chosenAgents, type Settings } from '../rules/settings.ts';
import type { Parse } from '../rules/state/project.ts';

export async function requireGit(): Promise<void> {
  if (!(await gitVersion())) throw new Problem(424, 'git_missing', `Zeus needs git, and none is on PATH. ${GIT_HINT}`);
}

/** Any worker can run a command, so offering an agent that is one says nothing about having it. */
export const isOfferedIn = (elsewhere: Elsewhere, name: AgentName) =>
  Boolean(agents[name].program) && elsewhere.agents.includes(name);

const NOWHERE: Elsewhere = { agents: [], tools: [] };

/** Names what is missing before anything is written or spent. */
export async function requireTools(settings: Settings, parse: Parse, elsewhere = NOWHERE): Promise<void> {
  const { usd, tokens, minutes } = settings.budget;
  for (const name of chosenAgents(settings)) {
    const { label, reportsCost } = agents[name];
    if (!isOfferedIn(elsewhere, name)) await requireAgent(name, settings);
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
  const needsBrowser = parse.projectType !== 'cli' && parse.projectType !== 'library';
  if (needsBrowser && (settings.chromium || !elsewhere.tools.includes('chromium')))
    await requireWorkingChromium(settings.chromium);
  if (settings.remote) await requireRemote(settings.remote);
}

/** For a new project, what the user asked for by name. A database that is only inferred is left to the planner. */
export async function requireToolchains(
  { frontend, backend, db }: Parse['techStack'],
  { tools } = NOWHERE,
): Promise<void> {
  const missing = await missingForTechnologies([frontend, backend], tools);
  if (db === 'PostgreSQL' && !tools.includes('postgres') && !(await findPostgres()))
    missing.push(`PostgreSQL is not installed. ${POSTGRES_HINT}`);
  if (missing.length > 0) throw new Problem(424, 'toolchain_missing', missing.join(' '));
}

export async function requireProjectTools(stack: Stack, { tools } = NOWHERE): Promise<void> {
  const missing = (await missingTools(stack, tools)).join(' ');
  const isManager = /uses (npm|pnpm|yarn|bun),/.test(missing);
  if (missing) throw new Problem(424, isManager ? 'manager_missing' : 'toolchain_missing', missing);
}
