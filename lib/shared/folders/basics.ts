// What every kind of run starts with.
import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { agents } from '../../agents/adapters/index.ts';
import { say } from '../../core/messages/index.ts';
import { orMissing, Problem } from '../../core/messages/problem.ts';
import { DOCS, LOG_FILE } from '../../core/rules/paths.ts';
import { JUDGES } from '../../core/rules/roles.ts';
import { AGENT_NAMES, type AgentName, agentOfRole, type Settings, settingsSchema } from '../../core/rules/settings.ts';
import { startingEnv } from '../../system/machine/installation.ts';
import type { Elsewhere, RunRequest } from '../api/request.ts';
import { makeWritable } from './folder.ts';
import { requireTools } from './preflight.ts';
import type { StateFile } from './state-file.ts';

/** The agent in `ZEUS_AGENT`, which counts as the user's choice. */
export function agentInEnvironment(): AgentName | undefined {
  const name = startingEnv.ZEUS_AGENT;
  const agent = AGENT_NAMES.find((candidate) => candidate === name);
  if (name && !agent)
    throw new Problem(400, 'invalid', say.project.badAgentVariable({ agents: AGENT_NAMES.join(', ') }));
  return agent;
}

export const settingsOf = (request: RunRequest): Settings =>
  settingsSchema.parse({
    ...request,
    agent: request.agent ?? 'starter',
    agentCommand: request.agentCommand ?? (startingEnv.ZEUS_AGENT_COMMAND || undefined),
  });

export async function basics(
  dir: string,
  description: string,
  settings: Settings,
  needsBrowser: boolean,
  elsewhere?: Elsewhere,
) {
  await requireTools(settings, needsBrowser, elsewhere);
  await makeWritable(dir);
  const judges = JUDGES.filter((role) => agents[agentOfRole(settings, role)].usesModel);
  return { id: randomBytes(6).toString('hex'), dir, description, settings, judges };
}

/** What a run that is taken up from its state file keeps of its past. */
export async function adoptedFrom(dir: string, state: StateFile, branch: string) {
  return {
    ...(state.usage && { usage: state.usage }),
    branch: state.branch ?? branch,
    startedAt: Date.parse(state.startedAt),
    errors: state.errors.map((error) => ({ ...error, at: Date.parse(error.at) })),
    adopted: {
      phase: state.currentPhase,
      planned: state.phases.planning.status === 'completed',
      implemented: state.phases.implementation.status === 'completed',
      log: (await readFile(join(dir, DOCS, LOG_FILE), 'utf8').catch(orMissing)) ?? '',
    },
  };
}
