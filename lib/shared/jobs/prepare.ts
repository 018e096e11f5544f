import { agentsOnPath } from '../../agents/adapters/index.ts';
import { staysHome } from '../../core/rules/dispatch/needs.ts';
import type { Prepared } from '../../core/rules/jobs.ts';
import { AGENT_NAMES, type AgentName, chosenAgents } from '../../core/rules/settings.ts';
import { UNCONFINED } from '../../core/rules/state/environment.ts';
import type { Run } from '../../core/rules/state/run.ts';
import { findCommit } from '../../system/git/git.ts';
import { addGrant } from '../../system/git/grants.ts';
import { FIRST_COMMIT, landedTasks, landingMessage, markOf } from '../../system/git/refs.ts';
import { ensureBranch, ensureRepository } from '../../system/git/repository.ts';
import type { JobContext } from './context.ts';
import { shareDocuments } from './shared-documents.ts';

/**
 * Makes the run's branch, and finds out what has landed already and which agents there are. `documents` are those of
 * the user's folder that agents are shown, besides its conventions.
 */
export async function prepare(context: JobContext, documents: string[] = []): Promise<Prepared> {
  const { run, rules, pool } = context;
  if (rules.folder === 'created') await ensureRepository(run);
  else await ensureBranch(pool, run, landingMessage(run, FIRST_COMMIT));
  // Nothing is run before the user has agreed.
  if (run.environment?.gap) await addGrant(pool.repo, UNCONFINED);
  await context.custody.pull();
  if (rules.folder !== 'created') await shareDocuments(context, documents);
  const landed = await landedTasks(run);
  const elsewhere = staysHome(run) ? [] : await context.agentsElsewhere();
  // A run in a repository that has no agent is never offered one.
  const mayUseAgents = rules.folder === 'created' || run.agents.judges.length > 0;
  const known = mayUseAgents ? [...(await agentsOnPath()), ...elsewhere] : [];
  const available = AGENT_NAMES.filter((name) => known.includes(name) && isOffered(name, run));
  const base = (await findCommit(pool.repo, markOf(run, 'base'))) ?? undefined;
  return {
    landed,
    base,
    available,
    repository: await context.lessons.repositoryOf(pool.repo, `refs/heads/${run.branch}`),
  };
}

/** Having a command does not say which of the two protocols it speaks, so those agents count only if chosen. */
const isOffered = (name: AgentName, { settings }: Run) =>
  name !== 'starter' && ((name !== 'command' && name !== 'acp') || chosenAgents(settings).includes(name));
